import json
from fractions import Fraction
from random import Random
from urllib.parse import urlencode

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from bayeslab.attempts.models import Sheet, Submission
from bayeslab.courses.models import Assignment, Item
from classifier.engine.instance import Instance
from classifier.engine.kinds import CODES, kind_named
from classifier.engine.variants import survey
from classifier.models import Question, Variant
from classifier.publishing import deal
from tests.authoring.builders import OUTINGS, Page, at, fill
from tests.datasets.builders import make_dataset


def store(course, text=OUTINGS, name="Outings", target="Go"):
    return make_dataset(course, text, name, target=target)


@pytest.fixture
def page(cast, owner):
    settings = json.dumps({"target": "Go", "query": [["Sky", "dull"], ["Wind", "weak"]]})
    query = urlencode({"dataset": store(cast.course).pk, "settings": settings})
    return Page(owner, cast.course, "new", query=f"?{query}")


def key(question, name):
    return Instance.of(question.problem, question.data).worksheet.key_named(name)


@pytest.mark.parametrize("code", CODES)
def test_every_kind_opens_ready_to_publish_and_an_untouched_page_changes_nothing(cast, owner, code):
    store(cast.course)
    page = Page(owner, cast.course, "new", query=f"?kind={code}")
    for view in ("try", "solution", "weights", "steps"):
        assert "notice danger" not in page.send(_view=view).html
    assert page.publish().response.status_code == 302
    question = Question.objects.get()
    if not kind_named(code).uses_dataset:
        assert question.problem.settings == kind_named(code).complete({})
        assert survey(question.problem, question.scheme, None).cautions == ()
    assert Assignment.objects.get().published
    assert Page(owner, cast.course, "edit", question.pk).publish().response.status_code == 302
    assert (question.versions.count(), Item.objects.count()) == (1, 1)


def test_the_lab_can_fill_it_in_and_a_setting_changes_the_key(page):
    page.send(_set_smoothing="2", _leave="save")
    # Two of the five "yes" rows are dull, and Sky has two values.
    assert key(Question.objects.get(), "P(Sky=dull|Go=yes)") == Fraction(2 + 2, 5 + 4)
    assert not Item.objects.exists()


@pytest.mark.parametrize("said", ["{", "[1]", '{"query": 3}', '{"colour": "red"}', '{"prior": "mine"}'])
def test_a_bad_link_is_refused(cast, page, said):
    url = at(cast.course, "new")
    assert page.client.get(url, {"kind": "naive-bayes", "settings": said}).status_code == 400


def test_presets_clicks_and_weights(page):
    page.send(_preset="posterior").send({"_role-prior-c1": "give", "_role-posterior-c2": "hide"})
    page.send(_view="weights").send({"_weight-prediction": "1/2"}, _view="solution")
    page.send(_follow_through="75%", _figures="3", _why="Why?", _leave="save")
    question = Question.objects.get()
    assert (question.problem.asked, question.problem.given) == (("posterior-c1", "prediction"), ("prior-c1",))
    scheme = question.scheme
    assert (scheme.weights, scheme.figures) == ({"prediction": Fraction(1, 2)}, 3)
    assert (scheme.follow_through, question.why) == (Fraction(3, 4), "Why?")


def test_tables_only_asks_the_priors_and_likelihoods_and_nothing_after_them(page):
    page.send(_preset="tables").send(_leave="save")
    question = Question.objects.get()
    steps = Instance.of(question.problem, question.data).worksheet.steps
    asked = {steps[slot].name for slot in question.problem.asked}
    assert {"P(Go=yes)", "P(Sky=dull|Go=yes)", "P(Wind=weak|Go=no)"} <= asked
    assert {name.partition("(")[0] for name in asked} <= {"count", "P"}


def test_the_steps_of_an_added_feature_follow_the_preset(page):
    page.send({"_set_query-value": ["dull", "weak", "20"]}).send(_leave="save")
    question = Question.objects.get()
    steps = Instance.of(question.problem, question.data).worksheet.steps
    assert "density(Heat|Go=no)" in [steps[slot].name for slot in question.problem.asked]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"_set_smoothing": "-7"}, "Smoothing: Smoothing cannot be negative"),
        ({"_hint_cost": "50"}, "Cost of each hint: Give a share"),
        ({"_title": ""}, "Title: This field is required"),
        ({"_set_query-value": ["foggy", "weak", ""]}, "Case to classify: "),
        ({"_weight-prediction": "lots"}, "prediction: A weight"),
    ],
)
def test_a_bad_value_is_named_and_kept(page, change, message):
    page.publish(_prompt="Mine", **change)
    assert message in page.html and page.values["_prompt"] == ["Mine"]
    ((name, typed),) = change.items()
    assert page.values[name] == (typed if isinstance(typed, list) else [typed])
    assert not Question.objects.exists()


