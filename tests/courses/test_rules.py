from datetime import UTC, datetime, timedelta

import pytest

from bayeslab.courses import editing, rules, scheduling
from bayeslab.courses.models import Accommodation, Assignment, Enrolment, Release
from tests.courses.builders import make_assignment


def at(clock, day=1):
    return datetime.fromisoformat(f"2027-03-{day:02}T{clock}").replace(tzinfo=UTC)


def shown(assignment, now, sitting=None):
    released = rules.released(Assignment.objects.get(pk=assignment.pk), now, sitting)
    return {what for what in rules.RELEASABLE if getattr(released, what)}


EVERYTHING = {"marks", "feedback", "solutions"}


@pytest.fixture
def quiz(cast):
    return make_assignment(
        cast.course, time_limit=20, opens_at=at("09:30"), due_at=at("09:55"), closes_at=at("09:55")
    )


@pytest.fixture
def homework(cast):
    return make_assignment(cast.course, due_at=at("12:00", 5), closes_at=at("12:00", 7))


@pytest.fixture
def sitter(cast):
    return cast.enrolment(cast.student)


def grant(assignment, enrolment, **terms):
    accommodation = Accommodation(assignment=assignment, enrolment=enrolment, **terms)
    scheduling.accommodate(accommodation)
    return accommodation


def test_half_as_much_time_again_makes_0959_on_time(quiz, sitter):
    accommodation = grant(quiz, sitter, extra_time=50)
    sitting = scheduling.start_sitting(quiz, sitter, at("09:30"))
    window = rules.window(quiz, sitter, accommodation, sitting)
    assert sitting.ends_at == window.closes_at == at("10:00")
    assert rules.may_submit(quiz, window, sitting, at("09:59"))
    assert not window.is_late(at("09:59"))
    assert not rules.may_submit(quiz, window, sitting, at("10:00:01"))


@pytest.mark.parametrize(
    ("extra", "start", "end"),
    [(0, "09:30", "09:50"), (0, "09:50", "09:55"), (50, "09:50", "10:05"), (33, "09:30", "09:56:36")],
)
def test_an_exam_ends_at_its_limit_or_its_close(quiz, sitter, extra, start, end):
    sitter.extra_time = extra
    assert scheduling.start_sitting(quiz, sitter, at(start)).ends_at == at(end)


def test_starting_again_does_not_restart_the_clock(quiz, sitter):
    scheduling.start_sitting(quiz, sitter, at("09:30"))
    assert scheduling.start_sitting(quiz, sitter, at("09:40")).ends_at == at("09:50")


def test_an_exam_takes_nothing_before_the_start_or_after_handing_in(quiz, sitter):
    window = rules.window(quiz, sitter)
    assert not rules.may_submit(quiz, window, None, at("09:40"))
    sitting = scheduling.start_sitting(quiz, sitter, at("09:30"))
    sitting.handed_in_at = at("09:35")
    assert not rules.may_submit(quiz, window, sitting, at("09:40"))


def test_one_exams_extra_time_replaces_the_standing_one(quiz):
    window = rules.window(quiz, Enrolment(extra_time=100), Accommodation(extra_time=0))
    assert window.time_limit == timedelta(minutes=20)


def test_extra_time_granted_during_a_sitting_applies(quiz, sitter):
    sitting = scheduling.start_sitting(quiz, sitter, at("09:30"))
    grant(quiz, sitter, extra_time=100)
    sitting.refresh_from_db()
    assert sitting.ends_at == at("10:10")


def test_a_longer_limit_reaches_those_already_sitting(quiz, sitter):
    sitting = scheduling.start_sitting(quiz, sitter, at("09:30"))
    quiz.time_limit = 24
    editing.save_settings(quiz, ["time_limit"])
    sitting.refresh_from_db()
    assert sitting.ends_at == at("09:54")


def test_added_minutes_run_past_the_close_and_are_not_late(quiz, sitter):
    sitting = scheduling.start_sitting(quiz, sitter, at("09:45"))
    scheduling.add_time(sitting, 10, at("09:50"))
    assert sitting.ends_at == at("10:05")
    assert not rules.window(quiz, sitter, None, sitting).is_late(at("10:05"))
    assert (shown(quiz, at("10:05")), shown(quiz, at("10:06"))) == (set(), EVERYTHING)


def test_reopening_counts_from_now(quiz, sitter):
    sitting = scheduling.start_sitting(quiz, sitter, at("09:30"))
    sitting.handed_in_at = at("09:50")
    sitting.save()
    scheduling.add_time(sitting, 5, at("11:00"))
    assert (sitting.ends_at, sitting.handed_in_at) == (at("11:05"), None)


