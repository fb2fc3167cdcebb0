"""Run inside a restored site: prints its rows, and whatever today's code would mark or grade differently."""

import json

from django.db import connection, transaction

from bayeslab.attempts import grading
from bayeslab.attempts.models import Marking
from bayeslab.attempts.submitting import mark_answers
from bayeslab.courses.models import Assignment
from classifier.models import Dataset


def credits(marking):
    return {slot: (step.verdict, step.credit) for slot, step in marking.mark.steps.items()}


def marked_again(marking):
    return mark_answers(marking.submission.answers, marking.submission.variant, marking.version)


def count(table):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM {table}")
        return cursor.fetchone()[0]


@transaction.atomic
def report():
    rows = {table: count(table) for table in connection.introspection.table_names()}
    changed = [f"marking {m.pk}" for m in Marking.objects.all() if credits(marked_again(m)) != credits(m)]
    changed += [f"dataset {d.pk}" for d in Dataset.objects.all() if d.data.size != d.row_count]
    for assignment in Assignment.objects.all():
        grades = grading.refresh(assignment, grading.graded_students(assignment), None, "Upgrade")
        changed += [f"grade {grade.pk}" for grade in grades]
    print(json.dumps({"rows": rows, "changed": changed}))
