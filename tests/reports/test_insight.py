from fractions import Fraction
from random import Random
from statistics import correlation, fmean

import pytest

from bayeslab.attempts.models import Override, Sheet
from bayeslab.attempts.overriding import override_step, set_voided
from bayeslab.attempts.submitting import open_sheet, record
from bayeslab.jobs.worker import run_pending
from bayeslab.reports.insight import insight
from bayeslab.reports.matches import find_matches
from bayeslab.reports.statistics import distribution
from classifier import publishing
from tests.attempts.builders import make_submission, right_answers, sheet_for
from tests.courses.builders import make_assignment, make_item
from tests.reports.builders import add_student, least_like, link
from tests.review.builders import ASKED, JOINT, SUNNY_YES, YES, make_short_item, submit


@pytest.fixture
def item(cast):
    return make_short_item(make_assignment(cast.course))


def test_a_band_holds_its_lower_edge():
    scores = distribution([Fraction(0), Fraction(3, 10), Fraction(299, 1000), Fraction(9, 10), Fraction(1)])
    assert scores.bands == [1, 0, 1, 1, 0, 0, 0, 0, 0, 2]
    assert (scores.mean, scores.median) == pytest.approx((49.98, 30))
    assert distribution([Fraction(0), Fraction(1, 2), Fraction(1)]).sd == 50


def test_difficulty_and_discrimination_agree_with_working_by_hand(
    cast, item, owner, django_assert_max_num_queries
):
    """Steps are right or blank by design, so their credits are known without the marker."""
    random, heavy = Random(1), make_short_item(item.assignment, "Heavy")
    heavy.points = 30
    heavy.save()
    sheets = []
    for number in range(16):
        user, skill, credits = add_student(cast.course, number).user, random.random(), {}
        for each in (item, heavy)[: 2 if number % 4 else 1]:
            credits |= {(each, slot): random.random() < skill for slot in ASKED}
            submit(each, user, {slot: "" for slot in ASKED if not credits[each, slot]})
        sheets.append(credits)

    def rest(sheet, step):
        others = [each for each in sheet if each != step]
        return fmean([sheet[each] for each in others], [float(each[0].points) for each in others])

    steps = {(q.item, step.slot): step for q in insight(item.assignment).questions for step in q.steps}
    assert len(steps) == 8
    for key, step in steps.items():
        theirs = [sheet for sheet in sheets if key in sheet]
        credits = [sheet[key] for sheet in theirs]
        assert step.difficulty == pytest.approx(fmean(credits))
        assert step.discrimination == pytest.approx(
            correlation(credits, [rest(each, key) for each in theirs])
        )
    with django_assert_max_num_queries(10):
        assert "P(Play=yes)" in owner.get(link("insight", cast.course, item.assignment)).text


def test_mistakes_name_their_students_and_survive_a_better_attempt(cast, item, owner):
    first = submit(item, cast.student, JOINT)
    submit(item, cast.student)
    found = insight(item.assignment)
    [(code, [(student, submission)])] = found.mistakes
    assert (code, student.username, submission) == ("joint-for-conditional", "student", first.pk)
    assert [each.username for each in found.by_status["not-started"]] == ["other-student"]
    assert found.scores.bands == [0] * 9 + [1]
    assert {step.discrimination for step in found.questions[0].steps} == {None}
    assert insight(item.assignment, counted=True).mistakes == []
    page = owner.get(link("insight", cast.course, item.assignment)).text
    assert f"slot={SUNNY_YES}&amp;mistake=joint-for-conditional" in page and "Not started (1)" in page


def test_staff_marks_count_in_the_figures(cast, item):
    users = [add_student(cast.course, number).user for number in range(5)]
    pardoned, halved, withdrawn, _ = (submit(item, user, JOINT) for user in users[:4])
    right = submit(item, users[4])
    override_step([pardoned, withdrawn], SUNNY_YES, Fraction(1), "Fair", cast.owner)
    override_step([withdrawn], SUNNY_YES, None, "", cast.owner)
    # Given for the same answer in a second attempt, so it covers the first too.
    override_step(
        [submit(item, users[1], {**JOINT, YES: "0.643"})], SUNNY_YES, Fraction(1, 2), "Near", cast.owner
    )
    override_step([right], YES, Fraction(0), "Copied", cast.owner)

    found = insight(item.assignment)
    steps = {step.slot: step for step in found.questions[0].steps}
    assert (steps[SUNNY_YES].difficulty, steps[YES].difficulty) == (0.5, 0.8)
    assert steps[SUNNY_YES].discrimination == pytest.approx(correlation([1, 0.5, 0, 0, 1], [3, 3, 3, 3, 2]))
    assert (steps[SUNNY_YES].verdicts["wrong"], steps[YES].verdicts["wrong"]) == (3, 1)
    [(_, made_by)] = found.mistakes
    assert [each.username for each, _ in made_by] == ["s1", "s2", "s3"] and made_by[0][1] == halved.pk


def test_other_sections_and_voided_questions_are_left_out(cast, item, owner):
    submit(item, cast.student, JOINT)
    submit(item, add_student(cast.course, 1, section="A").user)
    assert insight(item.assignment, "A").submitters == 1 and not insight(item.assignment, "A").mistakes
    set_voided(item, True, cast.owner, "Faulty")
    assert "Nothing has been submitted" in owner.get(link("insight", cast.course, item.assignment)).text


@pytest.fixture
def sheets(cast):
    """Twelve students, each with a generated table."""
    item = make_item(make_assignment(cast.course), variation="generated")
    return [open_sheet(item, add_student(cast.course, number)) for number in range(12)]


def rounded(answers):
    return {slot: f"{float(Fraction(text)):.3g}" if "/" in text else text for slot, text in answers.items()}


def test_a_copied_sheet_is_shown_beside_both_keys(cast, sheets, owner):
    copier, careless, *honest = sheets
    source = least_like(copier, honest)
    honest.remove(source)
    copied = record(copier, rounded(right_answers(source)))
    record(careless, dict.fromkeys(right_answers(careless), "0.5"))
    for sheet in honest:
        record(sheet, rounded(right_answers(sheet)))
    [match] = find_matches(source.item)
    assert (match.submission, match.holders) == (copied.pk, [source.enrolment_id])
    assert len(match.slots) == match.numbers

    address = link("matches", cast.course, source.item.assignment)
    assert "Compare now" in owner.get(address).text
    owner.post(address)
    run_pending()
    page = owner.get(address).text
    assert "Simulated student 00: Play, attempt 1" in page and f"The key for {source.enrolment.user}" in page
    assert "evidence, not a verdict" in page and not Override.objects.exists()


def test_answers_to_ones_own_earlier_numbers_are_no_match(sheets):
    sheet = sheets[0]
    earlier = right_answers(sheet)
    record(sheet, earlier)
    Sheet.objects.filter(pk=sheet.pk).update(variant=publishing.deal(sheet.item.version))
    assert record(sheet_for(sheet.item, sheet.enrolment), earlier).markings.get().score < 1
    assert find_matches(sheet.item) == []


def test_shared_numbers_match_nobody(cast, item):
    for user in (cast.student, cast.other_student):
        make_submission(item, user, dict.fromkeys(ASKED, "0.987"))
    assert find_matches(item) == []
