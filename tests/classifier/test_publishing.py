"""Versions, variants and their worksheets."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from django.db import connection

from classifier.engine.refusal import Refusal
from classifier.engine.variants import fingerprint
from classifier.models import Bank, Dataset, Question, Variant
from classifier.publishing import deal, dealer_of, practice_instance, publish, variant_coded, worksheet_of
from tests.engine.problems import TENNIS, TENNIS_SETTINGS, asking

pytestmark = pytest.mark.django_db
ONE_FEATURE = {"query": [["Wind", "weak"]]}


def make_question(settings=TENNIS_SETTINGS, data=TENNIS, **changes):
    bank = Bank.objects.create()
    problem = asking("whole", data, settings, **changes)
    dataset = Dataset.store(bank, "Play", data)
    return Question.objects.create(bank=bank, title="Play", dataset=dataset, problem_json=problem.to_json())


def test_only_an_edit_makes_a_new_version():
    question = make_question()
    first = publish(question)
    assert publish(question) == publish(Question.objects.get()) == first
    question.problem_json["settings"]["smoothing"] = "2"
    second = publish(question)
    assert (first.number, second.number) == (1, 2)
    assert "smoothing" not in first.problem.settings


def test_a_bad_question_is_not_published():
    question = make_question()
    question.dataset = None
    with pytest.raises(Refusal, match="dataset"):
        publish(question)
    assert not question.versions.exists()


def test_versions_and_variants_never_change():
    version = publish(make_question())
    for record in (version, deal(version)):
        with pytest.raises(ValueError, match="never changes"):
            record.save()


def test_a_fixed_question_has_one_variant():
    version = publish(make_question())
    assert deal(version) == deal(version) == Variant.objects.get()
    assert deal(version).instance.data.rows() == TENNIS.rows()


def test_each_student_has_other_rows_and_a_code_that_finds_them():
    version = publish(make_question(variation="generated"))
    variants = [deal(version) for _ in range(20)]
    assert len({tuple(sorted(variant.instance.data.rows())) for variant in variants}) == 20
    code = variants[3].code
    assert variant_coded(version, f" {code[:3].lower()}-{code[3:]} ") == variants[3]
    assert variant_coded(version, "nothing") is None


def test_variants_are_shared_only_once_they_run_out():
    version = publish(make_question({"query": [["Humidity", "high"]], "smoothing": "0"}, variation="query"))
    variants = [deal(version) for _ in range(6)]
    assert variants[0] != variants[1] and set(variants) == set(variants[:2])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("variation", "expected"), [("", 1), ("generated", 12)])
def test_students_who_open_it_together(variation, expected):
    version = publish(make_question(variation=variation))

    def open_it(_):
        try:
            return deal(version).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(open_it, range(12)))) == Variant.objects.count() == expected


def test_a_later_version_changes_the_rules_and_not_the_data(django_assert_num_queries):
    question = make_question(ONE_FEATURE)
    first = publish(question)
    variant = deal(first)
    question.problem_json["settings"] = {"query": [["Wind", "strong"]], "smoothing": "0"}
    second = publish(question)
    with django_assert_num_queries(0):
        keys = [
            worksheet_of(variant, version).key_named("P(Wind=weak|Play=yes)") for version in (first, second)
        ]
        assert "Wind = weak" in worksheet_of(variant, second).statement[0]
    assert keys == [Fraction(7, 11), Fraction(6, 9)]
    assert worksheet_of(Variant.objects.get(), first) is worksheet_of(variant, first)


def test_an_id_given_out_again_does_not_bring_back_an_old_worksheet():
    version = publish(make_question(ONE_FEATURE))
    old, new = deal(version), deal(publish(make_question(ONE_FEATURE, TENNIS.take(range(10)))))
    new.pk = old.pk
    assert [worksheet_of(variant, version).table.size for variant in (old, new)] == [14, 10]


def test_practice_on_a_fixed_question_has_other_rows_and_stores_nothing():
    version = publish(make_question())
    graded = deal(version)
    instance = practice_instance(dealer_of(version), "prior-omitted")
    assert fingerprint(instance) != graded.fingerprint
    assert set(version.problem.asked) <= set(instance.worksheet.steps)
    assert Variant.objects.count() == 1
