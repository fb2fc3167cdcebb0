"""Marks a sheet of typed answers against any worksheet, following the student's own working."""

from .answers import unreadable
from .marker import accepts, mark

__all__ = ["accepts", "mark", "unreadable"]
