import re
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from bayeslab.authoring.exporting import export_course
from bayeslab.authoring.importing import import_content
from bayeslab.courses.models import Assignment, Item
from classifier.engine.kinds import CODES, kind_named
from classifier.engine.refusal import Refusal
from classifier.models import Dataset, Question
from tests.authoring.builders import FILES, QUESTION, at, fill


def contents(course):
    def kept(record):
        return record.content() | {"dataset_id": record.dataset and record.dataset.content_id}

    items = Item.objects.filter(assignment__course=course)
    rules = course.assignments.values("title", "due_at", "max_attempts", "published", "instructions")
    questions = {q.title: (kept(q), q.archived) for q in course.bank.questions.all()}
    return questions, list(rules), [(kept(item.version), item.points, item.voided) for item in items]


def test_a_folder_written_by_hand(cast):
    done = fill(cast.course)
    question, assignment = done.questions["outings"], done.assignments["week-1"]
    assert question.problem.given == ("prior-c1", "prior-c2") and "prior-c1" not in question.problem.asked
    assert question.problem.settings["query"] == [["Sky", "dull"], ["Wind", "weak"]]
    assert (question.problem.settings["smoothing"], question.scheme.imprecise) == ("0.5", Fraction(1, 3))
    assert assignment.due_at == datetime(2027, 3, 15, 4, 59, tzinfo=UTC)
    assert (assignment.max_attempts, assignment.published) == (None, False)
    assert [(str(i), i.points) for i in assignment.items.all()] == [
        ("Outings", 10),
        ("Coins", Decimal("2.5")),
    ]


def test_a_course_comes_back_whole_through_the_pages(cast, owner, client_for):
    done = fill(cast.course, publish=True)
    Question.objects.filter(pk=done.questions["outings"].pk).update(prompt="Edited \\ since", archived=True)
    Item.objects.filter(version__title="Coins").update(voided=True)
    download = owner.get(at(cast.course, "export_course"))
    sent = {"file": SimpleUploadedFile("course.zip", download.content), "publish": "on"}
    client_for(cast.outsider).post(at(cast.other_course, "files"), sent)
    assert contents(cast.other_course) == contents(cast.course)


@pytest.mark.parametrize(
    ("part", "key", "titles"),
    [("question", "outings", {"Outings"}), ("assignment", "week-1", {"Outings", "Coins"})],
)
def test_one_question_or_assignment_comes_back_through_the_pages(cast, owner, client_for, part, key, titles):
    chosen = getattr(fill(cast.course), f"{part}s")[key]
    sent = SimpleUploadedFile("part.zip", owner.get(at(cast.course, f"export_{part}", chosen.pk)).content)
    client_for(cast.outsider).post(at(cast.other_course, "files"), {"file": sent})
    (questions, *work), (arrived, *arrived_work) = contents(cast.course), contents(cast.other_course)
    assert arrived == {title: questions[title] for title in titles}
    assert arrived_work == (work if part == "assignment" else [[], []])


@pytest.mark.parametrize("code", [code for code in CODES if not kind_named(code).uses_dataset])
def test_every_kind_comes_back(cast, code):
    import_content(cast.course, {"questions/q.toml": f"title = 'Q'\nkind = '{code}'".encode()})
    import_content(cast.other_course, export_course(cast.course))
    assert contents(cast.other_course) == contents(cast.course)


def test_the_command_line(cast, tmp_path):
    fill(cast.course)
    call_command("export", "machine learning", tmp_path)
    assert "$P(\\text{Go} \\mid x)$" in (tmp_path / "questions/outings.toml").read_text("utf-8")
    call_command("import", str(cast.other_course.pk), tmp_path, "--only", "questions/outings")
    assert [str(q) for q in cast.other_course.bank.questions.all()] == ["Outings"]
    call_command("export", "machine learning", tmp_path / "week.zip", "--assignment", "Week 1")
    call_command("import", "Statistics", tmp_path / "week.zip")
    assert contents(cast.other_course) == contents(cast.course)
    with pytest.raises(CommandError, match="No course is called “Art”"):
        call_command("import", "Art", tmp_path)
    with pytest.raises(CommandError, match="cannot be read"):
        call_command("import", "Statistics", tmp_path / "nowhere")


def test_importing_again_adds_nothing_and_replaces_only_when_asked(cast):
    fill(cast.course)
    fill(cast.course)
    assert [model.objects.count() for model in (Dataset, Question, Assignment, Item)] == [1, 2, 1, 2]
    edited = FILES | {
        "questions/outings.toml": QUESTION.replace("0.5", "2").encode(),
        "assignments/week-1.toml": b'title = "Week 1"\nlate_credit = 20\nquestions = ["coins", "outings"]',
    }
    assignment = import_content(cast.course, edited, update=True).assignments["week-1"]
    assert (Question.objects.count(), Assignment.objects.get().late_credit) == (2, 20)
    assert assignment.items.last().version.problem.settings["smoothing"] == "2"


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("questions/outings", "naive-bayes", "naive", "kind: There is no question kind"),
        ("questions/outings", '"outings"', '"trips"', "dataset: There is no datasets/trips.toml"),
        ("questions/outings", "0.5", "-1", "settings.smoothing: Smoothing cannot be negative"),
        ("questions/outings", "smoothing", "smothing", "settings.smothing: There is no such field"),
        ("questions/outings", '"dull"', '"foggy"', "settings.query: .*foggy"),
        ("questions/outings", '["prior"]', '["P(Go=maybe)"]', "give: There is no step"),
        ("questions/outings", '"1/3"', "50", "marking.imprecise: Give a share"),
        ("questions/outings", "why =", "vary =", "vary: "),
        ("assignments/week-1", '"unlimited"', "0", "max_attempts: "),
        ("assignments/week-1", "2.5", "-1", r"questions\[2\].points: "),
        ("assignments/week-1", "2027-03-14 23:59:00", '"Friday"', "due_at: Give a date"),
        ("assignments/week-1", "23:59:00", "02:30:00", "due_at: The clocks change"),
        ("assignments/week-1", '"coins"', '"outings"', "questions: .*twice"),
    ],
)
def test_a_bad_file_names_its_field_and_nothing_is_imported(cast, path, old, new, message):
    path += ".toml"
    with pytest.raises(Refusal, match=f"{path}, {message}"):
        import_content(cast.course, FILES | {path: FILES[path].replace(old.encode(), new.encode())})
    assert not (Dataset.objects.exists() or Question.objects.exists())


def test_the_manuals_examples_import(cast):
    manual = (Path(__file__).parents[2] / "docs/content-files.md").read_text("utf-8")
    tennis, rows, counts, question, assignment = map(
        str.encode, re.findall("```toml\n(.*?)```", manual, re.S)
    )
    table = b"Outlook,Temperature,Wind,Play\nsunny,20,weak,yes\nrain,9,strong,no"
    files = {"datasets/tennis.toml": tennis, "datasets/tennis.csv": table, "assignments/a.toml": assignment}
    files |= {"datasets/rows.toml": rows, "datasets/counts.toml": counts}
    files |= {f"questions/{name}.toml": question for name in ("will-they-play", "spam")}
    assert len(import_content(cast.course, files).report) == 6
