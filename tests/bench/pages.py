"""Every page in the URL configuration, in a class of 100 and in one of 1,000."""

from datetime import timedelta

from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from bayeslab.accounts import links
from bayeslab.accounts.models import User
from bayeslab.attempts.models import AuditEntry, Submission
from bayeslab.authoring import printing
from bayeslab.authoring.importing import import_content
from bayeslab.courses import editing
from bayeslab.courses.access import Access
from bayeslab.courses.creating import add_item
from bayeslab.courses.models import Origin, Role, Sitting
from bayeslab.datasets.models import Upload
from bayeslab.jobs.models import Job
from bayeslab.learn import library, practising
from bayeslab.learn.places import Place
from tests.access_rules import RULES
from tests.bench.client import Browser
from tests.bench.rig import in_both_classes, median_seconds
from tests.bench.seeding import sign_in
from tests.bench.staff import table
from tests.courses.builders import enrol, make_assignment, make_user
from tests.routes import ROUTES

TIMES = 3


def _work(student):
    """An attempt that lost marks at more than one step, in an assignment whose solutions are out."""
    attempts = Submission.objects.filter(sheet__enrolment=student, markings__isnull=False).order_by("pk")
    submission = min(attempts[:10], key=lambda each: each.markings.get().score)
    item, slot = submission.sheet.item, submission.sheet.item.version.problem.asked[0]
    editing.release(item.assignment, "solutions", timezone.now())
    return {
        "enrolment_id": student.pk,
        "user_id": student.user_id,
        "assignment_id": item.assignment_id,
        "item_id": item.pk,
        "question_id": item.version.question_id,
        "dataset_id": item.version.dataset_id,
        "sheet_id": submission.sheet_id,
        "variant_id": submission.variant_id,
        "submission_id": submission.pk,
        "number": submission.number,
        "slot": slot,
        "audit_id": AuditEntry.objects.filter(enrolment=student).latest("pk").pk,
        "appeal_id": submission.appeals.get_or_create(slot=slot, step_name="A step", reason="Why?")[0].pk,
    }


def _exam(course, sitter):
    """Everyone has handed it in but `sitter`."""
    exam, now = make_assignment(course, "Exam", time_limit=60), timezone.now()
    add_item(exam, course.assignments.earliest("pk").items.earliest("pk").version)
    times = {"started_at": now, "ends_at": now + timedelta(hours=1)}
    Sitting.objects.bulk_create(
        Sitting(assignment=exam, enrolment=each, handed_in_at=None if each == sitter else now, **times)
        for each in course.enrolments.students()
    )
    return {"exam_id": exam.pk}


def _authoring(course, owner):
    run = printing.start_run(course, course.assignments.earliest("pk"), 4)
    printing.deal_papers(run)
    job = Job.objects.create(owner=owner, state=Job.State.DONE, filename="table.csv", content=table(150))
    return {
        "run_id": run.pk,
        "job_id": job.pk,
        "upload_id": Upload.objects.create(bank=course.bank, content=table(150)).pk,
        "format": "csv",
    }


def _learning(course, student, owner):
    if not course.lessons.exists():
        units = library.unit_files([lesson.pk for lesson in library.lessons()])
        import_content(course, library.files(), units, publish=True, by=owner)
    ids = {}
    for prefix, place in (
        ("", Place(student.user, Access(course, student, student.role))),
        ("built_in_", Place(student.user)),
    ):
        ids[f"{prefix}lesson_id"] = place.lessons[-1].pk
        ids[f"{prefix}practice_id"] = practising.start(place, [*place.exercises.values()][-1]).pk
    return ids


def _furnish(course):
    """The visitors, by their names in `access_rules`, and a record for each parameter of a URL."""
    student, sitter = course.enrolments.students().order_by("pk")[:2]
    owner = course.enrolments.filter(role=Role.INSTRUCTOR).earliest("pk").user
    invited = make_user(f"invited-{User.objects.count()}")
    enrol(course, invited, Role.ASSISTANT, origin=Origin.MADE)
    visitors = {
        "student": student.user,
        "other_student": sitter.user,
        "owner": owner,
        "admin": User.objects.get(username="admin"),
    }
    return visitors, {
        **_work(student),
        **_exam(course, sitter),
        **_authoring(course, owner),
        **_learning(course, student, owner),
        "course_id": course.pk,
        "code": course.join_code,
        "token": links.setup_token(invited, owner),
        "content_type_id": ContentType.objects.get_for_model(course).pk,
        "app_label": "courses",
    }


async def _seconds(browser, address):
    """0 for an address that has no page for this visitor: it takes only forms, or leads elsewhere."""
    first = await browser.get(address)
    assert first.status < 500, address
    return await median_seconds(lambda: browser.get(address), TIMES) if first.status == 200 else 0


async def slowest_visits(port, routes, visitors, records):
    """The seconds that each route's page takes, for whichever visitor waits longest."""
    browsers = dict(zip(visitors, (Browser(port, key) for key in sign_in(visitors.values())), strict=True))
    found = {}
    for route in routes:
        if allowed := RULES[route.name].get & browsers.keys():
            found[f"page {route.name}"] = max(
                [await _seconds(browsers[who], route.address(records)) for who in sorted(allowed)]
                + [found.get(f"page {route.name}", 0)]
            )
    for browser in browsers.values():
        browser.close()
    return {name: seconds for name, seconds in found.items() if seconds}


@in_both_classes
async def every_page(rig, course):
    Sitting.objects.filter(handed_in_at=None).update(handed_in_at=timezone.now())
    routes = [route for route in ROUTES if not route.name.startswith("lms:")]
    return await slowest_visits(rig.server.port, routes, *_furnish(course))
