"""Events for the apps above this one. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# Something that grades, or their release, depend on has changed: settings, items, points or an accommodation.
# Arguments: assignment; enrolment (None for the whole class); by (a user, or None); reason (a sentence).
grading_changed = Signal()

# A course has been copied; receivers copy their own content.
# Arguments: source; course; and datasets, questions and assignments, each {source's id: the copy}.
course_copied = Signal()

# An unclaimed place is about to be deleted, as its student has another in the course.
# Arguments: place; own (the enrolment that stays).
place_merging = Signal()
