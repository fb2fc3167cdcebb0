"""The same student at the same instant, on two servers that share one database."""

from contextlib import ExitStack
from datetime import timedelta
from functools import partial

import pytest
from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import Grade, Sheet, Source, Submission
from bayeslab.courses.models import Sitting
from tests.attempts.visiting import right
from tests.faults.hall import Hall
from tests.sites import wait_for
from tests.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def two_servers(tmp_path, transactional_db):
    with ExitStack() as stack:

        def start(**options):
            hall = Hall(tmp_path, 10, BAYESLAB_WORKERS="1", **options)
            return hall, [stack.enter_context(hall.site.serving()) for _ in range(2)]

        yield start


def on_each(servers, action, *arguments):
    replies = at_once([partial(action, server, *arguments) for server in servers])
    assert all(reply.ok for reply in replies), [server.log.read_text() for server in servers]
    return replies


def exam_page(hall, name):
    return reverse(f"attempts:{name}", args=[hall.course.pk, hall.exam.pk])


def test_starting_on_both_makes_one_clock_and_one_set_of_numbers(two_servers):
    hall, servers = two_servers(started=False, variation="generated")
    for student in hall.students:
        pages = on_each(servers * 2, student.post, {}, exam_page(hall, "start"), {})
        variant = Sheet.objects.get(enrolment=student.enrolment).variant_id
        assert all(f'name="_variant" value="{variant}"' in page.text for page in pages)
    assert Sitting.objects.count() == Grade.objects.count() == len(hall.students)


def test_a_double_click_or_a_second_tab_spends_one_attempt(two_servers):
    hall, servers = two_servers()
    for student in hall.students:
        student.open(servers[0])
        first, second = on_each(servers, student.post, student.form | student.answers)
        assert "Attempt 1 submitted" in second.text
        student.accept(first)
    hall.assert_whole()

    for student in hall.students:
        tabs = [answers for answers in map(right, (1, 2, 3)) if answers != student.acknowledged[0]][:2]
        sending = zip(servers, tabs, strict=True)
        replies = at_once([partial(student.post, server, student.form | tab) for server, tab in sending])
        refused = ["perhaps from another tab" in reply.text for reply in replies]
        assert sorted(refused) == [False, True]
        student.acknowledged.append(tabs[refused.index(False)])
    hall.assert_whole()


def test_drafts_merge_and_the_end_of_the_exam_takes_each_once(two_servers):
    hall, servers = two_servers()
    for student in hall.students:
        student.open(servers[0])
        blanks = zip(servers * 2, right(4).items(), strict=True)
        at_once([partial(student.save_draft, server, dict([blank])) for server, blank in blanks])
    leaving, returning, absent = hall.students[:3], hall.students[3:7], hall.students[7:]
    for student in leaving:
        on_each(servers, student.post, {}, exam_page(hall, "hand_in"), {})

    Sitting.objects.filter(handed_in_at=None).update(ends_at=timezone.now() - timedelta(minutes=1))
    for student in returning:
        on_each(servers, student.post, student.form | right(10))
    wait_for(lambda: not Sitting.objects.filter(handed_in_at=None).exists())
    for students, source in ((leaving, Source.HAND_IN), (returning + absent, Source.TIME_OUT)):
        for student in students:
            submission = Submission.objects.get(sheet__enrolment=student.enrolment)
            assert (submission.answers, submission.source) == (right(4), source)
    assert list(Grade.objects.values_list("points", flat=True)) == [4] * len(hall.students)
