import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import Grade, Sheet, Submission
from bayeslab.authoring.importing import import_content
from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Release, Sitting
from bayeslab.learn import library, practising, progress
from bayeslab.learn.models import Practice
from bayeslab.learn.places import Place
from bayeslab.review.personal import Holdings
from classifier.publishing import publish
from tests.attempts.builders import make_submission, sheet_for
from tests.courses.builders import make_assignment, make_item, make_user
from tests.engine.students import key_sheet
from tests.learn.builders import at


def begin(client, *course, **form):
    client.post(at("start", *course), form)
    return Practice.objects.order_by("pk").last()


def key_of(practice):
    return key_sheet(practice.instance.worksheet, practice.problem_json["asked"])


def without_prior(worksheet):
    """The first class's score, with its likelihood in its place."""
    return {"score-c1": str(worksheet.key("likelihood-c1"))}


def test_every_built_in_exercise_can_be_practised(db):
    place = Place(make_user("alone"))
    for exercise in place.exercises.values():
        practice = practising.start(place, exercise)
        practising.check(practice, key_of(practice), key_of(practice))
        practising.record(practice, practising.sheet_of(practice, exercise))
        assert practice.solved, exercise.key


def test_one_step_is_checked_at_a_time_and_the_whole_sheet_counts_as_solved(alone):
    practice = begin(alone, exercise="wet-and-dry-days")
    address, key = practice.get_absolute_url(), key_of(practice)
    page = alone.post(address, key | {"_check": next(iter(key))}).text
    assert page.count("answer marked") == page.count("answer marked correct") == 1
    assert "Solved." not in page
    assert "Solved." in alone.post(address, key | {"_all": ""}).text
    assert alone.get(at("progress")).text.count("1 of 2 solved") == 1
    assert begin(alone, exercise="wet-and-dry-days").pk != practice.pk


def test_each_sheet_has_fresh_numbers_and_none_is_graded(cast, unit, client_for):
    student, seen = client_for(cast.student), set()
    for _ in range(5):
        practice = begin(student, cast.course.pk, exercise=unit.questions["late-for-work"].pk)
        assert "Solved." in student.post(practice.get_absolute_url(), key_of(practice) | {"_all": ""}).text
        seen.add(tuple(sorted(practice.instance.data.rows())))
    assert len(seen) == 5
    assert not any(model.objects.exists() for model in (Sheet, Submission, Grade))


def test_hints_are_free_and_the_solution_ends_the_sheet(alone):
    practice = begin(alone, exercise="wet-and-dry-days")
    address, key = practice.get_absolute_url(), key_of(practice)
    page = alone.post(address, {"_hint": next(iter(key))}).text
    assert "Hint 1" in page
    assert "<span>free</span>" in page
    assert "cannot be read" in alone.post(address, {next(iter(key)): "1/0", "_all": ""}).text
    assert "sheet-solution" in alone.post(address, {"_solution": ""}).text
    alone.post(address, key | {"_all": ""})
    assert not Practice.objects.get().solved


def test_a_mistake_is_listed_and_practice_is_aimed_at_it(alone):
    practice = begin(alone, exercise="late-for-work")
    wrong = without_prior(practice.instance.worksheet)
    alone.post(practice.get_absolute_url(), key_of(practice) | wrong | {"_check": next(iter(wrong))})
    assert "Left out the prior" in alone.get(at("progress")).text
    aimed = begin(alone, mistake="prior-omitted", exercise="late-for-work")
    assert (aimed.aim, aimed.exercise) == ("prior-omitted", "late-for-work")
    assert not without_prior(aimed.instance.worksheet).items() <= key_of(aimed).items()
    assert begin(alone, mistake="variance-denominator").exercise == "one-numeric-feature"
    assert alone.post(at("start"), {"mistake": "nonsense"}).status_code == 404


