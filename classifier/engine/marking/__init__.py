"""Marks a sheet of typed answers against any worksheet, following the student's own working."""

from .answers import unreadable
from .marker import mark

__all__ = ["mark", "unreadable"]
