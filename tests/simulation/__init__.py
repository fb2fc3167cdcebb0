"""Simulated students, for measuring the marker. Only product.py may import the code being measured."""
