from .accommodation import Accommodation, Sitting
from .assignment import Assignment, Counted, Item, Release
from .course import Course, Enrolment, Role

__all__ = [
    "Accommodation",
    "Assignment",
    "Counted",
    "Course",
    "Enrolment",
    "Item",
    "Release",
    "Role",
    "Sitting",
]
