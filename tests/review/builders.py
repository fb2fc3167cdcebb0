"""A question of four steps on the 14 days of tennis, whose marks are easy to work out by hand.

Without smoothing: P(yes) = 9/14, P(no) = 5/14, P(sunny | yes) = 2/9 and P(sunny | no) = 3/5.
"""

from dataclasses import replace

from django.urls import reverse

from bayeslab.attempts.models import WHY
from bayeslab.attempts.submitting import record
from bayeslab.courses.creating import add_item
from classifier.engine.instance import Instance
from classifier.engine.problem import Problem
from classifier.publishing import publish
from tests.attempts.builders import grade_of, sheet_for
from tests.courses.builders import make_question
from tests.engine.problems import TENNIS, TENNIS_SETTINGS

SETTINGS = {**TENNIS_SETTINGS, "smoothing": "0"}
NAMES = ("P(Play=yes)", "P(Play=no)", "P(Outlook=sunny|Play=yes)", "P(Outlook=sunny|Play=no)")
SLOTS = Instance.of(Problem("naive-bayes", SETTINGS), TENNIS).worksheet.slots_by_name
YES, NO, SUNNY_YES, SUNNY_NO = ASKED = tuple(SLOTS[name] for name in NAMES)
RIGHT = dict(zip(ASKED, ("9/14", "5/14", "2/9", "3/5"), strict=True))
# Divided by all 14 rows.
JOINT = {SUNNY_YES: "2/14"}


def make_short_item(assignment, title="Tennis", why="", **changes):
    """Worth 10 points."""
    question = make_question(assignment.course, title, **{"settings": SETTINGS, "asked": ASKED, **changes})
    question.why = why
    question.save()
    return add_item(assignment, publish(question))


def edit_question(item, **changes):
    question = item.version.question
    question.problem_json = replace(question.problem, **changes).to_json()
    question.save()


def submit(item, user, answers=None, why="", **options):
    return record(sheet_for(item, user), {**RIGHT, **(answers or {}), WHY: why}, **options)


def grade(item, user):
    return str(grade_of(item.assignment, user))


def link(name, course, *records):
    return reverse(f"review:{name}", args=[getattr(each, "pk", each) for each in (course, *records)])
