from fractions import Fraction

import pytest
from django.urls import reverse

from bayeslab.attempts import overriding
from bayeslab.attempts.models import Sheet, Submission
from bayeslab.attempts.tasks import collect_forgotten_drafts
from bayeslab.courses import scheduling
from bayeslab.courses.models import Accommodation, Course
from tests.attempts.builders import grade_of, make_submission, right_answers
from tests.attempts.visiting import KEY, chicago, item_in, right


def test_a_sheet_is_marked_in_place_and_as_a_plain_form(cast, visit):
    student = visit(item_in(cast.course))
    html = student.send({**right(6), "p-f4-q-c1": "0.99"})
    assert "<html" not in html
    assert "Attempt 1 submitted: 6/10" in html
    assert (html.count("answer marked correct"), html.count("answer marked wrong")) == (6, 1)
    plain = student.client.post(student.url, {**student.hidden(), **KEY}, follow=True)
    assert plain.redirect_chain == [(student.url, 302)]
    assert "Attempt 2 submitted: 10/10" in plain.text
    assert 'value="0.99"' in student.client.get(student.at("attempt", student.item.pk, 1)).text
    assert student.client.get(student.at("attempt", student.item.pk, 3)).status_code == 404


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({}, "Fill in at least one blank"),
        ({"prior-c1": " 5/14 "}, "the same as your last submission"),
        ({"prior-c2": "9/14", "prior-c1": "1/0"}, "cannot be read"),
        ({"prior-c2": "9/14", "_why": "x" * 5001}, "longer than 5,000"),
    ],
)
def test_a_wasted_sheet_costs_no_attempt(cast, visit, answers, message):
    student = visit(item_in(cast.course, why="Why?"))
    student.send(right(1))
    html = student.send(answers)
    assert message in html
    assert Sheet.objects.get().attempts_used == 1
    if "prior-c2" in answers:
        assert 'value="9/14"' in html
        assert "marked correct" not in html


def test_a_double_click_or_an_old_tab_spends_nothing(cast, visit):
    item = item_in(cast.course)
    tab, same_form, other_tab = (visit(item).open() for _ in range(3))
    tab.send(right(1))
    assert "Attempt 1 submitted" in same_form.send(right(1))
    assert "perhaps from another tab" in other_tab.send(right(2))
    assert (Submission.objects.count(), Sheet.objects.get().draft["prior-c2"]) == (1, "9/14")
    assert "Attempt 2 submitted" in other_tab.send(right(2))


def test_the_limit_holds(cast, visit):
    student = visit(item_in(cast.course))
    for count in (1, 2, 3, 4):
        html = student.send(right(count))
    assert "Not submitted. You have used all your attempts" in html
    assert str(grade_of(student.item.assignment, cast.student)) == "3/10"


def test_the_servers_clock_decides(cast, visit, set_clock):
    item = item_in(cast.course, opens_at=chicago(1, 9), due_at=chicago(14, 23, 59), closes_at=chicago(16, 9))
    set_clock(chicago(1, 8, 59))
    student = visit(item)
    assert "Not open yet" in student.open().html
    assert not Sheet.objects.exists()
    set_clock(chicago(14, 23, 59))
    student.open().send(right(6))
    set_clock(chicago(14, 23, 59, 1))
    assert "It was late" in student.send(right(8))
    set_clock(chicago(16, 9, 0, 1))
    assert "Not submitted. This assignment has closed." in student.send(KEY)
    assert grade_of(item.assignment, cast.student).earned == 7
    assert "solution on sample numbers" in visit(item, cast.other_student).open().html
    assert Sheet.objects.count() == 1


def test_a_draft_that_was_never_submitted_is_marked_at_the_students_own_close(cast, visit, set_clock):
    item = item_in(cast.course, due_at=chicago(14, 12), closes_at=chicago(14, 12))
    extended = cast.enrolment(cast.other_student)
    scheduling.accommodate(
        Accommodation(assignment=item.assignment, enrolment=extended, due_at=chicago(16, 12))
    )
    set_clock(chicago(14, 11))
    student, other = visit(item), visit(item, cast.other_student)
    for each in (student, other):
        each.save_draft(right(6))
    set_clock(chicago(15, 12))
    assert [each.save_draft(KEY).status_code for each in (student, other)] == [404, 200]
    for day, grades in ((15, ["6/10", "Nothing submitted"]), (17, ["6/10", "10/10"])):
        set_clock(chicago(day, 12))
        collect_forgotten_drafts()
        assert [str(grade_of(item.assignment, user)) for user in (cast.student, cast.other_student)] == grades
    assert Submission.objects.count() == 2


