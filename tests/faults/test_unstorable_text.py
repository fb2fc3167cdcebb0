"""NUL and half a surrogate pair, which a database would refuse, wherever a user's text comes in."""

import re
from html import unescape

import pytest
from django.urls import reverse

from bayeslab.courses.models import Course
from bayeslab.lms import claims
from classifier.engine.refusal import Refusal
from classifier.tables import read_grid
from tests.attempts.builders import make_submission
from tests.attempts.visiting import item_in
from tests.classifier.tables.builders import xlsx
from tests.courses.builders import make_cast

pytestmark = pytest.mark.django_db


def forms_from(client, start):
    """Each kind of form that links lead to, as its address and the names of its fields."""
    waiting, seen = [start], set()
    for path in waiting:
        if (shape := re.sub(r"\d+", "0", path)) in seen or path.startswith(("/static/", "/admin/")):
            continue
        seen.add(shape)
        page = client.get(path, follow=True)
        if page.streaming or "html" not in page["Content-Type"]:
            continue
        waiting += re.findall(r'href="(/[^"?#]*)', page.text)
        for tag, body in re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', page.text, re.DOTALL):
            action = re.search(r'action="([^"]+)"', tag)
            address = unescape(action[1]) if action else page.request["PATH_INFO"]
            if address != reverse("accounts:sign_out"):
                yield address, re.findall(r'<(?:input|textarea|select)[^>]* name="([^"]+)"', body)


@pytest.mark.parametrize(("who", "fewest"), [("owner", 20), ("student", 3)])
def test_no_form_fails_on_a_nul_in_every_field(client_for, who, fewest):
    cast = make_cast()
    make_submission(item_in(cast.course, why="Why?"), cast.student, right=3, why="Because.")
    client = client_for(getattr(cast, who))
    forms = list(forms_from(client, "/"))
    assert len(forms) >= fewest
    for address, names in forms:
        assert client.post(address, dict.fromkeys(names, "1\0")).status_code < 500, address


def test_a_form_is_read_as_if_they_were_not_there(client_for, instructor):
    fields = {"title": "Sta\0tis+2AA-tics", "time_zone": "UTC"}  # In UTF-7, +2AA- is U+D800.
    part = '--B\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    body = "".join(part.format(*field) for field in fields.items()) + "--B--"
    kind = "multipart/form-data; boundary=B; charset=utf-7"
    client_for(instructor).generic("POST", reverse("courses:create"), body, kind)
    assert Course.objects.get().title == "Statistics"


def test_they_are_dropped_from_a_name_from_an_lms():
    assert claims.text("Simu\0lated\ud83d") == "Simulated"


def test_they_are_dropped_from_a_workbook():
    grid = read_grid(xlsx(Days=[["Sk\0y", "Go"], ["cl\0ear", "a\\u0000"]]), "t.xlsx")
    assert (grid.header, grid.columns) == (("Sky", "Go"), (["clear"], ["a\\u0000"]))


@pytest.mark.parametrize("escape", [r"\000", r"\ud800"])
def test_an_arff_file_that_spells_one_out_is_refused(escape):
    with pytest.raises(Refusal, match="stands for no letter"):
        read_grid(f"@relation r\n@attribute a string\n@data\n'x{escape}'\n")


def test_a_link_to_a_new_question_that_spells_one_out_is_refused(client_for):
    cast = make_cast()
    item_in(cast.course)
    query = {"kind": "naive-bayes", "settings": r'{"target": "Play\ud800"}'}
    page = client_for(cast.owner).get(reverse("authoring:new", args=[cast.course.pk]), query)
    assert page.status_code == 400
