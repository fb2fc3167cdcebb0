"""A small question whose key is worked out here by hand, and a student who visits it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from django.urls import reverse

from bayeslab.courses.creating import add_item
from classifier.publishing import publish
from tests.courses.builders import make_assignment, make_question

HTMX = {"HX-Request": "true"}
# Of the 14 days, 5 are "no" and 9 "yes". The query is sunny, cool, high, strong; each cell gains 1.
KEY = {
    "prior-c1": "5/14",
    "prior-c2": "9/14",
    "p-f1-q-c1": "4/8",
    "p-f1-q-c2": "3/12",
    "p-f2-q-c1": "2/8",
    "p-f2-q-c2": "4/12",
    "p-f3-q-c1": "5/7",
    "p-f3-q-c2": "4/11",
    "p-f4-q-c1": "4/7",
    "p-f4-q-c2": "4/11",
}


def chicago(day, hour, minute=0, second=0):
    return datetime(2031, 3, day, hour, minute, second, tzinfo=ZoneInfo("America/Chicago"))


def item_in(course, asked=None, scheme=None, why="", variation="", **settings):
    """An item worth 10 points, in an assignment of its own."""
    question = make_question(course, asked=tuple(asked or KEY), variation=variation)
    question.scheme_json, question.why = scheme or {}, why
    question.save()
    return add_item(make_assignment(course, **settings), publish(question))


def right(count):
    """That many right answers, with the rest left blank."""
    return dict(list(KEY.items())[:count])


class Visitor:
    def __init__(self, client, item):
        self.client, self.item = client, item
        self.ids = [item.assignment.course_id, item.assignment_id]
        self.url = reverse("attempts:question", args=[*self.ids, item.pk])
        self.html = ""

    def at(self, name, *args):
        return reverse(f"attempts:{name}", args=[*self.ids, *args])

    def open(self):
        self.html = self.client.get(self.url, follow=True).text
        return self

    def hidden(self):
        return dict(re.findall(r'type="hidden" name="(_\w+)" value="([^"]*)"', self.html))

    def send(self, fields):
        """Post the form as it was last drawn, through htmx."""
        self.html or self.open()
        self.response = self.client.post(self.url, {**self.hidden(), **fields}, headers=HTMX)
        assert self.response.status_code == 200
        self.html = self.response.text
        return self.html

    def save_draft(self, changes):
        self.html or self.open()
        return self.client.post(re.search(r'data-draft="([^"]+)"', self.html)[1], changes, headers=HTMX)

    def start(self, code=""):
        return self.client.post(self.at("start"), {"room_code": code})
