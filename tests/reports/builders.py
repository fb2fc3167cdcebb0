import csv
import io

from django.urls import reverse

from tests.attempts.builders import right_answers
from tests.courses.builders import enrol, make_user


def link(name, course, *records):
    return reverse(f"reports:{name}", args=[each.pk for each in (course, *records)])


def add_student(course, number, name="", email="", **fields):
    user = make_user(f"s{number}", name=name or f"Simulated student {number:02}", email=email)
    return enrol(course, user, **fields)


def least_like(sheet, others):
    """Tables that happen to be alike prove nothing, so a copy is made of the least alike."""
    return min(others, key=lambda other: len(right_answers(other).items() & right_answers(sheet).items()))


def rows_of(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
