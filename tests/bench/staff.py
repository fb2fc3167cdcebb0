"""The rows that time what instructors do."""

import asyncio
import time
from dataclasses import replace
from random import Random

from django.urls import reverse

from bayeslab.attempts.models import Marking
from bayeslab.jobs.models import Job
from bayeslab.lab.panels import PANELS
from classifier.models import Dataset
from classifier.publishing import publish
from tests.bench.client import HTMX, in_parallel
from tests.bench.hall import CLIENTS, Seat
from tests.bench.rig import Row, growth, median_seconds


def table(rows, categorical=9, numeric=10):
    """A CSV file whose last column is `Class`."""
    random = Random(rows)
    lines = [[*(f"Kind{n}" for n in range(categorical)), *(f"Size{n}" for n in range(numeric)), "Class"]]
    for _ in range(rows):
        label = random.randrange(3)
        kinds = random.choices(("red", "green", "blue", "grey"), (1 + label, 2, 2, 1), k=categorical)
        lines.append(
            [*kinds, *(f"{random.gauss(50 + 4 * label, 9):.2f}" for _ in range(numeric)), "abc"[label]]
        )
    return "\n".join(map(",".join, lines)).encode()


async def _import(rig, browser, content):
    """Upload, preview and save a table, and return its id."""
    preview = (await browser.upload(rig.page("datasets:upload"), "table.csv", content)).expect(302)
    (await browser.get(preview.header("location"))).expect(200)
    saved = await browser.post(preview.header("location"), {"save": "", "name": "Table", "target": "Class"})
    (await browser.get(saved.expect(302).header("location"))).expect(200)
    return rig.large.bank.datasets.latest("pk").pk


async def lab(rig):
    """Each change edits a cell and moves the case, so that the model is fitted afresh."""
    browser, random = rig.browser(rig.large), Random(0)
    state = {"dataset": await _import(rig, browser, table(150, 0, 4)), "target": "Class"}

    async def change(view):
        numbers = {
            name: f"{random.gauss(54, 9):.2f}" for name in ("cell-0-0", *(f"q.Size{n}" for n in range(4)))
        }
        reply = await browser.post(rig.page("lab:bench"), state | numbers | {"view": view}, HTMX)
        return reply.expect(200, "lab-verdict")

    for view in PANELS:
        seconds = await median_seconds(lambda view=view: change(view), 15)
        yield rig.against_floor(f"a change in the lab, 150 rows: {view}", seconds, 25)


async def importing(rig):
    browser, seconds = rig.browser(rig.large), []
    for rows in (100, 10_000, 100_000):  # The first loads the libraries.
        content, start = table(rows), time.perf_counter()
        dataset = await _import(rig, browser, content)
        (await browser.get(f"{rig.page('authoring:new')}?dataset={dataset}")).expect(200, "P(Class=a)")
        seconds.append(time.perf_counter() - start)
        Dataset.objects.get(pk=dataset).discard()  # Or every export of the course would carry it.
    yield Row("import and fit 100,000 rows × 20 columns (s)", seconds[-1], 2)
    yield growth("import and fit 10,000 rows × 20 columns", *seconds[1:])


async def lists(rig):
    browser = rig.browser(rig.large)
    for name, address in (
        ("gradebook", rig.page("reports:gradebook")),
        ("statistics", rig.page("reports:insight", rig.large.assignments.earliest("pk").pk)),
        ("review list", rig.page("review:submissions")),
    ):
        seconds = await median_seconds(lambda address=address: browser.get(address), 5)
        yield rig.against_floor(f"{name}, 1,000 students × 20 assignments", seconds, 150)


async def regrade(rig):
    """The author meant to smooth the prior too, which changes the key of every sheet."""
    hall, browser = rig.homework, rig.browser(rig.large)
    await in_parallel(CLIENTS, Seat.submit, await hall.ready())
    hall.leave()
    question = hall.item.version.question
    settings = {**question.problem.settings, "prior": "smoothed"}
    question.problem_json = replace(question.problem, settings=settings).to_json()
    question.save()
    version = publish(question)
    address = f"{reverse('review:regrade_preview', args=hall.ids)}?{hall.item.pk}={version.pk}"
    preview = (await browser.get(address)).expect(200)
    start = time.perf_counter()
    (await browser.post(address)).expect(302)
    while not (job := Job.objects.filter(name="review.regrade").latest("pk")).finished:
        await asyncio.sleep(0.05)
    seconds = time.perf_counter() - start
    assert Marking.objects.filter(version=version).count() == len(hall.seats), job.message
    yield Row(
        f"regrade {len(hall.seats):,} sheets (s)", seconds, 3, note=f"its preview {preview.seconds:.1f}"
    )
