"""Importing a class list: reading it, planning the changes, and making them."""
