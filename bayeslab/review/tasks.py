import json

from django.urls import reverse

from bayeslab.attempts import regrading
from bayeslab.attempts.models import Grade
from bayeslab.courses.models import Assignment, Enrolment, Item
from bayeslab.jobs.models import Job
from bayeslab.jobs.queue import Result, handler
from bayeslab.templating import plural
from classifier.models import Variant

from . import papers, regrades


@handler("review.preview")
def preview_regrade(job: Job, assignment_id: int, versions: list[tuple[int, int]], link: str) -> Result:
    items = Item.objects.filter(assignment=assignment_id).select_related("assignment", "version")
    moves = regrades.preview(regrades.plan_of(list(items), dict(versions)), job.progress)
    message = "The preview is ready. Nothing has changed yet."
    return Result(message, f"{link}&job={job.pk}", "See who would move", content=regrades.dump_moves(moves))


@handler("review.regrade")
def regrade(job: Job, assignment_id: int, versions: list[tuple[int, int]], lower: bool) -> Result:
    assignment = Assignment.objects.get(pk=assignment_id)
    plan = regrades.plan_of(list(assignment.items.select_related("version")), dict(versions))
    earned = Grade.objects.filter(assignment=assignment).values_list("pk", "earned")
    before, done = set(earned.all()), 0
    sizes = {item: item.sheets.filter(submitted__gt=0).count() for item in plan}

    for item, version in plan.items():

        def progress(batch: int, batches: int, start: int = done, size: int = sizes[item]) -> None:
            job.progress(start + size * batch // batches, sum(sizes.values()))

        regrading.regrade(item, version, job.owner, lower=lower, progress=progress)
        done += sizes[item]
    changed = plural(len(before - set(earned.all())), "grade")
    log = reverse("review:log", args=[assignment.course_id]) + f"?assignment={assignment.pk}"
    return Result(f"Regraded {plural(done, 'sheet')}. {changed} changed.", log, "See the audit log")


@handler("review.papers")
def enter_papers(job: Job, item_id: int) -> Result:
    assert job.owner
    item = Item.objects.select_related("assignment", "version").get(pk=item_id)
    rows = json.loads(bytes(job.upload))
    students = Enrolment.objects.in_bulk([row[0] for row in rows])
    variants = Variant.objects.in_bulk([row[1] for row in rows])
    stored = 0
    for done, (student, variant, typed) in enumerate(rows, 1):
        if student in students:
            stored += papers.enter(
                item, papers.Paper(students[student], variants[variant], typed), job.owner
            )[1]
        job.progress(done, len(rows))
    ids = [item.assignment.course_id, item.assignment_id]
    link = reverse("review:assignment", args=ids) + f"?item={item.pk}"
    return Result(f"Stored {plural(stored, 'paper')}.", link, "See the submissions")