def test_with_nothing_asked_the_steps_stay_on_show(page):
    page.publish(**{name: "hide" for name in page.values if name.startswith("_role-")})
    assert "No step is asked" in page.html and "_role-prediction" in page.values


def test_a_warning_is_shown_before_it_can_be_published(cast, owner):
    dataset = store(cast.course, "Sky,Go\nclear,yes\nclear,no\ndull,yes\ngrey,no")
    query = urlencode({"dataset": dataset.pk, "settings": '{"query": [["Sky", "dull"]]}'})
    page = Page(owner, cast.course, "new", query=f"?{query}")
    assert "classes tie, so" not in page.html
    page.publish(**{"_set_query-value": "clear"})
    assert "classes tie, so" in page.html and not Item.objects.exists()
    assert page.publish().response.status_code == 302


def test_another_dataset_brings_its_own_columns(cast, page):
    pets = store(cast.course, "Pet,Size\ncat,small\ndog,big\ndog,small", "Pets", "Pet")
    page.send(_dataset=pets.pk, _set_smoothing="3").send(_leave="save")
    settings = Question.objects.get().problem.settings
    assert (settings["target"], settings["query"][0][0], settings["smoothing"]) == ("Pet", "Size", "3")


def test_a_long_wide_table_opens_as_a_sample_of_a_few_features(cast, owner):
    header = ",".join(f"x{n}" for n in range(40))
    rows = [
        ",".join("ab"[(row * n) % 7 % 2] for n in range(1, 41)) + f",{'yn'[row % 3 % 2]}" for row in range(90)
    ]
    dataset = store(cast.course, "\n".join([f"{header},Go", *rows]))
    page = Page(owner, cast.course, "new", query=f"?dataset={dataset.pk}")
    page.values["_set_query-column"][-1], page.values["_set_query-value"][-1] = "x39", "a"
    page.send(_leave="save")
    problem = Question.objects.get().problem
    assert problem.variation == "sample"
    assert [column for column, _ in problem.settings["query"]] == ["x0", "x1", "x2", "x3", "x39"]


def test_everyone_is_dealt_the_same_short_sample_of_a_long_table_without_a_warning(cast, owner):
    random, rows = Random(1), []
    for go in random.choices(["yes", "no"], [3, 2], k=300):
        sky = random.choices(["clear", "dull", "wet"], [3, 2, 1] if go == "yes" else [1, 2, 2])[0]
        rows.append(f"{sky},{random.gauss(20 if go == 'yes' else 15, 4):.1f},{go}")
    dataset = store(cast.course, "\n".join(["Sky,Heat,Go", *rows]))
    page = Page(owner, cast.course, "new", query=f"?dataset={dataset.pk}")
    assert "Before you publish" not in page.html and "Sample variant" not in page.html
    page.publish()
    version = Item.objects.get().version
    variant = deal(version)
    assert deal(version) == variant
    table = variant.instance.data
    assert table.size == 14 and {",".join(row) for row in table.rows()} <= set(rows)


def test_a_question_on_long_texts_opens_with_a_case_of_a_few_common_words(cast, owner):
    rows = [f"Win a{n} a b{n} free c{n} prize d{n},{'yn'[n % 3 % 2]}" for n in range(45)]
    dataset = store(cast.course, "\n".join(["Body,Go", *rows]))
    Page(owner, cast.course, "new", query=f"?dataset={dataset.pk}").publish()
    assert Item.objects.get().version.problem.settings["query"] == [["Body", "Win a free prize"]]


def test_the_whole_of_a_long_table_is_given_to_students_as_its_counts(cast, owner, client_for):
    rows = "clear,yes\n" * 131 + "dull,yes\n" * 47 + "clear,no\n" * 29 + "dull,no\n" * 83
    page = Page(owner, cast.course, "new", query=f"?dataset={store(cast.course, 'Sky,Go\n' + rows).pk}")
    page.send(_variation="").publish()
    item = Item.objects.get()
    address = reverse("attempts:question", args=[cast.course.pk, item.assignment_id, item.pk])
    shown = strip_tags(client_for(cast.student).get(address).text.replace("<", " <")).split()
    assert "clear 131 29 dull 47 83" in " ".join(shown)
    assert shown.count("clear") + shown.count("dull") < 10


