import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bayeslab.attempts.models import Submission
from bayeslab.authoring.importing import import_content
from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Enrolment
from bayeslab.jobs.worker import run_pending
from bayeslab.learn import library
from bayeslab.review.papers import blank_table
from classifier.publishing import deal, publish, worksheet_of
from classifier.tables import read_grid, write_csv
from tests.attempts.builders import right_answers, sheet_for
from tests.courses.builders import enrol, make_assignment, make_user
from tests.engine.students import key_sheet
from tests.review.builders import JOINT, NAMES, RIGHT, grade, link, make_short_item

KEY = list(RIGHT.values())


def upload(client, item, rows):
    file = SimpleUploadedFile("answers.csv", write_csv(rows))
    return client.post(
        link("paper", item.assignment.course, item.assignment), {"item": item.pk, "file": file}
    ).text


def store(client, item, previewed):
    signed = re.search(r'name="papers" value="([^"]+)"', previewed)[1]
    progress = client.post(
        link("store_paper", item.assignment.course, item.assignment), {"papers": signed}
    ).url
    run_pending()
    return client.get(progress).text


def test_a_table_is_previewed_then_stored_once(cast, item, owner):
    Enrolment.objects.filter(user=cast.other_student).update(student_id="00417")
    rows = [["Student", *NAMES, "Seat"], ["student", *KEY, "A4"], ["417", "0,643", "", "2/9", "1/", "B2"]]
    previewed = upload(owner, item, rows)
    assert "Store 2 papers" in previewed and "Cannot be read" in previewed and not Submission.objects.exists()
    assert "column “Seat”, which is not a step" in previewed
    assert "Stored 2 papers" in store(owner, item, previewed)
    assert "Stored 0 papers" in store(owner, item, previewed)
    assert "2 papers are already stored" in upload(owner, item, rows)
    assert [grade(item, each) for each in (cast.student, cast.other_student)] == ["10/10", "5/10"]


def test_the_blank_table_comes_back_marked_on_each_papers_own_variant(cast, owner):
    item = make_short_item(make_assignment(cast.course), why="Why?", variation="generated")
    variants = [deal(item.version) for _ in range(2)]
    enrol(cast.course, make_user("truant"))
    table = owner.get(link("paper_table", cast.course, item.assignment, item))
    blank = read_grid(b"".join(table.streaming_content))
    rows = [list(row) for row in blank.rows]
    for row, variant in zip(rows, variants, strict=False):
        key = [str(worksheet_of(variant, item.version).key(slot)) for slot in item.version.problem.asked]
        row[2:] = [variant.code.lower(), *key, "Because"]
    assert "Stored 2 papers" in store(owner, item, upload(owner, item, [blank.header, *rows]))
    assert [grade(item, each) for each in (cast.student, cast.other_student)] == ["8/10 so far"] * 2
    assert {each.variant for each in Submission.objects.all()} == set(variants)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["nobody", "", *KEY]], "Row 2: No student here is known as “nobody”"),
        ([["outsider", "", *KEY]], "No student here is known as “outsider”"),
        ([["student", "XXXXXX", *KEY]], "has no variant “XXXXXX”"),
        (
            [["student", "", *KEY], ["Simulated student", "", *KEY]],
            "Row 3: Simulated student is also in row 2",
        ),
        ([["student", "", "14-Sep", *KEY[1:]]], "holds the date or time 14-Sep"),
        ([["student", "", "", "", "", ""]], "No row has an answer"),
    ],
)
def test_a_bad_row_is_named(item, owner, rows, message):
    assert message in unescape(upload(owner, item, [["student", "variant", *NAMES], *rows]))


def test_a_name_that_two_students_share_is_not_guessed(cast, item, owner):
    enrol(cast.course, make_user("namesake", name=cast.student.name))
    assert "could be more than one student" in upload(
        owner, item, [["student", *NAMES], [cast.student.name, *KEY]]
    )


def test_a_typed_paper_can_be_corrected_and_put_back(cast, item, client_for):
    assistant, page = client_for(cast.assistant), link("type_paper", cast.course, item.assignment, item)
    assert "has no variant" in assistant.get(page, {"student": "student", "variant": "ZZ"}).text
    grades = []
    for typed in (RIGHT, RIGHT, RIGHT | JOINT, RIGHT):
        assistant.post(f"{page}?student=student", typed)
        grades.append(grade(item, cast.student))
    assert grades == ["10/10", "10/10", "7.5/10", "10/10"] and Submission.objects.count() == 3
    assert 'value="9/14"' in assistant.get(page, {"student": "student"}).text


def test_a_typed_paper_is_marked_on_the_variant_whose_code_it_bears(cast, owner):
    item = make_short_item(make_assignment(cast.course), variation="generated")
    online, printed = sheet_for(item, cast.student), deal(item.version)
    answers = key_sheet(worksheet_of(printed, item.version), item.version.problem.asked)
    assert answers != right_answers(online)
    page = link("type_paper", cast.course, item.assignment, item)
    owner.post(f"{page}?student=student&variant={printed.code}", answers)
    assert (Submission.objects.get().variant, grade(item, cast.student)) == (printed, "10/10")


def built_in(course, key):
    question = import_content(course, library.files(), [f"questions/{key}"]).questions[key]
    return add_item(make_assignment(course), publish(question))


@pytest.mark.parametrize("key", ["the-sum-of-two-dice", "variance-by-the-shortcut"])
def test_a_blank_table_taken_before_printing_fits_every_paper(cast, owner, key):
    item = built_in(cast.course, key)
    header = blank_table(item)[0]
    users, rows = [enrol(cast.course, make_user(f"s{n}")).user for n in range(12)], []
    for user in users:
        variant = deal(item.version)
        answers = key_sheet(worksheet_of(variant, item.version), item.version.problem.asked)
        rows.append([user.username, "", variant.code, *answers.values()])
    assert "Stored 12 papers" in store(owner, item, upload(owner, item, [header, *rows]))
    assert {grade(item, each) for each in users} == {"10/10"}


def test_several_options_share_a_cell_between_semicolons(cast, owner):
    item = built_in(cast.course, "other-words-for-a-feature")
    variant = deal(item.version)
    inputs = {"Feature", "Attribute", "Independent variable", "Predictor"}
    right = inputs.intersection(worksheet_of(variant, item.version).steps["answer"].options)
    rows = [["student", "variant", "answer"], ["student", variant.code, "; ".join(right).lower() + ";"]]
    store(owner, item, upload(owner, item, rows))
    assert grade(item, cast.student) == "10/10"
