from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import Grade, Marking
from bayeslab.attempts.submitting import mark_answers
from bayeslab.courses import rules
from bayeslab.courses.models import Course
from bayeslab.demo import sample
from bayeslab.review.models import Appeal


def test_the_demo_is_a_term_in_progress_with_really_marked_work(db, client_for):
    student, instructor, _ = sample.build()
    course, now = Course.objects.get(), timezone.now()
    others = course.enrolments.students().exclude(user=student)
    assert [each.user.name for each in others] == [f"Simulated student {n:02}" for n in range(1, 61)]

    published = course.assignments.filter(published=True)
    released = {each for each in published if rules.released(each, now).solutions}
    assert set() < released < set(published)
    assert {grade.assignment for grade in Grade.objects.filter(enrolment__user=student)} == released
    assert Appeal.objects.exists()

    markings = Marking.objects.select_related("submission__variant", "version")
    for marking in markings:
        submission = marking.submission
        assert submission.submitted_at < now
        assert (
            mark_answers(submission.answers, submission.variant, marking.version).summary == marking.summary
        )
    assert all(markings.with_verdict(each).exists() for each in ("correct", "follow-through", "wrong"))

    for page in ("review:submissions", "review:appeals", "reports:gradebook"):
        assert "Simulated student" in client_for(instructor).get(reverse(page, args=[course.pk])).text
