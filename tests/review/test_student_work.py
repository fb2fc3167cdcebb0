"""What staff are shown of one student's work."""

from html import unescape

from django.urls import reverse

from bayeslab.attempts import grading
from bayeslab.attempts.models import Submission
from tests.attempts.builders import right_answers, sheet_for
from tests.attempts.visiting import Visitor
from tests.courses.builders import make_assignment
from tests.review.builders import JOINT, NO, YES, link, make_short_item, submit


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


def test_a_submission_shows_its_own_numbers_its_hints_and_the_reason_for_its_mark(cast, owner, client_for):
    item = make_short_item(make_assignment(cast.course, fresh_variant=True), variation="generated")
    student = Visitor(client_for(cast.student), item)
    for _ in range(2):
        student.send({"_hint": YES})
    first_numbers = sheet_for(item, cast.student)
    student.send({YES: right_answers(first_numbers)[NO]})
    student.send({"_again": ""})
    assert sheet_for(item, cast.student).variant != first_numbers.variant

    submission = Submission.objects.get()
    page = unescape(owner.get(link("submission", cast.course, submission)).text)
    feedback = submission.markings.get().mark.steps[YES].feedback
    assert f"variant {first_numbers.variant.code}" in page and "2 hints" in page
    assert feedback and feedback in page
