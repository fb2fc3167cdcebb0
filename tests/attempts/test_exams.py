import pytest

from bayeslab.attempts.models import AuditEntry, Sheet, Source, Submission
from bayeslab.attempts.tasks import finish_overdue_exams
from bayeslab.courses import editing, scheduling
from bayeslab.courses.models import Accommodation, Sitting
from tests.attempts.builders import grade_of, make_submission
from tests.attempts.visiting import KEY, chicago, item_in, right
from tests.courses.rosters import load


def at(hour, minute, second=0):
    return chicago(10, hour, minute, second)


@pytest.fixture
def quiz(cast, set_clock):
    set_clock(at(9, 30))
    return item_in(cast.course, time_limit=20, opens_at=at(9, 30), due_at=at(9, 55), closes_at=at(9, 55))


@pytest.fixture
def candidate(quiz, visit):
    student = visit(quiz)
    student.start()
    return student.open()


def earned(cast, quiz):
    return grade_of(quiz.assignment, cast.student).earned


def test_an_exam_opens_only_with_the_room_code(cast, visit):
    student = visit(item_in(cast.course, time_limit=20, room_code="Blue 7"))
    assert "Outlook" not in student.open().html
    assert "not this exam’s code" in student.start("red").text
    assert not (Sitting.objects.exists() or Sheet.objects.exists())
    assert student.start("blue7").url == student.url
    assert "Outlook" in student.open().html
    assert "no hint" in student.send({"_hint": "prior-c1"})


def test_extra_time_runs_past_the_close_and_is_on_time(cast, quiz, visit, set_clock):
    scheduling.accommodate(
        Accommodation(assignment=quiz.assignment, enrolment=cast.enrolment(cast.student), extra_time=50)
    )
    student = visit(quiz)
    student.start()
    set_clock(at(9, 59))
    assert student.client.get(student.at("clock")).json() == {"seconds": 60}
    student.send(KEY)
    assert earned(cast, quiz) == 10


def test_the_last_draft_is_marked_with_the_browser_closed(cast, quiz, candidate, set_clock):
    set_clock(at(9, 49))
    candidate.save_draft({**right(7), "p-f4-q-c2": "4/"})
    finish_overdue_exams()
    assert not Submission.objects.exists()
    set_clock(at(9, 50, 1))
    assert candidate.save_draft(KEY).status_code == 404
    candidate.send(KEY)
    assert candidate.response["HX-Redirect"] == candidate.at("assignment")
    set_clock(at(11, 0))
    finish_overdue_exams()
    finish_overdue_exams()
    assert (Submission.objects.get().source, earned(cast, quiz)) == (Source.TIME_OUT, 7)


def test_a_visit_ends_an_overdue_exam_if_the_worker_has_not(cast, quiz, candidate, set_clock):
    candidate.save_draft(right(3))
    set_clock(at(9, 52))
    assert "Time is up" in candidate.open().html
    assert earned(cast, quiz) == 3


def test_a_draft_cannot_buy_an_attempt_beyond_the_limit(cast, quiz, candidate, set_clock):
    for count in (1, 2, 3):
        candidate.send(right(count))
    Sheet.objects.update(draft=KEY)
    set_clock(at(11, 0))
    finish_overdue_exams()
    assert (Submission.objects.count(), earned(cast, quiz)) == (3, 3)


def test_handing_in_submits_drafts_and_hides_the_paper_until_release(cast, quiz, candidate, set_clock):
    candidate.save_draft(right(4))
    assert "4 of 10 filled in" in candidate.client.get(candidate.at("hand_in")).text
    candidate.client.post(candidate.at("hand_in"))
    assert (Submission.objects.get().source, earned(cast, quiz)) == (Source.HAND_IN, 4)
    assert candidate.save_draft(KEY).status_code == 404
    html = candidate.open().html
    assert ("Handed in" in html, "Outlook" in html, "4/10" in html) == (True, False, False)
    set_clock(at(9, 56))
    assert "4/10" in candidate.open().html


def test_staff_see_the_room_add_time_and_reopen(cast, quiz, candidate, client_for, set_clock):
    staff, sitting = client_for(cast.assistant), Sitting.objects.get()
    room = staff.get(candidate.at("monitor")).text
    assert ("<strong>1</strong> Working" in room, "<strong>1</strong> Not started" in room) == (True, True)
    assert candidate.client.get(candidate.at("monitor")).status_code == 403
    assert "There is a problem" in staff.post(candidate.at("give_time"), {"minutes": 0, "everyone": ""}).text
    staff.post(candidate.at("give_time"), {"minutes": 5, "everyone": ""})
    staff.post(candidate.at("give_time"), {"minutes": 2, "sitting": sitting.pk})
    assert Sitting.objects.get().ends_at == at(9, 57)

    for count in (1, 2, 3):
        candidate.send(right(count))
    staff.post(candidate.at("give_time"), {"minutes": 5, "attempt": sitting.pk})
    candidate.open().send(right(4))
    set_clock(at(10, 30))
    finish_overdue_exams()
    assert "<strong>1</strong> Time ran out" in staff.get(candidate.at("monitor")).text
    staff.post(candidate.at("give_time"), {"minutes": 10, "sitting": sitting.pk})
    set_clock(at(10, 39))
    candidate.open().send(KEY)
    assert (earned(cast, quiz), AuditEntry.objects.filter(by=cast.assistant).count()) == (10, 4)


def test_past_solutions_close_during_an_exam(cast, quiz, visit):
    homework = item_in(cast.course, max_attempts=1)
    make_submission(homework, cast.student, right=1)
    editing.release(homework.assignment, "solutions", at(9, 0))
    assert "sheet-solution" in visit(homework).open().html
    visit(quiz).start()
    assert "sheet-solution" not in visit(homework).open().html


def test_a_roster_shuts_out_someone_who_only_joined_by_code(cast, quiz, visit):
    homework, exam = visit(item_in(cast.course)).open(), visit(quiz)
    load(cast.course, "Name,Username\nSimulated other-student,other-student")
    submitted = homework.client.post(homework.url, {**homework.hidden(), **KEY})
    assert (submitted.status_code, exam.start().status_code) == (403, 403)
    assert not (Submission.objects.exists() or Sitting.objects.exists())
    listed = visit(quiz, cast.other_student)
    assert listed.start().url == listed.url