def test_a_table_of_numbers_grows_and_is_saved_without_its_empty_cells(cast, owner):
    page = Page(owner, cast.course, "new", query="?kind=mean-variance")
    name = next(name for name in page.values if name.endswith("-0"))[:-2]
    page.send(_resize=f"{name}:add-row").send(_resize=f"{name}:add-column")
    assert page.values[f"{name}-5"] == ["", "", ""]
    page.send({f"{name}-4": ["4", "1/8", ""], f"{name}-5": ["9", "1/8", ""]}, _leave="save")
    assert Question.objects.get().problem.settings[name[5:]][-2:] == [["4", "1/8"], ["9", "1/8"]]


def test_samples_differ_and_are_not_stored(cast, owner):
    page = Page(owner, cast.course, "new", query="?kind=mean-variance")
    page.send(_variation=next(iter(kind_named("mean-variance").variations)))
    shown = [page.send(_sample=n).html.partition("sheet-body")[2] for n in (1, 2, 1)]
    assert shown[0] == shown[2] != shown[1] and not Variant.objects.exists()


def test_trying_it_marks_for_real_and_leaves_nothing(page):
    page.send(_view="try").send({"prior-c1": "5/8", "prior-c2": "0.9"}, _mark="1")
    assert (page.html.count("marked correct"), page.html.count("marked wrong")) == (1, 1)
    assert "sheet-note hinted" in page.send(_hint="prior-c2").html and page.values["prior-c1"] == ["5/8"]
    assert not any(model.objects.exists() for model in (Question, Variant, Sheet, Submission))


def test_text_stays_text(cast, owner):
    odd = ["<script>", "$x$", "a|b=c", "=1+1"]
    rows = [",".join(odd[(row + n * (row // 4)) % 4] for n in range(4)) for row in range(9)]
    dataset = store(cast.course, "\n".join([",".join(odd), *rows]), "<script>", "=1+1")
    page = Page(owner, cast.course, "new", query=f"?dataset={dataset.pk}")
    for view in ("steps", "try", "solution", "weights"):
        html = page.send(_view=view, _title="<script>", _prompt=" ".join(odd), _why="<script>").html
        assert "<script>" not in html and "&lt;script&gt;" in html and "notice danger" not in html
    page.publish()
    question = Question.objects.get()
    assert [column for column, _ in question.problem.settings["query"]] == odd[:3]
    papers = owner.post(at(cast.course, "question_paper", question.pk), {"count": 1})
    for url in (at(cast.course, "bank"), papers.url, papers.url + "?keys"):
        html = owner.get(url).content.decode()
        assert "<script>" not in html and "&lt;script&gt;" in html


@pytest.mark.parametrize("begun", [False, True])
def test_editing_a_published_question_makes_a_version_and_spares_begun_work(cast, owner, begun):
    question = fill(cast.course).questions["outings"]
    item = Item.objects.get(version__question=question)
    if begun:
        Sheet.objects.create(item=item, enrolment=cast.enrolment(cast.student), variant=deal(item.version))
    page = Page(owner, cast.course, "edit", question.pk)
    assert ("Students have begun it" if begun else "Nobody has begun it") in page.html
    page.send(_title="New").publish()
    item.refresh_from_db()
    assert (question.versions.count(), item.version.title) == (2, "Outings" if begun else "New")
    assert not Assignment.objects.get().published


def test_a_save_from_another_tab_is_not_replaced_in_silence(cast, owner):
    question = fill(cast.course).questions["outings"]
    first, second = (Page(owner, cast.course, "edit", question.pk) for _ in range(2))
    first.send(_title="First", _leave="save")
    assert "saved elsewhere" in second.send(_title="Second", _leave="save").html
    assert Question.objects.get(pk=question.pk).title == "First"
    second.send(_leave="save")
    assert Question.objects.get(pk=question.pk).title == "Second"


def test_nothing_of_another_course_can_be_chosen(cast, page):
    theirs = fill(cast.other_course)
    assert "no longer exists" in page.publish(_destination=theirs.assignments["week-1"].pk).html
    assert "Dataset: Select a valid" in page.send(_dataset=theirs.datasets["outings"].pk, _leave="save").html
    assert not cast.course.bank.questions.exists()


def test_warnings_about_variants_come_after_the_preview(page):
    sent = page.values | {"_variation": "query"}
    preview = page.client.post(page.url, sent, headers={"HX-Request": "true"}).content.decode()
    assert preview.startswith('<section id="preview"') and "_warnings" in preview and "_warned" not in preview
    assert 'value="few-variants"' in page.client.post(page.url, sent | {"_warnings": ""}).content.decode()
