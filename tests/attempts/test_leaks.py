"""Until release, nothing sent to a student holds a key value, a verdict or a score."""

import html
import re
from fractions import Fraction

import pytest
from django.urls import reverse

from bayeslab.attempts import urls
from bayeslab.courses import editing
from bayeslab.courses.creating import add_item
from classifier.engine.instance import Instance
from classifier.models import Dataset, Question
from classifier.publishing import publish
from tests.attempts.visiting import chicago, item_in, right
from tests.courses.builders import make_assignment
from tests.engine.problems import MIXED_SETTINGS, WEATHER, asking

PROBLEM = asking("whole", WEATHER, MIXED_SETTINGS)
WORKSHEET = Instance.of(PROBLEM, WEATHER).worksheet


def everything_sent(student):
    """The text of every page of this app that a student can fetch."""
    item = student.item.pk
    pages = {
        "course": reverse("attempts:course", args=student.ids[:1]),
        **{
            name: student.at(name)
            for name in ("assignment", "clock", "start", "hand_in", "monitor", "give_time")
        },
        **{name: student.at(name, item) for name in ("question", "solution")},
        "attempt": student.at("attempt", item, 1),
    }
    assert {*pages, "draft"} == {route.name for part in urls.urlpatterns for route in part.url_patterns}
    return [student.client.get(url, follow=True).text for url in pages.values()]


def leaks(texts):
    """The steps, asked or hidden, whose value appears as a fraction or to three or more figures."""
    # The fixed examples of how to type an answer happen to be values of this table.
    markup = re.sub(r"such as (3/7 \* 2/7|0.43, 3/7)", "", html.unescape(" ".join(texts)))
    markup = re.sub(
        r'data-seconds="[^"]*"|/static/[^"]*|/courses/[^"]*|<svg.*?</svg>', "", markup, flags=re.S
    )
    markup = re.sub(r"<mfrac><mn>(\d+)</mn><mn>(\d+)</mn>", r"\1/\2", markup)
    shown = {Fraction(text) for text in re.findall(r"\b[1-9]\d*/[1-9]\d*\b", markup)}
    decimals = [
        text for text in re.findall(r"\d+\.\d+", markup) if len(text.replace(".", "").lstrip("0")) >= 3
    ]
    found = set()
    for slot, step in WORKSHEET.steps.items():
        if step.quantity.is_choice or (value := abs(Fraction(WORKSHEET.key(slot)))).denominator == 1:
            continue
        near = (abs(Fraction(text) - value) * 10 ** len(text.split(".")[1]) <= 0.5 for text in decimals)
        if value in shown or any(near):
            found.add(slot)
    return found


@pytest.mark.parametrize("settings", [{}, {"time_limit": 30}], ids=["homework", "exam"])
def test_no_response_gives_a_key_value_away(cast, visit, settings):
    dataset = Dataset.store(cast.course.bank, "Weather", WEATHER)
    question = Question.objects.create(
        bank=cast.course.bank, title="Play", dataset=dataset, problem_json=PROBLEM.to_json()
    )
    item = add_item(make_assignment(cast.course, **settings), publish(question))
    student = visit(item)
    sent = everything_sent(student)
    student.start()
    sent += [student.open().html, student.save_draft({}).text]
    sent += [student.send({"_hint": slot}) for slot in PROBLEM.asked for _ in range(3)]
    for guess in ("nonsense", "0.91", "0.02", "0.97"):
        sent.append(student.send({**dict.fromkeys(PROBLEM.asked, guess), "prediction": "yes"}))
    sent += everything_sent(student)
    student.client.post(student.at("hand_in"))
    sent += everything_sent(student)
    assert leaks(sent) == set()

    editing.release(item.assignment, "solutions", chicago(1, 9).replace(year=2020))
    assert leaks(everything_sent(student)) >= {"prior-c1", "score-c1", "posterior-c2", "evidence"}


@pytest.mark.parametrize("marks", ["at-once", "manual"])
@pytest.mark.parametrize("feedback", ["at-once", "manual"])
def test_marks_and_feedback_wait_for_their_own_release(cast, visit, marks, feedback):
    student = visit(item_in(cast.course, marks_release=marks, feedback_release=feedback))
    sent = " ".join([student.send(right(7)), student.send(right(3)), *everything_sent(student)])
    assert ("7/10" in sent, "Counts</span>" in sent) == (marks == "at-once",) * 2
    assert ("marked correct" in sent) == (feedback == "at-once")
