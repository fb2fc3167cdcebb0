"""Events for the apps above this one."""

from django.dispatch import Signal

# Grades have changed. It is sent inside the transaction that changes them, so a receiver should be quick.
# Arguments: assignment; grades (a list of saved `Grade` rows, one a student).
grade_changed = Signal()