def test_a_hint_is_paid_for_once_and_only_from_then_on(cast, visit):
    item = item_in(cast.course, scheme={"hint_cost": "1/4"})
    student, double_click = visit(item).open(), visit(item).open()
    assert "Each hint costs 25%" in student.html
    student.send(right(5))
    for each in (student, double_click):
        assert "Hint 1," in each.send({"_hint": "prior-c1", **right(7)})
    assert Sheet.objects.get().hints == {"prior-c1": 1}
    assert grade_of(item.assignment, cast.student).earned == 5
    assert "Attempt 2 submitted: 9.75/10" in student.send(KEY)
    for _ in range(5):
        student.send({"_hint": "prior-c1"})
    assert Sheet.objects.get().hints == {"prior-c1": 3}


def test_each_attempt_can_have_new_numbers(cast, visit):
    student = visit(item_in(cast.course, variation="generated", fresh_variant=True)).open()
    old_tab, first = visit(student.item).open(), Sheet.objects.get()
    assert "Try again with new numbers" in student.send({"prior-c1": "0.999"})
    assert "Not submitted" in student.send(right_answers(first))
    student.send({"_again": ""})
    second = Sheet.objects.get()
    assert (second.variant != first.variant, second.draft) == (True, {})
    assert old_tab.save_draft(right(1)).status_code == 404
    assert "your earlier numbers" in old_tab.send(right_answers(first))
    assert "Attempt 2 submitted: 10/10" in student.send(right_answers(second))


def test_a_draft_stops_changing_while_a_roster_shuts_its_student_out(cast, visit):
    student = visit(item_in(cast.course)).open()
    student.save_draft({"prior-c1": "5/14"})
    Course.objects.update(has_roster=True)
    assert student.save_draft(KEY).status_code == 404
    assert Sheet.objects.get().draft == {"prior-c1": "5/14"}
    cast.course.enrolments.update(on_roster=True)
    assert student.save_draft(KEY).json() == KEY


def test_drafts_from_two_tabs_merge_and_belong_to_their_student(cast, visit, client_for):
    item = item_in(cast.course)
    one, two = visit(item), visit(item)
    one.save_draft({"prior-c1": "5/14", "prior-c2": "9"})
    assert two.save_draft({"prior-c2": "½\0", "<b>": "x"}).json() == {"prior-c1": "5/14", "prior-c2": "½"}
    assert 'value="½"' in visit(item).open().html
    assert one.save_draft({"prior-c1": "1" * 2001}).status_code == 400
    two.client = client_for(cast.other_student)
    assert two.save_draft({}).status_code == 404
    one.client.logout()
    assert one.save_draft({}).status_code == 401


def test_a_student_reads_what_staff_said(cast, visit):
    item = item_in(cast.course)
    submission = make_submission(item, cast.student, right=5)
    overriding.override_step([submission], "p-f4-q-c1", Fraction(1), "<b>On paper</b>", cast.assistant)
    overriding.override_total(submission.sheet, Fraction(7, 10), "Agreed in class.", cast.owner)
    html = visit(item).open().html
    assert "gave 100% for P(Wind=strong|Play=no). “&lt;b&gt;On paper&lt;/b&gt;”" in html
    assert "to 7/10. “Agreed in class.”" in html


def test_who_may_open_a_question(cast, visit):
    item, hidden = item_in(cast.course), item_in(cast.course, published=False)
    for user, which, status in (
        (cast.outsider, item, 404),
        (cast.student, hidden, 404),
        (cast.admin, hidden, 200),
    ):
        visitor = visit(which, user)
        assert visitor.client.get(visitor.url).status_code == status
    student = visit(item)
    assert student.client.get(student.at("question", hidden.pk)).status_code == 404
    Course.objects.update(has_roster=True)
    assert student.client.get(student.url).status_code == 403
    assert "earn 60%" in visit(item, cast.assistant).send(right(6))
    assert not Sheet.objects.exists()


def test_queries_do_not_grow(cast, visit, django_assert_num_queries, django_assert_max_num_queries):
    items = [item_in(cast.course, title=f"Homework {number}") for number in range(4)]
    for item in items[1:]:
        make_submission(item, cast.student)
    student = visit(items[0]).open()
    with django_assert_num_queries(8):
        html = student.client.get(reverse("attempts:course", args=[cast.course.pk])).text
    assert (html.count("10/10"), html.count("In progress")) == (3, 1)
    with django_assert_num_queries(3):
        student.save_draft(right(1))
    # Two of these are a savepoint in place of a transaction, one is a panel's, and one seeks rulings.
    with django_assert_max_num_queries(16):
        student.send(right(2))
