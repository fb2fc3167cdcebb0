from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts import alike
from bayeslab.attempts.models import WHY, AuditEntry, Override
from bayeslab.courses.models import Release
from bayeslab.review.models import Appeal
from tests.attempts.visiting import Visitor
from tests.courses.builders import enrol, make_assignment, make_user
from tests.review.builders import JOINT, RIGHT, SLOTS, SUNNY_YES, YES, grade, link, make_short_item, submit


@pytest.fixture
def assistant(cast, client_for):
    return client_for(cast.assistant)


@pytest.fixture
def asker(cast, client_for):
    return client_for(cast.student)


def own_page(client, submission):
    item = submission.sheet.item
    ids = [item.assignment.course_id, item.assignment_id, item.pk, submission.number]
    return client.get(reverse("attempts:attempt", args=ids)).text


def classmate(cast, name):
    return enrol(cast.course, make_user(name)).user


def test_a_step_is_overridden_with_a_comment_that_the_student_sees(cast, item, assistant, asker):
    submission = submit(item, cast.student, JOINT)
    step = link("step", cast.course, submission, SUNNY_YES)
    assistant.post(step, {"mark": "50", "comment": "Right count, <wrong> total."})
    assert grade(item, cast.student) == "8.75/10"
    assert "Right count, &lt;wrong&gt; total." in own_page(asker, submission)
    log = assistant.get(link("log", cast.course), {"staff": "on"}).text
    assert (
        "7.5/10 →" in log
        and "8.75/10" in log
        and "P(Outlook=sunny|Play=yes)" in log
        and "Not started" not in log
    )
    assistant.post(step, {"withdraw": ""})
    assert grade(item, cast.student) == "7.5/10"


@pytest.mark.parametrize(
    ("mark", "comment", "message"),
    [
        ("101", "Kept text", "from 0 to 100"),
        ("nan", "Kept text", "Enter a number"),
        ("50", "", "Tell the student why"),
    ],
)
def test_a_bad_mark_is_refused_and_kept(cast, item, assistant, mark, comment, message):
    step = link("step", cast.course, submit(item, cast.student, JOINT), SUNNY_YES)
    page = assistant.post(step, {"mark": mark, "comment": comment}).text
    assert message in page and comment in page and f'value="{mark}"' in page
    assert not Override.objects.exists()


def test_a_total_can_be_set_for_a_student_who_submitted_nothing(cast, item, assistant):
    sheet = link("sheet", cast.course, cast.enrolment(cast.student), item)
    assert "from 0 to 10" in assistant.post(sheet, {"mark": "11", "comment": "Oral exam"}).text
    assert "Oral exam" in assistant.post(sheet, {"mark": "6.25", "comment": "Oral exam"}, follow=True).text
    assert grade(item, cast.student) == "6.25/10"
    assistant.post(sheet, {"withdraw": ""})
    assert grade(item, cast.student) == "Not started"


def test_an_appeal_is_queued_once_and_answered(cast, item, assistant, asker):
    submission = submit(item, cast.student, JOINT)
    ask = link("ask", cast.course, submission)
    assert ask in own_page(asker, submission) and "2/9" not in asker.get(ask).text
    assert "Pick one of the steps" in asker.post(ask, {"slot": YES, "reason": "It was right"}).text
    assert 'id="id_reason_error"' in asker.post(ask, {"slot": SUNNY_YES, "reason": " "}).text
    assert not Appeal.objects.exists()
    for _ in range(2):
        asker.post(ask, {"slot": SUNNY_YES, "reason": "I counted two days"})
    assert assistant.get(link("appeals", cast.course)).text.count("I counted two days") == 1

    step = link("step", cast.course, submission, SUNNY_YES) + "?queue=appeals"
    assert (
        "No appeal is waiting" in assistant.post(step, {"keep": "", "comment": "See row 9"}, follow=True).text
    )
    page = own_page(asker, submission)
    assert "Mark stands" in page and "See row 9" in page and grade(item, cast.student) == "7.5/10"
    assert "See row 9" in assistant.get(link("appeals", cast.course), {"answered": "on"}).text


