"""A visitor to the lab, who works its form as a browser would."""

import re
from html import unescape

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from tests.classifier.sheets.builders import Page
from tests.engine.problems import TENNIS_SETTINGS

CASE = {f"q.{name}": value for name, value in TENNIS_SETTINGS["query"]}


def bench(course, **state):
    return f"{reverse('lab:bench', args=[course.pk])}?{urlencode(state, doseq=True)}"


def state_of(link):
    return QueryDict(link.partition("?")[2]).dict()


def change(client, link, changes, **options):
    return client.post(link.partition("?")[0], state_of(link) | changes, **options)


def paste(client, course, text):
    return client.post(reverse("lab:index", args=[course.pk]), {"text": text})


def panel(response):
    """The words of the open view."""
    html = response.text.partition('id="lab-panel"')[2].partition(">")[2]
    return Page(html.partition('id="lab-')[0].rpartition("<")[0]).text


def posterior(response):
    verdict = response.text.partition('id="lab-verdict"')[2].partition("</ul>")[0]
    return [unescape(text) for text in re.findall(r"<strong>(.*?)</strong>", verdict)]