def test_graded_mistakes_count_only_once_their_feedback_is_out(cast, client_for):
    assignment = make_assignment(cast.course, feedback_release=Release.MANUAL)
    item = make_item(assignment)
    make_submission(
        item, cast.student, without_prior(sheet_for(item, cast.student).variant.instance.worksheet)
    )
    student = client_for(cast.student)
    pages = (
        at("progress", cast.course.pk),
        reverse("attempts:question", args=[cast.course.pk, assignment.pk, item.pk]),
    )
    assert not any("Practise this" in student.get(page).text for page in pages)
    assignment.feedback_released_at = timezone.now()
    assignment.save()
    assert all("Practise this: Left out the prior" in student.get(page).text for page in pages)


@pytest.mark.parametrize(
    "settings", [{"published": False}, {"time_limit": 30}, {"opens_at": timezone.now() + timedelta(days=9)}]
)
def test_a_secret_question_is_not_practised(cast, client_for, settings):
    secret = make_item(make_assignment(cast.course, **settings), "Secret")
    make_item(make_assignment(cast.course, "Open"), "Known")
    student = client_for(cast.student)
    page = student.get(at("progress", cast.course.pk)).text
    assert ("Known" in page, "Secret" in page) == (True, False)
    assert begin(student, cast.course.pk, exercise=secret.version.question_id) is None


def test_the_built_in_course_does_not_answer_a_graded_copy_of_its_choice_question(cast, client_for, alone):
    copied = import_content(cast.course, library.files(), library.unit_files([13]))
    student = client_for(cast.student)
    address = begin(student, exercise="name-the-quantity").get_absolute_url()
    add_item(make_assignment(cast.course), publish(copied.questions["name-the-quantity"]))
    assert student.post(address, {"_solution": ""}).url == at("progress")
    page = student.get(at("progress")).text
    assert ("Parts of a table" in page, "Name the quantity" in page) == (True, False)
    assert "Name the quantity" in alone.get(at("progress")).text


def test_a_sheet_closes_when_its_question_joins_an_exam(cast, unit, client_for):
    student, question = client_for(cast.student), unit.questions["late-for-work"]
    address = begin(student, cast.course.pk, exercise=question.pk).get_absolute_url()
    assert client_for(cast.other_student).get(address).status_code == 404
    add_item(make_assignment(cast.course, time_limit=30, published=False), publish(question))
    assert student.post(address, {"_solution": ""}).url == at("progress", cast.course.pk)


def test_everything_is_closed_during_an_exam(cast, unit, client_for):
    student, now = client_for(cast.student), timezone.now()
    sheet = begin(student, exercise="wet-and-dry-days").get_absolute_url()
    exam = make_assignment(cast.course, time_limit=30)
    enrolment = cast.enrolment(cast.student)
    Sitting.objects.create(
        assignment=exam, enrolment=enrolment, started_at=now, ends_at=now + timedelta(hours=1)
    )
    pages = [at("lessons"), at("lesson", 1), at("progress"), at("lessons", cast.course.pk), sheet]
    assert {student.get(page).status_code for page in pages} == {403}
    assert student.post(at("start"), {"exercise": "wet-and-dry-days"}).status_code == 403


def test_practice_is_exported_and_erased_with_its_student(cast, unit, client_for):
    student = client_for(cast.student)
    begin(student, cast.course.pk, exercise=unit.questions["late-for-work"].pk)
    holdings = Holdings(cast.enrolment(cast.student))
    assert len(json.loads(holdings.export())["records"]["learn.practice"]) == 1
    holdings.erase(cast.owner)
    assert not Practice.objects.exists()


def test_only_recent_sheets_show_a_habit(db):
    place = Place(make_user("alone"))
    sheet = {"user": place.user, "problem_json": {}, "content": {}, "checked": {"a": "1"}}
    for mistakes in [["miscount"], *[["complement"]] * 2, *[[]] * (progress.RECENT - 2)]:
        Practice.objects.create(mistakes=mistakes, **sheet)
    habits, _ = progress.habits(place)
    assert [(habit.mistake.code, habit.sheets) for habit in habits] == [("complement", 2)]