@pytest.mark.parametrize(
    ("settings", "days_ago", "taken"),
    [
        ({}, 6, True),
        ({}, 8, False),
        ({"appeal_days": 0}, 0, False),
        ({"feedback_release": Release.MANUAL}, 0, False),
    ],
)
def test_appeals_are_taken_only_within_the_window(cast, asker, settings, days_ago, taken):
    item = make_short_item(make_assignment(cast.course, **settings))
    submission = submit(item, cast.student, JOINT, at=timezone.now() - timedelta(days=days_ago))
    ask = link("ask", cast.course, submission)
    assert (ask in own_page(asker, submission)) == taken
    asker.post(ask, {"slot": SUNNY_YES, "reason": "Please"})
    assert Appeal.objects.exists() == taken


def test_one_ruling_covers_like_answers_and_can_be_taken_back(cast, item, assistant):
    first = submit(item, cast.student, JOINT)
    like = submit(item, cast.other_student, {SUNNY_YES: "0.143"})
    unlike, settled = classmate(cast, "unlike"), classmate(cast, "settled")
    submit(item, unlike, {SUNNY_YES: "0.987"})
    assistant.post(
        link("step", cast.course, submit(item, settled, JOINT), SUNNY_YES), {"mark": 100, "comment": "Ill"}
    )
    submit(item, settled, {**JOINT, YES: "0.643"})
    appeal = Appeal.objects.create(submission=like, slot=SUNNY_YES, reason="Close")

    step, people = (
        link("step", cast.course, first, SUNNY_YES),
        (cast.student, cast.other_student, unlike, settled),
    )
    assert "Apply to 1 like answer as well" in assistant.get(step).text
    assistant.post(step, {"mark": "40", "comment": "The slides were unclear", "alike": "on"})
    assert [grade(item, each) for each in people] == ["8.5/10", "8.5/10", "7.5/10", "10/10"]
    appeal.refresh_from_db()
    assert (appeal.changed, appeal.reply) == (True, "The slides were unclear")
    assistant.post(step, {"withdraw": "everywhere"})
    assert [grade(item, each) for each in people] == ["7.5/10", "7.5/10", "7.5/10", "10/10"]


RULING = {"mark": "40", "comment": "The slides were unclear", "alike": "on"}


def test_a_ruling_meets_like_answers_as_they_arrive(cast, item, assistant, client_for):
    step = link("step", cast.course, submit(item, cast.student, JOINT), SUNNY_YES)
    assert "Apply to like answers submitted later" in assistant.get(step).text
    assistant.post(step, RULING)
    page = Visitor(client_for(cast.other_student), item).send({**RIGHT, SUNNY_YES: "0.143"})
    assert "The slides were unclear" in page and "8.5" in page and "7.5" not in page
    entry = AuditEntry.objects.filter(enrolment__user=cast.other_student).latest("pk")
    assert (entry.after, entry.by) == ("8.5/10", cast.assistant)
    unlike = classmate(cast, "unlike")
    submit(item, unlike, {SUNNY_YES: "0.987"})
    assert [grade(item, each) for each in (cast.other_student, unlike)] == ["8.5/10", "7.5/10"]

    assistant.post(step, {**RULING, "mark": "80"})
    submit(item, unlike, JOINT)
    assert {grade(item, each) for each in (cast.student, cast.other_student, unlike)} == {"9.5/10"}
    assistant.post(step, {**RULING, "mark": "80", "comment": "See slide 4"})
    assert "See slide 4</textarea>" in assistant.get(step).text
    assistant.post(step, {"withdraw": "everywhere"})
    assert {grade(item, each) for each in (cast.student, cast.other_student, unlike)} == {"7.5/10"}


@pytest.mark.parametrize(
    "then", [{"withdraw": ""}, {"withdraw": "everywhere"}, {"mark": "40", "comment": "For you alone"}]
)
def test_a_ruling_ends_with_the_mark_that_made_it(cast, item, assistant, then):
    step = link("step", cast.course, submit(item, cast.student, JOINT), SUNNY_YES)
    assistant.post(step, RULING)
    assistant.post(step, then)
    submit(item, cast.other_student, JOINT)
    assert grade(item, cast.other_student) == "7.5/10"


