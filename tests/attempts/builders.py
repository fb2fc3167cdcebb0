"""Sheets and submissions, stored as the pages store them but whatever the dates."""

from bayeslab.attempts.models import WHY, Grade
from bayeslab.attempts.submitting import open_sheet, record
from bayeslab.courses.models import Enrolment
from classifier.publishing import publish, worksheet_of
from tests.engine.students import key_sheet


def sheet_for(item, who):
    """`who` is a user or an enrolment."""
    if not isinstance(who, Enrolment):
        who = Enrolment.objects.get(course=item.assignment.course_id, user=who)
    return open_sheet(item, who)


def right_answers(sheet):
    """The key of a sheet's current variant, as a student might type it."""
    version = sheet.item.version
    worksheet = worksheet_of(sheet.variant, version)
    return key_sheet(worksheet, version.problem.asked)


def make_submission(item, who, answers=None, *, right=None, why="", **options):
    """The key with `answers` laid over it. With `right=n`, only the first n asked steps are filled in.

    Options are those of `record`, such as `at` and `source`.
    """
    sheet = sheet_for(item, who)
    key = dict(list(right_answers(sheet).items())[:right])
    return record(sheet, {**key, **(answers or {}), WHY: why}, **options)


def grade_of(assignment, user):
    return Grade.objects.get(assignment=assignment, enrolment__user=user)


def new_version(item, scheme=None, **settings):
    """Publish the item's question again, edited. The item keeps its version until it is regraded."""
    question = item.version.question
    question.problem_json["settings"] |= settings
    question.scheme_json = scheme or {}
    question.save()
    return publish(question)
