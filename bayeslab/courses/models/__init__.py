from .accommodation import Accommodation, Sitting
from .assignment import Assignment, Counted, Item, Release
from .course import Course, Enrolment, Origin, Role

__all__ = [
    "Accommodation",
    "Assignment",
    "Counted",
    "Course",
    "Enrolment",
    "Item",
    "Origin",
    "Release",
    "Role",
    "Sitting",
]