def test_a_later_attempt_keeps_a_ruling_unless_staff_marked_the_student_apart(cast, assistant):
    item = make_short_item(make_assignment(cast.course, counted="last"))
    apart = link("step", cast.course, submit(item, cast.other_student, JOINT), SUNNY_YES)
    assistant.post(apart, {"mark": "0", "comment": "Copied"})
    assistant.post(link("step", cast.course, submit(item, cast.student, JOINT), SUNNY_YES), RULING)
    for each in (cast.student, cast.other_student):
        submit(item, each, {SUNNY_YES: "0.143"})
    assert [grade(item, each) for each in (cast.student, cast.other_student)] == ["8.5/10", "7.5/10"]


def test_a_ruling_covers_the_same_students_other_like_answers(cast, assistant):
    item = make_short_item(make_assignment(cast.course, counted="last"))
    first = submit(item, cast.student, JOINT)
    submit(item, cast.student, {SUNNY_YES: "0.143"})
    assistant.post(link("step", cast.course, first, SUNNY_YES), RULING)
    assert grade(item, cast.student) == "8.5/10"


def test_an_answer_being_marked_during_a_ruling_is_not_missed(cast, item, assistant, monkeypatch):
    step = link("step", cast.course, submit(item, cast.student, JOINT), SUNNY_YES)
    submit(item, cast.other_student, {YES: "", SUNNY_YES: ""})
    look_up = alike.rulings_due

    def rule_just_after(history):
        monkeypatch.undo()
        found = look_up(history)
        assistant.post(step, RULING)
        return found

    monkeypatch.setattr(alike, "rulings_due", rule_just_after)
    submit(item, cast.other_student, JOINT)
    assert grade(item, cast.other_student) == "8.5/10"


def test_unexplained_answers_are_alike_only_in_value(cast, item, assistant):
    first, other = submit(item, cast.student, {SUNNY_YES: "0.987"}), classmate(cast, "third")
    submit(item, cast.other_student, {SUNNY_YES: "98.7%"})
    submit(item, other, {SUNNY_YES: "0.911"})
    assistant.post(
        link("step", cast.course, first, SUNNY_YES), {"mark": 100, "comment": "Typo", "alike": "on"}
    )
    assert [grade(item, each) for each in (cast.other_student, other)] == ["10/10", "7.5/10"]


def test_a_ruling_on_like_answers_lowers_none_of_them(cast, item, assistant):
    first = submit(item, cast.student, {YES: "0.6"})
    submit(item, cast.other_student, {YES: "0.6"})
    assistant.post(link("step", cast.course, first, YES), {"mark": 0, "comment": "A guess", "alike": "on"})
    assert [grade(item, each) for each in (cast.student, cast.other_student)] == ["7.5/10", "8.75/10"]


def test_a_ruling_on_a_choice_passes_over_second_answers(cast, assistant):
    choice = SLOTS["prediction"]
    item = make_short_item(make_assignment(cast.course, counted="last"), asked=(choice,))
    first = submit(item, cast.student, {choice: "yes"})
    submit(item, cast.other_student, {choice: "no"})
    submit(item, cast.other_student, {choice: "yes"})
    assistant.post(link("step", cast.course, first, choice), {"mark": 50, "comment": "Close", "alike": "on"})
    assert [grade(item, each) for each in (cast.student, cast.other_student)] == ["5/10", "10/10"]
    second, straight = classmate(cast, "second"), classmate(cast, "straight")
    for user, answer in ((second, "no"), (second, "yes"), (straight, "yes")):
        submit(item, user, {choice: answer})
    assert [grade(item, each) for each in (second, straight)] == ["10/10", "5/10"]


def test_a_grade_is_pending_until_its_written_answer_is_marked(cast, assistant):
    item = make_short_item(make_assignment(cast.course), why="Why smooth?")
    submission = submit(item, cast.student, why="To avoid <b>zeros</b>")
    assert grade(item, cast.student) == "8/10 so far"
    assert "To avoid &lt;b&gt;zeros" in assistant.get(link("written", cast.course)).text
    mark = link("step", cast.course, submission, WHY) + "?queue=written"
    assert "Nothing to mark" in assistant.post(mark, {"mark": "50"}, follow=True).text
    assert grade(item, cast.student) == "9/10"