@pytest.mark.parametrize(("until", "due", "closes"), [(3, 5, 7), (6, 6, 7), (9, 9, 9)])
def test_an_extension_moves_deadlines_later_only(homework, sitter, until, due, closes):
    window = rules.window(homework, sitter, Accommodation(due_at=at("12:00", until)))
    assert (window.due_at, window.closes_at) == (at("12:00", due), at("12:00", closes))


def test_the_edges_of_a_window_belong_to_it(quiz, sitter):
    window = rules.window(quiz, sitter)
    moments = ("09:29:59", "09:30", "09:55", "09:55:01")
    assert [window.is_open(at(clock)) for clock in moments] == [False, True, True, False]
    assert [window.is_late(at(clock)) for clock in moments] == [False, False, False, True]


def test_solutions_wait_for_the_close_not_the_due_time(homework):
    assert shown(homework, at("12:00", 7)) == {"marks", "feedback"}
    assert shown(homework, at("12:00:01", 7)) == EVERYTHING


def test_solutions_wait_for_the_last_extension(homework, sitter):
    accommodation = grant(homework, sitter, due_at=at("12:00", 9))
    assert "solutions" not in shown(homework, at("12:00", 9))
    assert "solutions" in shown(homework, at("12:01", 9))
    accommodation.due_at = None
    scheduling.accommodate(accommodation)
    assert "solutions" in shown(homework, at("12:00", 8))
    assert not Accommodation.objects.exists()


def test_an_exam_waits_for_a_student_with_standing_extra_time(cast, quiz, sitter):
    sitter.extra_time = 50
    sitter.save()
    scheduling.extra_time_changed(sitter)
    later = make_assignment(cast.course, time_limit=20, closes_at=at("09:55"))
    for exam in (quiz, later):
        assert (shown(exam, at("10:05")), shown(exam, at("10:06"))) == (set(), EVERYTHING)


def test_without_a_close_solutions_wait_for_the_instructor(cast):
    assignment = make_assignment(cast.course, due_at=at("12:00"))
    assert "solutions" not in shown(assignment, at("12:00", 30))
    editing.release(assignment, "solutions", at("12:00", 20))
    assert "solutions" in shown(assignment, at("12:00", 20))


def test_a_manual_release_ignores_the_close_and_a_draft_shows_nothing(cast):
    manual = make_assignment(cast.course, closes_at=at("12:00"), marks_release=Release.MANUAL)
    draft = make_assignment(cast.course, closes_at=at("12:00"), published=False)
    assert (shown(manual, at("13:00")), shown(draft, at("13:00"))) == ({"feedback", "solutions"}, set())


def test_a_running_exam_hides_past_solutions_and_its_own_early_release(cast, homework, sitter):
    exam = make_assignment(cast.course, time_limit=20)
    editing.release(exam, "feedback", at("08:00", 8))
    scheduling.start_sitting(exam, sitter, at("09:00", 8))
    now = at("09:10", 8)
    sitting = rules.current_sitting(cast.student.pk, now)
    assert (shown(homework, now, sitting), shown(exam, now, sitting)) == ({"marks", "feedback"}, set())
    assert rules.current_sitting(cast.other_student.pk, now) is None
    assert rules.current_sitting(cast.student.pk, at("09:21", 8)) is None


def test_the_rules_make_no_query(quiz, sitter, django_assert_num_queries):
    quiz = Assignment.objects.get(pk=quiz.pk)
    with django_assert_num_queries(0):
        rules.may_submit(quiz, rules.window(quiz, sitter), None, at("09:40"))
        rules.released(quiz, at("11:00"))


def test_a_roster_keeps_out_those_who_only_know_the_code(cast, sitter):
    assert rules.may_open_graded_work(cast.course, sitter)
    cast.course.has_roster = True
    assert not rules.may_open_graded_work(cast.course, sitter)
    assert rules.may_open_graded_work(cast.course, cast.enrolment(cast.assistant))
    sitter.on_roster = True
    assert rules.may_open_graded_work(cast.course, sitter)


def test_a_room_code_ignores_case_and_spaces():
    exam = Assignment(room_code="Blue 42")
    assert [rules.room_code_matches(exam, typed) for typed in (" blue42", "blue", "")] == [True, False, False]


def test_the_appeal_window_starts_when_there_is_something_to_appeal(cast, homework):
    assert rules.appeal_deadline(homework, at("08:00", 2)) == at("12:00", 12)
    assert rules.appeal_deadline(homework, at("08:00", 6)) == at("08:00", 13)
    assert rules.appeal_deadline(make_assignment(cast.course, time_limit=20), at("08:00")) is None


def test_an_accommodation_is_announced_for_that_student(cast, homework, sitter, announced):
    scheduling.accommodate(Accommodation(assignment=homework, enrolment=sitter, excused=True), cast.owner)
    [call] = announced
    assert (call["enrolment"], call["by"], call["reason"]) == (sitter, cast.owner, "Accommodation: excused.")
