import pytest

from bayeslab.attempts import regrading, submitting
from bayeslab.attempts.models import Marking, Sheet, Submission
from bayeslab.courses.creating import add_item
from classifier.publishing import publish
from tests.attempts.builders import grade_of, new_version
from tests.attempts.visiting import KEY, item_in, right
from tests.courses.builders import make_question
from tests.threads import at_once


@pytest.mark.django_db(transaction=True)
def test_tabs_at_once_make_one_sheet_and_spend_one_attempt(cast, visit):
    item = item_in(cast.course, variation="generated")
    tabs = [visit(item) for _ in range(4)]
    at_once([tab.open for tab in tabs])
    assert {tab.hidden()["_variant"] for tab in tabs} == {str(Sheet.objects.get().variant_id)}
    at_once([lambda tab=tab, n=n: tab.send(right(n)) for n, tab in enumerate(tabs, 1)])
    assert (Submission.objects.count(), Sheet.objects.get().attempts_used) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_questions_submitted_at_once_all_reach_the_grade(cast, visit):
    first = item_in(cast.course)
    others = [
        add_item(first.assignment, publish(make_question(cast.course, asked=tuple(KEY)))) for _ in range(3)
    ]
    tabs = [visit(item).open() for item in (first, *others)]
    at_once([lambda tab=tab: tab.send(KEY) for tab in tabs])
    assert str(grade_of(first.assignment, cast.student)) == "40/40"


def test_a_regrade_that_overtakes_a_submission_still_reaches_it(cast, visit, monkeypatch):
    item = item_in(cast.course)
    student, version, store = visit(item).open(), new_version(item, scheme={"figures": 3}), submitting.store

    def regrade_first(*arguments):
        monkeypatch.setattr(submitting, "store", store)
        regrading.regrade(item, version, cast.owner)
        store(*arguments)

    monkeypatch.setattr(submitting, "store", regrade_first)
    student.send(KEY)
    assert Marking.objects.get().version == version


@pytest.mark.django_db(transaction=True)
def test_tabs_at_once_cannot_both_have_the_last_attempt(cast, visit):
    item = item_in(cast.course, max_attempts=2)
    visit(item).send(right(1))
    tabs = [visit(item).open() for _ in range(4)]
    pages = at_once([lambda tab=tab, n=n: tab.send(right(n)) for n, tab in enumerate(tabs, 2)])
    [taken] = [n for n, page in enumerate(pages, 2) if "Not submitted" not in page]
    assert (Submission.objects.count(), grade_of(item.assignment, cast.student).earned) == (2, taken)
