import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bayeslab.datasets.overview import overview
from classifier.models import Dataset, Question
from classifier.tables import read_grid
from classifier.tables.frequencies import build_tally
from tests.datasets.builders import make_dataset


@pytest.fixture
def dataset(cast):
    return make_dataset(cast.course, target="Go")


def test_only_the_courses_instructors_may_enter(cast, client_for, url, dataset):
    pages = [url(name) for name in ("list", "upload", "paste", "type", "counts")] + [url("preview", 1)]
    pages += [url(name, dataset.pk) for name in ("detail", "edit", "share", "delete")]
    for user, status in ((cast.student, 403), (cast.assistant, 403), (cast.outsider, 404)):
        client = client_for(user)
        assert {client.post(page).status_code for page in [*pages, url("download", dataset.pk, "csv")]} == {
            status
        }


def test_another_courses_dataset_is_not_found(cast, owner, url):
    assert owner.get(url("detail", make_dataset(cast.other_course).pk)).status_code == 404


def test_the_list_makes_the_same_queries_at_any_length_and_loads_no_content(cast, owner, url, dataset):
    with CaptureQueriesContext(connection) as one:
        owner.get(url("list"))
    first = [query["sql"] for query in one]
    for number in range(5):
        make_dataset(cast.course, name=f"Copy {number}")
    with CaptureQueriesContext(connection) as six:
        assert "Copy 4" in owner.get(url("list")).text
    assert len(six) == len(first)
    assert not any("packed" in query for query in first)


def test_the_page_shows_class_balance_and_leads_to_a_question(cast, owner, url, dataset):
    page = owner.get(url("detail", dataset.pk)).text
    for fact in ("Class balance: Go", "4 rows", "57.1%", "3 rows", "42.9%", "1 missing"):
        assert fact in page
    assert f"{reverse('authoring:new', args=[cast.course.pk])}?dataset={dataset.pk}" in page
    assert "no class: 1 row" in owner.get(url("detail", dataset.pk), {"target": "Sky"}).text


def test_each_feature_is_counted_by_class(dataset):
    sky, warmth = overview(dataset.data, "Go", ["Sky", "Warmth"]).features
    assert sky.bars == [("clear", [3, 1]), ("grey", [1, 1])]
    ranges = {
        "5 to <10": [0, 1],
        "10 to <15": [0, 2],
        "15 to <20": [1, 0],
        "20 to <25": [1, 0],
        "25 to <30": [1, 0],
    }
    assert dict(warmth.bars) == ranges


@pytest.mark.parametrize(
    "cells", ["12.5 12.5", "-1e99 1e99", "1e-30 3e-30", "0.3 0.30000000000000004", "1e99 1e99"]
)
def test_ranges_hold_every_number(cast, cells):
    data = make_dataset(cast.course, "x,y\n" + "".join(f"{cell},p\n" for cell in cells.split())).data
    assert sum(count for _, (count,) in overview(data, "y", ["x"]).features[0].bars) == 2


def test_a_table_with_no_categorical_column_still_has_a_page(cast, owner, url):
    dataset = make_dataset(cast.course, "a,b\n1.5,20\n2.5,30\n")
    assert "no categorical column" in owner.get(url("detail", dataset.pk)).text


def test_users_text_stays_text(cast, owner, url):
    text = "<script>,$x$,a|b=c\n" + "<img src=x>,=1+1,<b>\n<i>,=1+1,</script>\n" * 2
    dataset = make_dataset(cast.course, text, name="<u>")
    page = owner.get(url("detail", dataset.pk)).text + owner.get(url("list")).text
    assert [tag for tag in ("<script>", "<img src=x>", "<b>", "<i>", "<u>") if tag in page] == []
    assert "<img src=x>,'=1+1,<b>" in owner.get(url("download", dataset.pk, "csv")).text


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_downloading(owner, url, dataset, format):
    response = owner.get(url("download", dataset.pk, format))
    assert response["Content-Disposition"] == f'attachment; filename="outings.{format}"'
    assert read_grid(response.content).rows[3:5] == [("grey", "", "yes"), ("clear", "9.5", "no")]


def test_counts_have_a_page_and_a_download(cast, owner, url):
    tally = build_tally("Decision", ["approve", "reject"], ["", ""], [["Job", "true", "4", "1"]])
    dataset = Dataset.store(cast.course.bank, "Loans", tally)
    assert "80%" in owner.get(url("detail", dataset.pk)).text
    assert "Job,true,4,1" in owner.get(url("download", dataset.pk, "csv")).text


def test_sharing_and_editing(owner, url, dataset):
    owner.post(url("share", dataset.pk), {"shared": "yes"})
    assert owner.post(url("edit", dataset.pk), {"name": "", "target": "Sky"}).status_code == 422
    owner.post(url("edit", dataset.pk), {"name": "Walks", "target": "Sky", "description": "Made up"})
    assert list(Dataset.objects.values_list("name", "target", "shared")) == [("Walks", "Sky", True)]
    owner.post(url("share", dataset.pk), {"shared": "no"})
    assert not Dataset.objects.get().shared


def test_a_dataset_is_deleted_only_while_no_question_uses_it(cast, owner, url, dataset):
    question = Question.objects.create(bank=cast.course.bank, title="Q", dataset=dataset, problem_json={})
    assert "7 rows will be lost" in owner.get(url("delete", dataset.pk)).text
    assert "not deleted" in owner.post(url("delete", dataset.pk), follow=True).text
    question.delete()
    owner.post(url("delete", dataset.pk))
    assert not Dataset.objects.exists()
