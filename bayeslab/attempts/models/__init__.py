from .grade import AuditEntry, Grade, Status
from .marking import TOTAL, WHY, Brief, Marking, Override, brief, briefs
from .sheet import Sheet, Source, Submission

__all__ = [
    "TOTAL",
    "WHY",
    "AuditEntry",
    "Brief",
    "Grade",
    "Marking",
    "Override",
    "Sheet",
    "Source",
    "Status",
    "Submission",
    "brief",
    "briefs",
]
