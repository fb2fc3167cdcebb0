"""The ready-made course, its lessons, and ungraded practice."""
