"""Questions about a naïve Bayes model as a whole, beyond its working for one case."""
