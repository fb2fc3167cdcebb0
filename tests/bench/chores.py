"""What an instructor does to a whole class at once. Each is timed until its background work is done."""

import asyncio
import html
import re
import time
from datetime import timedelta
from random import Random

from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import Submission
from bayeslab.authoring.models import PrintRun
from bayeslab.courses.creating import create_course
from bayeslab.courses.models import Role, Sitting
from bayeslab.demo.students import Student
from bayeslab.jobs.models import Job
from classifier.models import Variant
from classifier.publishing import worksheet_of
from classifier.tables.writing import write_csv
from tests.bench.client import in_parallel
from tests.bench.hall import CLIENTS, Hall, Seat
from tests.bench.rig import in_both_classes

PAPERS_SHARE = 0.3  # The most that one run prints is 300.


async def until(condition):
    async with asyncio.timeout(600):
        while not condition():
            await asyncio.sleep(0.05)


class Clerk:
    """An instructor who notes how long each thing takes."""

    def __init__(self, rig, course):
        self.port, self.course, self.browser = rig.server.port, course, rig.browser(course)
        self.students = list(course.enrolments.students().select_related("user").order_by("pk"))
        self.seconds = {}

    def page(self, name, *args):
        return reverse(name, args=[self.course.pk, *args])

    async def time(self, name, request, status=302):
        jobs = Job.objects.filter(created__gte=timezone.now())
        start, reply = time.perf_counter(), (await request).expect(status)
        await until(lambda: not jobs.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING]).exists())
        self.seconds[name] = time.perf_counter() - start
        assert not jobs.filter(state=Job.State.FAILED).exists(), name
        return reply

    async def post(self, name, address, fields=(), status=302):
        return await self.time(name, self.browser.post(address, fields), status)


def _hidden(reply, name):
    return {name: html.unescape(re.search(rf'name="{name}" value="([^"]*)"', reply.text)[1])}


async def _roster(clerk):
    owner = clerk.course.enrolments.filter(role=Role.INSTRUCTOR).earliest("pk").user
    course = create_course(owner, "Next term")
    address = reverse("courses:roster", args=[course.pk])
    text = "\n".join(f"Simulated {each.pk}, s{course.pk}-{each.pk}@example.edu" for each in clerk.students)
    preview = await clerk.post("preview a roster", address, {"text": text}, 200)
    await clerk.post("import a roster", address, _hidden(preview, "members"))
    assert course.enrolments.students().count() == len(clerk.students)
    await clerk.post("list set-up links", reverse("courses:links", args=[course.pk]), status=200)


async def _homework(clerk):
    assignment = clerk.course.assignments.order_by("pk")[1]
    item = assignment.items.earliest("pk")
    void = clerk.page("review:void", assignment.pk, item.pk)
    await clerk.post("void a question", void, {"comment": "Faulty."})
    await clerk.post("restore a voided question", void, {"restore": ""})
    await clerk.post("look for matching sheets", clerk.page("reports:matches", assignment.pk))
    submission = Submission.objects.filter(sheet__item=item).earliest("pk")
    step = clerk.page("review:step", submission.pk, item.version.problem.asked[0])
    await clerk.post("rule on all like answers", step, {"mark": 100, "comment": "Fair.", "alike": "on"})


async def _exam(clerk):
    hall = Hall(clerk.port, clerk.course, len(clerk.students), time_limit=60, max_attempts=1)
    await in_parallel(CLIENTS, Seat.start, hall.seats)
    hall.work_out()
    await in_parallel(CLIENTS, lambda seat: seat.save_draft(len(seat.answers)), hall.seats)
    hall.leave()
    more = {"minutes": 5, "everyone": ""}
    await clerk.post("give a hall more time", reverse("attempts:give_time", args=hall.ids), more)
    running = Sitting.objects.filter(assignment=hall.ids[1], handed_in_at=None)
    running.update(ends_at=timezone.now() - timedelta(minutes=1))
    await until(lambda: running.count() < len(hall.seats))  # The worker looks every five seconds.
    start = time.perf_counter()
    await until(lambda: not running.exists())
    clerk.seconds["mark a hall's drafts when time runs out"] = time.perf_counter() - start
    for seat in hall.seats:
        seat.submitted = True
    hall.check()


async def _paper(clerk):
    item = Hall(clerk.port, clerk.course, 0).item
    version, random, count = item.version, Random(0), round(PAPERS_SHARE * len(clerk.students))
    await clerk.post(
        "make 30 papers", clerk.page("authoring:assignment_paper", item.assignment_id), {"count": count}
    )
    run = PrintRun.objects.latest("pk")
    await clerk.time("show 30 papers with keys", clerk.browser.get(f"{run.get_absolute_url()}?keys"), 200)
    variants, slots = list(Variant.objects.filter(pk__in=[pk for [pk] in run.papers])), version.problem.asked
    rows = [["student", "variant", *slots]]
    for student in clerk.students:
        variant = random.choice(variants)
        answers = Student.drawn(random).answers(worksheet_of(variant, version), version.problem, random)
        rows.append([student.student_id, variant.code, *(answers.get(slot, "") for slot in slots)])
    upload = clerk.browser.upload(
        clerk.page("review:paper", item.assignment_id), "a.csv", write_csv(rows), item=item.pk
    )
    preview = await clerk.time("preview a class's paper answers", upload, 200)
    store = clerk.page("review:store_paper", item.assignment_id)
    await clerk.post("store a class's paper answers", store, _hidden(preview, "papers"))
    assert Submission.objects.filter(sheet__item=item).count() == len(clerk.students)


async def _end_of_term(clerk):
    start = time.perf_counter()
    reply = await clerk.browser.get(clerk.page("reports:xlsx"))
    if reply.status == 302:
        await until(lambda: Job.objects.filter(name="reports.workbook").latest("pk").finished)
    clerk.seconds["write the gradebook as xlsx"] = time.perf_counter() - start
    await clerk.post("copy the course", clerk.page("courses:copy"), {"title": "A copy"})


@in_both_classes
async def every_chore(rig, course):
    clerk = Clerk(rig, course)
    for chore in (_roster, _homework, _exam, _paper, _end_of_term):
        await chore(clerk)
    clerk.browser.close()
    return clerk.seconds
