"""Content to import, and the question page as a browser without JavaScript would send it."""

from html.parser import HTMLParser

from django.urls import reverse

from bayeslab.authoring.importing import import_content

OUTINGS = """Sky,Wind,Heat,Go
clear,weak,21,yes
clear,weak,24,yes
dull,weak,19,yes
clear,strong,23,yes
dull,weak,18,yes
dull,strong,11,no
clear,strong,15,no
dull,strong,10,no
"""
QUESTION = r"""
title = "Outings"
kind = "naive-bayes"
dataset = "outings"
prompt = '''Find $P(\text{Go} \mid x)$.

<script> $x$ a|b=c =1+1'''
why = "Why smooth?"
give = ["prior"]

[settings]
query = { Sky = "dull", Wind = "weak" }
smoothing = 0.5

[marking]
imprecise = "1/3"
weights = { prediction = 2 }
"""
FILES = {
    "datasets/outings.toml": b'target = "Go"\ncolumns = { Heat = "numeric" }',
    "datasets/outings.csv": OUTINGS.encode(),
    "questions/outings.toml": QUESTION.encode(),
    "questions/coins.toml": b'title = "Coins"\nkind = "coin-tosses"',
    "assignments/week-1.toml": b"""title = "Week 1"
published = true
due_at = 2027-03-14 23:59:00
max_attempts = "unlimited"
questions = ["outings", { question = "coins", points = 2.5 }]""",
}


def at(course, name, *ids):
    return reverse(f"authoring:{name}", args=[course.pk, *ids])


def fill(course, **options):
    return import_content(course, FILES, **options)


class Page(HTMLParser):
    """The values of the question form, and the page's text."""

    def __init__(self, client, course, name, *ids, query=""):
        super().__init__()
        self.client, self.url = client, at(course, name, *ids) + query
        self.show(client.get(self.url))

    def show(self, response):
        self.response, self.html = response, response.content.decode()
        self.values, self.open = {}, None
        self.feed(self.html)
        return self

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        ticked = said.get("type") not in ("radio", "checkbox") or "checked" in said
        if tag == "input" and "name" in said and ticked:
            usual = "on" if said.get("type") == "checkbox" else ""
            self.values.setdefault(said["name"], []).append(said.get("value", usual))
        elif tag in ("select", "textarea") and "name" in said:
            self.open = tag, self.values.setdefault(said["name"], [])
            self.open[1].append("" if tag == "textarea" else None)
        elif tag == "option" and (self.open[1][-1] is None or "selected" in said):
            self.open[1][-1] = said["value"]

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.open[1][-1] += "\r\n".join(text.removeprefix("\n").splitlines())

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def send(self, changes=None, **more):
        return self.show(self.client.post(self.url, self.values | (changes or {}) | more))

    def publish(self, **more):
        return self.send(_leave="publish", **more)
