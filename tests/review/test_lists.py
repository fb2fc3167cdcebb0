import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bayeslab.attempts import grading
from bayeslab.attempts.models import AuditEntry, Submission
from bayeslab.courses.models import Enrolment
from bayeslab.review import filters
from bayeslab.review.models import Appeal
from bayeslab.review.views import lists
from tests.courses.builders import enrol, make_assignment, make_user
from tests.review.builders import JOINT, SUNNY_YES, YES, link, make_short_item, submit


def listed(response):
    return [int(pk) for pk in re.findall(r'/review/(\d+)/[^"]*" data-row', response.text)]


@pytest.fixture
def work(cast, item):
    """The student's slip and its correction, and the other student's answer to another assignment."""
    Enrolment.objects.filter(user=cast.other_student).update(section="B", student_id="00417")
    later = make_short_item(make_assignment(cast.course, "Homework 2"))
    return (
        submit(item, cast.student, JOINT),
        submit(item, cast.student),
        submit(later, cast.other_student, {YES: ""}),
    )


@pytest.mark.parametrize("many", [0, filters.MANY_SHEETS])
def test_filters(cast, item, work, owner, monkeypatch, many):
    monkeypatch.setattr(filters, "MANY_SHEETS", many)
    slip, right, other = (each.pk for each in work)
    for query, expected in [
        ({}, [other, right, slip]),
        ({"assignment": item.assignment_id}, [right, slip]),
        ({"item": item.pk, "counted": "on"}, [right]),
        ({"section": "B"}, [other]),
        ({"student": cast.enrolment(cast.student).pk}, [right, slip]),
        ({"q": "OTHER simul"}, [other]),
        ({"q": "00417"}, [other]),
        ({"verdict": "wrong"}, [slip]),
        ({"verdict": "blank"}, [other]),
        ({"verdict": "blank", "slot": SUNNY_YES}, []),
        ({"mistake": "joint-for-conditional", "slot": SUNNY_YES}, [slip]),
        ({"mistake": "joint-for-conditional", "counted": "on"}, []),
        (
            {"assignment": "9" * 40, "verdict": "?", "mistake": "(", "before": "x"},
            [other, right, slip],
        ),
    ]:
        assert listed(owner.get(link("submissions", cast.course), query)) == expected, query
    assert listed(owner.get(link("assignment", cast.course, item.assignment))) == [right, slip]


def test_a_long_list_goes_on_from_where_it_stopped(cast, work, owner, monkeypatch):
    monkeypatch.setattr(lists, "PAGE", 2)
    first = owner.get(link("submissions", cast.course))
    assert listed(first) == [work[2].pk, work[1].pk] and f'href="?before={work[1].pk}"' in first.text
    assert listed(owner.get(link("submissions", cast.course), {"before": work[1].pk})) == [work[0].pk]


def test_next_and_previous_keep_to_the_filters(cast, item, work, owner):
    slip, right, _ = work
    query = f"?assignment={item.assignment_id}"
    assert (
        owner.get(link("move", cast.course, right) + query).url
        == link("submission", cast.course, slip) + query
    )
    at_the_top = owner.get(link("move", cast.course, right) + query + "&back=1", follow=True)
    assert "This is the first submission" in at_the_top.text and "attempt 2" in at_the_top.text


def test_a_submission_is_shown_beside_the_key(cast, item, owner):
    submit(item, cast.student, {YES: "0.1"})
    page = owner.get(link("submission", cast.course, submit(item, cast.student, {**JOINT, YES: "64%"}))).text
    for part in ("2/14", "2/9", "joint-for-conditional", "read as", "0.64", "Attempt 1", "7.5 / 10"):
        assert part in page, part


def test_a_students_numbers_are_shown_before_they_submit(cast, owner, client_for):
    item = make_short_item(make_assignment(cast.course), variation="generated")
    member = cast.enrolment(cast.student)
    page = link("sheet", cast.course, member, item)
    assert "No numbers dealt yet" in owner.get(page).text and not member.sheets.exists()
    shown = owner.post(page, {"deal": ""}, follow=True).text
    assert f"variant {member.sheets.get().variant.code}" in shown and "Key" in shown
    dealt = member.sheets.get().variant
    grading.refresh(item.assignment, [member], cast.owner, "Any later change.")
    work = owner.get(link("student", cast.course, member)).text
    assert "Not started" in work and "Nothing submitted" not in work

    client_for(cast.student).get(
        reverse("attempts:question", args=[cast.course.pk, item.assignment_id, item.pk])
    )
    assert str(member.grades.get()) == "Nothing submitted"
    assert member.sheets.get().variant == dealt and member.sheets.get().opened_at


@pytest.mark.parametrize(("name", "most"), [("submissions", 10), ("appeals", 9), ("written", 11), ("log", 9)])
def test_lists_make_a_constant_number_of_queries(cast, owner, name, most):
    def queries_with(students):
        item = make_short_item(make_assignment(cast.course), why="Why?")
        for number in students:
            user = enrol(cast.course, make_user(f"student-{number}")).user
            Appeal.objects.create(submission=submit(item, user, JOINT, "So."), slot=SUNNY_YES, reason="Look")
        with CaptureQueriesContext(connection) as queries:
            assert f"student-{students[-1]}" in owner.get(link(name, cast.course)).text
        return len(queries)

    assert queries_with([1]) == queries_with([2, 3, 4]) <= most


def test_an_admin_searches_across_courses_and_opens_the_same_page(cast, work, client_for):
    enrol(cast.other_course, cast.student)
    elsewhere = submit(make_short_item(make_assignment(cast.other_course)), cast.student, JOINT)
    admin, changelist = client_for(cast.admin), reverse("admin:attempts_submission_changelist")
    for query, expected in [
        ({"mistake": "joint-for-conditional"}, [elsewhere, work[0]]),
        ({"verdict": "wrong", "sheet__enrolment__course__id__exact": cast.course.pk}, [work[0]]),
        ({"sheet__item__assignment__id__exact": work[2].sheet.item.assignment_id}, [work[2]]),
        ({"section": "B"}, [work[2]]),
        ({"q": "statistics"}, [elsewhere]),
    ]:
        assert list(admin.get(changelist, query).context["cl"].result_list) == expected, query
    opened = admin.get(reverse("admin:attempts_submission_change", args=[elsewhere.pk]), follow=True)
    assert opened.redirect_chain == [(link("submission", cast.other_course, elsewhere), 302)]
    assert "joint-for-conditional" in opened.text


@pytest.mark.parametrize("model", [Submission, AuditEntry])
def test_no_admin_page_changes_a_record(cast, work, client_for, model):
    admin, name = client_for(cast.admin), f"admin:attempts_{model._meta.model_name}"
    before, pk = list(model.objects.values()), model.objects.first().pk
    assert admin.get(reverse(f"{name}_changelist")).status_code == 200
    assert admin.post(reverse(f"{name}_add")).status_code == 403
    assert admin.post(reverse(f"{name}_delete", args=[pk]), {"post": "yes"}).status_code == 403
    admin.post(reverse(f"{name}_change", args=[pk]), {"reason": "Edited", "why": "Edited"})
    admin.post(
        reverse(f"{name}_changelist"), {"action": "delete_selected", "_selected_action": pk, "post": "yes"}
    )
    assert list(model.objects.values()) == before
