"""A naïve Bayes model to play with."""
