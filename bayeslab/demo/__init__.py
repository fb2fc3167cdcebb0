"""A sample site to look around in."""
