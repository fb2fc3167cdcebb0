"""Every page that a link can reach, in a class of 100 and in one of 1,000."""

from statistics import median

from django.urls import URLResolver, get_resolver, reverse

from bayeslab.attempts.models import Submission
from bayeslab.courses.models import Role
from tests.bench.rig import growth

FOR_STUDENTS = {
    "attempts:course",
    "attempts:assignment",
    "attempts:question",
    "attempts:attempt",
    "attempts:clock",
    "review:ask",
}
ADMIN_LISTS = "_changelist"
TIMES = 3


def _routes(patterns, namespace="", wants=()):
    for each in patterns:
        needs = (*wants, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, each.namespace or namespace, needs)
        elif each.name and (namespace != "admin" or each.name.endswith(ADMIN_LISTS)):
            yield f"{namespace}:{each.name}", needs


def _things_in(course):
    student = course.enrolments.students().earliest("pk")
    submission = Submission.objects.filter(sheet__enrolment=student).earliest("pk")
    item = submission.sheet.item
    return {
        "course_id": course.pk,
        "enrolment_id": student.pk,
        "assignment_id": item.assignment_id,
        "item_id": item.pk,
        "question_id": item.version.question_id,
        "dataset_id": item.version.dataset_id,
        "submission_id": submission.pk,
        "slot": item.version.problem.asked[0],
        "number": 1,
        "format": "csv",
    }


async def _seconds(browser, address):
    """None for an address that has no page: it takes only forms, or leads elsewhere."""
    first = await browser.get(address)
    assert first.status < 500, address
    if first.status != 200:
        return None
    return median([(await browser.get(address)).expect(200).seconds for _ in range(TIMES)])


async def every_page(rig):
    things = {course: _things_in(course) for course in (rig.usual, rig.large)}
    for name, needs in _routes(get_resolver().url_patterns):
        if not set(needs) <= things[rig.usual].keys():
            continue
        seconds = []
        for course, ids in things.items():
            student = name in FOR_STUDENTS or name.startswith("learn:")
            browser = (
                rig.admin()
                if name.startswith("admin:")
                else rig.browser(course, Role.STUDENT if student else Role.INSTRUCTOR)
            )
            seconds.append(await _seconds(browser, reverse(name, kwargs={each: ids[each] for each in needs})))
            browser.close()
        if all(seconds):
            yield growth(f"page {name}", *seconds)
