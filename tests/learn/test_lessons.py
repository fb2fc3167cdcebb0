from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bayeslab.authoring.exporting import export_course
from bayeslab.authoring.importing import import_content
from bayeslab.courses.copying import copy_course
from bayeslab.courses.models import Item
from bayeslab.learn import library
from classifier.content import folders
from classifier.engine.refusal import Refusal
from classifier.models import Question
from tests.classifier.sheets.builders import Page
from tests.learn.builders import at

COIN = """kind = "coin-tosses"
show = ["answer"]
settings = { tosses = 2, events = ["exactly 2"] }
controls = [{ label = "Bias", setting = "heads", values = [0.11, 0.13] }]"""


def content(course):
    return [
        (each.title, each.summary, each.text, each.figure, [o.question.title for o in each.offers.all()])
        for each in course.lessons.all()
    ]


def test_someone_with_no_course_reads_every_lesson(alone):
    assert at("lessons") in alone.get("/").text
    for lesson in library.lessons():
        page = alone.get(at("lesson", lesson.pk)).text
        assert 'class="sheet drawing"' in page
        assert "[figure]" not in page
    assert alone.get(at("lesson", 99)).status_code == 404


def test_a_figure_moves_only_to_its_stops(alone):
    assert "0.34242156" in alone.get(at("lesson", 1), {"c0": "0"}, HTTP_HX_REQUEST="true").text
    usual = alone.get(at("lesson", 1), HTTP_HX_REQUEST="true").text
    assert alone.get(at("lesson", 1), {"c0": "0.4", "c1": "-1"}, HTTP_HX_REQUEST="true").text == usual


def test_one_click_copies_the_whole_course(cast, owner):
    address = at("adopt", cast.course.pk)
    ticked = [box["value"] for box in Page(owner.get(address).text).all("input") if "checked" in box]
    owner.post(address, {"unit": ticked})
    assert [each.title for each in cast.course.lessons.all()] == [each.title for each in library.lessons()]
    assert cast.course.assignments.count() == 16
    assert Item.objects.filter(assignment__course=cast.course).count() >= 40


def test_one_click_copies_the_chosen_units_once(cast, client_for):
    owner, course = client_for(cast.owner), cast.course
    assert "Tick at least one unit" in owner.post(at("adopt", course.pk)).text
    for _ in range(2):
        owner.post(at("adopt", course.pk), {"unit": [3, 6]})
    assert [(each.title, each.published) for each in course.lessons.all()] == [
        ("Mean and variance", True),
        ("The sum rule, day by day", True),
    ]
    assert [(each.published, each.items.count()) for each in course.assignments.all()] == [(False, 3)] * 2
    assert client_for(cast.assistant).post(at("adopt", course.pk), {"unit": [1]}).status_code == 403


def test_lessons_survive_export_import_and_a_copy_of_the_course(cast):
    import_content(cast.course, library.files(), library.unit_files([3, 8, 9, 11, 14]), publish=True)
    files = folders.unpack("course.zip", folders.zipped(export_course(cast.course)))
    import_content(cast.other_course, files)
    twin = copy_course(cast.course, cast.owner, "Again", "", timedelta())
    assert len(content(cast.course)) == 5
    assert content(cast.course) == content(cast.other_course) == content(twin)
    assert not cast.other_course.lessons.filter(published=True).exists()
    assert {o.question.bank for each in twin.lessons.all() for o in each.offers.all()} == {twin.bank}


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('practice = ["gone"]', "practice: There is no questions/gone.toml"),
        (f"[figure]\n{COIN.replace('0.13', '7')}", "figure.settings.heads"),
        (f"[figure]\n{COIN.replace('answer', 'reply')}", "figure.show: There is no part"),
        ('[figure]\nkind = "naive-bayes"', "figure.data"),
    ],
)
def test_a_bad_file_is_refused_by_field(cast, more, message):
    with pytest.raises(Refusal, match=f"lessons/a.toml, {message}"):
        import_content(cast.course, {"lessons/a.toml": f'title = "A"\ntext = "B"\n{more}'.encode()})


def test_an_instructor_writes_moves_and_deletes_a_lesson(cast, unit, client_for):
    owner, student, course = client_for(cast.owner), client_for(cast.student), cast.course
    form = {"title": "Coins", "text": "<b>Two</b> tosses", "figure": "kind = 1"}
    refused = owner.post(at("edit", course.pk), form).text
    assert "kind: This must be text" in refused
    assert "tosses" in refused
    owner.post(at("edit", course.pk), form | {"figure": COIN})
    lesson = course.lessons.get(title="Coins")
    assert student.get(at("lesson", course.pk, lesson.pk)).status_code == 404
    owner.post(at("edit", course.pk, lesson.pk), form | {"figure": COIN, "published": "on"})
    page = student.get(at("lesson", course.pk, lesson.pk)).text
    assert "&lt;b&gt;Two" in page
    assert "0.0121" in page
    assert "values = [0.11, 0.13]" in export_course(course)["lessons/02-coins.toml"].decode()
    assert student.post(at("delete", course.pk, lesson.pk)).status_code == 403
    owner.post(at("move", course.pk, lesson.pk), {"up": ""})
    assert course.lessons.first() == lesson
    owner.post(at("delete", course.pk, lesson.pk))
    assert course.lessons.count() == 1


def test_a_figure_is_withheld_where_it_would_answer_a_question_of_the_course(cast, client_for):
    lesson = cast.course.lessons.create(title="Coins", text="Toss.", figure=COIN, published=True)
    settings = {"tosses": 2, "heads": "0.11", "events": ["exactly 2"]}
    problem = {"kind": "coin-tosses", "settings": settings, "variation": ""}
    Question.objects.create(bank=cast.course.bank, title="Graded", problem_json=problem)
    student, address = client_for(cast.student), at("lesson", cast.course.pk, lesson.pk)
    assert "0.0121" not in student.get(address).text
    assert "0.0169" in student.get(address, {"c0": 1}).text


@pytest.mark.parametrize("name", ["lessons", "progress"])
def test_a_list_costs_the_same_queries_however_long(cast, unit, client_for, name):
    student = client_for(cast.student)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert student.get(at(name, cast.course.pk)).status_code == 200
        return len(made)

    queries()
    before = queries()
    import_content(cast.course, library.files(), library.unit_files([1, 6, 11]), publish=True)
    assert queries() == before
