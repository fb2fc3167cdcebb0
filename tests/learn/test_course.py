"""The built-in course's content."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from bayeslab.learn import library
from bayeslab.learn.figures import check_figure, figure_of, parse
from classifier import prose
from classifier.engine.variants import fingerprint, survey

LESSONS = pytest.mark.parametrize("lesson", library.lessons(), ids=str)
QUESTIONS = library.documents("questions")


def states(lesson):
    figure = figure_of(lesson.figure)
    return [figure.at(stops) for stops in product(*(range(len(c.values)) for c in figure.controls))]


def test_each_unit_has_a_lesson_an_assignment_and_practice():
    assignments = library.documents("assignments")
    assert list(assignments) == list(library.documents("lessons"))
    assert sum(len(file.values["questions"]) for file in assignments.values()) >= 40
    assert all(topic.exercises for topic in library.topics())


def test_the_units_follow_the_syllabus():
    topics = "probability PMF variance Gaussian Joint sum theorem full Independence Naïve smoothing Numeric"
    for word, lesson in zip(f"{topics} Terms Text Base Judging".split(), library.lessons(), strict=True):
        assert word in lesson.title


@pytest.mark.parametrize("unit", library.documents("assignments"))
def test_a_units_fixed_examples_come_before_its_varied_exercises(unit):
    keys = library.documents("assignments")[unit].values["questions"]
    varied = ["vary" in QUESTIONS[key].values for key in keys]
    assert varied == sorted(varied) and varied[-1]


@pytest.mark.parametrize("key", [key for key, file in QUESTIONS.items() if "vary" in file.values])
def test_a_varied_exercise_is_sound_and_has_variants_for_a_large_class(key):
    exercise = library.exercise(key)
    found = survey(exercise.problem, exercise.scheme, exercise.dealer().dataset)
    assert {caution.code for caution in found.cautions} <= {"few-variants"}
    assert found.distinct is None or found.distinct > 250


@pytest.mark.parametrize(
    ("key", "step", "value"),
    [
        ("three-tosses-of-a-fair-coin", "P(heads=2)", Fraction(3, 8)),
        ("three-tosses-of-a-biased-coin", "P(heads=1)", Fraction(54, 125)),
        ("the-larger-of-two-four-sided-dice", "P(X=4)", Fraction(7, 16)),
        ("the-larger-of-two-four-sided-dice", "P(X=3|first=3)", Fraction(3, 4)),
        ("one-four-sided-die", "sd(X)", 1.118),
        ("a-gaussian-with-mean-15", "density(X=20)", 0.04416),
        ("a-gaussian-with-mean-15", "P(8≤X≤22)", 0.6827),
        ("eighteen-cases-in-a-joint-table", "P(X=T|Y=A)", Fraction(4, 7)),
        ("windy-days", "P(day3=windy)", 0.435),
        ("seven-by-seven", "P(R|B)", Fraction(6, 18)),
        ("tennis-on-a-windy-day", "posterior(Tennis=yes)", Fraction(1, 3)),
        ("toothache-alone", "posterior(Cavity=yes)", Fraction(3, 5)),
        ("toothache-and-a-catch", "posterior(Cavity=yes)", Fraction(27, 31)),
        ("will-they-play-tennis", "score(Tennis=no)", Fraction(1, 6)),
        ("tennis-smoothed", "posterior(Tennis=yes)", Fraction(3, 11)),
        ("approve-the-loan", "score(Loan=reject)", Fraction(2, 125)),
        ("the-loan-smoothed", "score(Loan=approve)", Fraction(20, 784)),
        ("the-loan-smoothed", "score(Loan=reject)", Fraction(18, 784)),
        ("tennis-at-20-degrees", "posterior(Tennis=yes)", 0.2341),
    ],
)
def test_the_fixed_examples_give_the_published_figures(key, step, value):
    worksheet = library.exercise(key).dealer().own.worksheet
    assert float(worksheet.key_named(step)) == pytest.approx(float(value), rel=2e-4)


@pytest.mark.parametrize(("letter", "r", "y"), [("a", 12, 9), ("b", 12, 11), ("c", 13, 9), ("d", 13, 11)])
def test_the_four_grids_have_their_counts(letter, r, y):
    grid = library.exercise(f"six-by-six-grid-{letter}").problem.settings["grid"]
    cells = [cell for row in grid for cell in row]
    events = ("R", "B", "RB", "Y", "RY", "BY", "RBY")
    assert [sum(set(event) <= set(cell) for cell in cells) for event in events] == [r, r, 4, y, 3, 3, 1]


@LESSONS
def test_a_lesson_is_typeset_and_its_figure_never_shows_an_exercise(lesson):
    html = prose.render(lesson.text)
    assert "<math" in html
    assert not any(sign in html for sign in ("$", "<code>", "\\"))
    check_figure(parse(lesson.figure))
    kind = figure_of(lesson.figure).kind.code
    dealers = [
        library.exercise(key).dealer() for key, file in QUESTIONS.items() if file.values["kind"] == kind
    ]
    graded = {fingerprint(dealer.own) for dealer in dealers}
    for dealer in dealers:
        if dealer.problem.variation and not dealer.dataset:
            graded.update(map(fingerprint, dealer.offered(Random(0))))
    assert graded.isdisjoint(map(fingerprint, states(lesson)))


@LESSONS
def test_a_lessons_figure_can_be_played_with(lesson):
    sheets = (state.worksheet for state in states(lesson))
    assert len({tuple(map(sheet.key, sheet.steps)) for sheet in sheets}) > 1


def test_no_choice_question_is_both_graded_and_practised():
    graded = {key for file in library.documents("assignments").values() for key in file.values["questions"]}
    practised = [exercise for topic in library.topics() for exercise in topic.exercises]
    assert graded.isdisjoint(each.key for each in practised if each.problem.kind_code == "choice")
