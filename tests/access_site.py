"""A course with a real record for every parameter of every URL."""

from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from bayeslab.accounts import links
from bayeslab.attempts.models import AuditEntry
from bayeslab.authoring.models import PrintRun
from bayeslab.courses.models import Accommodation, Origin
from bayeslab.courses.scheduling import start_sitting
from bayeslab.datasets.models import Upload
from bayeslab.jobs.models import Job
from bayeslab.learn import library, practising
from bayeslab.learn.models import Lesson, Practice
from bayeslab.learn.places import Place
from bayeslab.lms.models import Launch
from classifier.publishing import deal
from tests.courses.builders import enrol, make_assignment, make_user
from tests.datasets.builders import OUTINGS, make_dataset
from tests.lms.builders import connect, launch
from tests.review.builders import SUNNY_YES, make_short_item, submit

# What `student` is called, and what they typed. Only they and staff may see either.
PRIVATE = ("Simulated private name", "0.31415", "Private reasoning")


def make_records(cast, lms):
    """By the name of the parameter that takes each."""
    return {
        **_work(cast),
        **_authoring(cast.course),
        **_accounts(cast),
        **_learning(cast),
        **_launch(cast, lms),
        "course_id": cast.course.pk,
        "code": cast.course.join_code,
        "content_type_id": ContentType.objects.get_for_model(cast.course).pk,
        "app_label": "courses",
        "url": "nothing-here/",
    }


def records_elsewhere(cast):
    """The same student's work in the other course."""
    student = enrol(cast.other_course, cast.student)
    item = make_short_item(make_assignment(cast.other_course))
    submission = submit(item, cast.student)
    Accommodation.objects.create(assignment=item.assignment, enrolment=student, extra_time=10)
    return _ids(submission)


def _ids(submission):
    sheet = submission.sheet
    return {
        "enrolment_id": sheet.enrolment_id,
        "assignment_id": sheet.item.assignment_id,
        "item_id": sheet.item_id,
        "sheet_id": sheet.pk,
        "variant_id": submission.variant_id,
        "submission_id": submission.pk,
    }


def _work(cast):
    cast.student.name, answer, why = PRIVATE
    cast.student.save()
    student = cast.enrolment(cast.student)
    item = make_short_item(make_assignment(cast.course), why="Why?")
    submission = submit(item, cast.student, {SUNNY_YES: answer}, why)
    Accommodation.objects.create(assignment=item.assignment, enrolment=student, extra_time=10)
    exam = make_short_item(make_assignment(cast.course, "Exam", time_limit=30)).assignment
    start_sitting(exam, enrol(cast.course, make_user("sitter")), timezone.now())
    papers = [[deal(item.version).pk]]
    run = PrintRun.objects.create(course=cast.course, parts=[[item.version_id, ""]], count=1, papers=papers)
    return {
        **_ids(submission),
        "exam_id": exam.pk,
        "question_id": item.version.question_id,
        "run_id": run.pk,
        "number": submission.number,
        "slot": SUNNY_YES,
        "audit_id": AuditEntry.objects.latest("pk").pk,
        "appeal_id": submission.appeals.create(slot=SUNNY_YES, step_name="Sunny", reason=why).pk,
    }


def _authoring(course):
    return {
        "dataset_id": make_dataset(course, shared=True).pk,
        "upload_id": Upload.objects.create(bank=course.bank, content=OUTINGS.encode()).pk,
        "format": "csv",
    }


def _accounts(cast):
    invited = enrol(cast.course, make_user("invited"), origin=Origin.MADE).user
    job = Job.objects.create(
        owner=cast.owner,
        title="Export",
        message="The file is ready.",
        state=Job.State.DONE,
        filename="grades.csv",
        content=b"1",
    )
    return {
        "user_id": cast.student.pk,
        "token": links.setup_token(invited, cast.owner),
        "first_admin_token": links.first_admin_url("").split("/")[-2],
        "job_id": job.pk,
    }


def _learning(cast):
    lesson = Lesson.objects.create(course=cast.course, title="Priors", text="Count.", published=True)
    place = Place(cast.student)
    built_in = practising.start(place, next(iter(place.exercises.values())))
    copy = {name: getattr(built_in, name) for name in ("user", "problem_json", "content")}
    exercise = cast.course.bank.questions.earliest("pk").pk
    return {
        "lesson_id": lesson.pk,
        "practice_id": Practice.objects.create(course=cast.course, exercise=exercise, **copy).pk,
        "built_in_lesson_id": library.lessons()[0].pk,
        "built_in_practice_id": built_in.pk,
    }


def _launch(cast, lms):
    connect(lms, cast.course)
    launch(lms)
    Launch.objects.update(user=cast.student)
    return {"platform_id": lms.platform.pk, "state": Launch.objects.get().state}
