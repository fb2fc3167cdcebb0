from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Sitting
from bayeslab.lab.address import pack
from classifier.engine.counting import tally
from classifier.engine.problem import Problem
from classifier.engine.table import Table
from classifier.models import Dataset
from classifier.publishing import publish
from tests.courses.builders import enrol, make_assignment, make_item, make_question
from tests.engine.problems import MAIL, TENNIS
from tests.lab.builders import bench, change, posterior, state_of

ROWS = "Sky,Walk\nsun,yes\nrain,no\n"


@pytest.fixture
def index(cast):
    return reverse("lab:index", args=[cast.course.pk])


def test_students_explore_only_shared_datasets(cast, learner, client_for, index, link):
    private = Dataset.store(cast.course.bank, "Private", MAIL)
    foreign = Dataset.store(cast.other_course.bank, "Foreign", MAIL, shared=True)
    listed = learner.get(index).text
    assert ["Tennis" in listed, "Private" in listed, "Foreign" in listed] == [True, False, False]
    assert posterior(learner.get(link)) == ["79.5%", "20.5%"]
    for dataset in (private, foreign):
        assert learner.get(bench(cast.course, dataset=dataset.pk)).status_code == 403
    assert client_for(cast.outsider).get(link).status_code == 404


@pytest.mark.parametrize("allowed", [False, True])
def test_own_data_needs_the_setting_by_every_route(cast, learner, index, link, allowed):
    if allowed:
        cast.course.lab_own_data = True
        cast.course.save()
    routes = [
        learner.post(index, {"text": ROWS}, follow=True),
        learner.get(bench(cast.course, pasted=pack(ROWS))),
        learner.get(f"{link}&edits={pack('0-4=yes')}&seal=guess"),
        change(learner, link, {"cell-0-4": "yes"}, follow=True),
    ]
    assert {route.status_code for route in routes} == {200 if allowed else 403}
    assert ('name="cell-0-0"' in learner.get(f"{link}&page=1").text) == allowed
    assert 'name="seal"' not in routes[0].text + routes[3].text


def test_a_lecturers_link_opens_but_its_data_cannot_be_changed(cast, owner, learner, index, link):
    for sent in (change(owner, link, {"cell-0-4": "yes"}).url, owner.post(index, {"text": ROWS}).url):
        assert posterior(learner.get(sent)) == posterior(owner.get(sent)) != []
        assert change(learner, sent, {"smoothing": "2", "page": 1}, follow=True).status_code == 200
        for forged in ({"cell-1-0": "fog"}, {"edits": pack("1-0=fog")}, {"pasted": pack(ROWS * 2)}):
            assert change(learner, sent, forged).status_code == 403


def test_a_seal_holds_only_in_its_own_course(cast, learner, client_for):
    elsewhere = reverse("lab:index", args=[cast.other_course.pk])
    sent = client_for(cast.outsider).post(elsewhere, {"text": ROWS}).url
    assert learner.get(bench(cast.course, **state_of(sent))).status_code == 403


@pytest.mark.parametrize("variation", ["", "query"])
@pytest.mark.parametrize("published", [True, False])
def test_a_graded_questions_data_is_closed_until_release(
    cast, owner, learner, index, link, variation, published
):
    assignment = make_assignment(cast.course, published=published)
    make_item(assignment, variation=variation)
    edited = change(owner, link, {"cell-0-4": "yes"}).url
    assert learner.get(link).status_code == learner.get(edited).status_code == 403
    assert "Tennis" not in learner.get(index).text
    assert "until the solutions of “Homework 1” are released" in owner.get(link).text
    assignment.published, assignment.solutions_released_at = True, timezone.now()
    assignment.save()
    assert learner.get(link).status_code == 200


def rows_with(change):
    return Table.from_rows(*change(list(TENNIS.names), [list(row) for row in TENNIS.rows()]))


@pytest.mark.parametrize(
    ("copy", "status"),
    [
        (rows_with(lambda names, rows: (names, rows[::-1])), 403),
        (rows_with(lambda names, rows: (["Court", *names], [["clay", *row] for row in rows])), 403),
        (rows_with(lambda names, rows: (["Sky", "Play"], [[row[0].upper(), row[-1]] for row in rows])), 403),
        (tally(TENNIS, "Play"), 403),
        (rows_with(lambda names, rows: (names, [*rows[1:], rows[2]])), 200),
        (rows_with(lambda names, rows: ([*names[:-1], "Swim"], rows[::-1])), 200),
    ],
)
def test_a_copy_with_the_same_counts_is_closed_too(cast, learner, index, copy, status):
    shared = Dataset.store(cast.course.bank, "Another", copy, shared=True)
    make_item(make_assignment(cast.course))
    assert learner.get(bench(cast.course, dataset=shared.pk)).status_code == status
    assert ("Another" in learner.get(index).text) == (status == 200)


def test_the_students_other_courses_count_too(cast, learner, link):
    make_item(make_assignment(cast.other_course))
    assert learner.get(link).status_code == 200
    enrol(cast.other_course, cast.student)
    assert learner.get(link).status_code == 403


def test_a_question_on_generated_tables_closes_nothing(cast, learner, link):
    make_item(make_assignment(cast.course), variation="generated")
    assert learner.get(link).status_code == 200


def test_it_is_closed_during_an_exam(cast, learner, index, link):
    now, exam = timezone.now(), make_assignment(cast.course, time_limit=30)
    sitting = Sitting.objects.create(
        assignment=exam,
        enrolment=cast.enrolment(cast.student),
        started_at=now,
        ends_at=now + timedelta(hours=1),
    )
    for response in (learner.get(index), learner.get(link), change(learner, link, {})):
        assert response.status_code == 403
        assert "sitting an exam" in response.text
    sitting.handed_in_at = now
    sitting.save()
    assert learner.get(link).status_code == 200


def test_only_instructors_make_questions(cast, client_for, link):
    for user in (cast.student, cast.assistant):
        assert change(client_for(user), link, {"question": "1"}).status_code == 403


@pytest.mark.parametrize("datasets", [1, 8])
def test_the_list_makes_a_constant_number_of_queries(
    cast, learner, index, datasets, django_assert_num_queries
):
    for _ in range(datasets):
        Dataset.store(cast.course.bank, "Tennis", TENNIS, shared=True)
        make_item(make_assignment(cast.course))
    with django_assert_num_queries(6):
        learner.get(index)


def test_a_lecturers_link_closes_once_its_rows_are_graded(cast, owner, learner, index, link):
    for sent in (change(owner, link, {"cell-0-4": "yes"}).url, owner.post(index, {"text": ROWS}).url):
        question = make_question(cast.course)
        question.dataset_id = state_of(change(owner, sent, {"question": "1"}).url)["dataset"]
        question.problem_json = Problem("naive-bayes", asked=("prior-c1",)).to_json()
        question.save()
        assert learner.get(sent).status_code == 200
        add_item(make_assignment(cast.course), publish(question))
        assert learner.get(sent).status_code == 403
    assert learner.get(link).status_code == 200


def test_an_earlier_version_of_a_question_counts(cast, learner, link):
    question = make_question(cast.course)
    publish(question)
    question.problem_json["variation"] = "generated"
    question.save()
    add_item(make_assignment(cast.course), publish(question))
    assert learner.get(link).status_code == 403
