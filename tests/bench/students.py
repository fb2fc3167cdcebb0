"""The rows that time what students do."""

import asyncio
import html
import re
import sys
from statistics import median, quantiles
from urllib.parse import urlencode

from django.urls import reverse

from bayeslab.courses.models import Release
from classifier.engine.marks import Verdict
from tests.bench.client import Browser, in_parallel, spread_over
from tests.bench.hall import CLIENTS, Seat
from tests.bench.rig import Row, growth
from tests.bench.seeding import PASSWORD

EXAM_SECONDS = 10
DRAFTS_EACH = 3


async def _median(act, seats):
    return median([(await act(seat)).seconds for seat in seats])


async def first_open(rig):
    for label, hall in (("", rig.homework), (", with a numeric feature", rig.hall(numeric=True))):
        seconds = await _median(Seat.open, hall.seats[: rig.hall_size // 5])
        yield rig.against_floor(f"first open, making the variant{label}", seconds, 12)
        hall.leave()


async def drafts(rig):
    seats = await rig.homework.ready(rig.hall_size // 5)
    yield rig.against_floor("save a draft", await _median(Seat.save_draft, seats * DRAFTS_EACH), 2)

    async def echo(seat):
        query = urlencode({"text": list(seat.answers.values())[-2]})
        return (await seat.browser.get(f"{reverse('sheets:echo')}?{query}")).expect(200, "true")

    yield rig.against_floor("show how an answer is read", await _median(echo, seats), 2)


async def submit(rig):
    for label, hall in (("", rig.homework), (", with a numeric feature", rig.hall(numeric=True))):
        seconds = await _median(Seat.submit, await hall.ready(rig.hall_size // 5))
        hall.check()
        yield rig.against_floor(f"submit 20 blanks, one client{label}", seconds, 6)
        hall.leave()


async def rush(rig):
    seats = await rig.homework.ready()
    seconds = await in_parallel(CLIENTS, Seat.submit, seats)
    sheets = [[step.verdict for step in each.mark.steps.values()] for each in rig.homework.check()]
    faulty = sum(Verdict.WRONG in verdicts for verdicts in sheets) / len(sheets)
    note = f"floor ÷ {rig.floor_rate * seconds / len(seats):.1f}; {faulty:.0%} of sheets have a wrong answer"
    name = f"submit 20 blanks, {CLIENTS} clients (a second)"
    yield Row(name, len(seats) / seconds, rig.floor_rate / 6, at_least=True, note=note)
    rig.homework.leave()


async def exam(rig):
    held_back = {"marks_release": Release.CLOSED, "feedback_release": Release.CLOSED}
    hall, sizes, errors = rig.hall(time_limit=60, max_attempts=1, **held_back), [], []

    async def watch_memory():
        while sys.platform == "linux":
            sizes.append(rig.megabytes())
            await asyncio.sleep(1)

    watcher = asyncio.create_task(watch_memory())
    for name, act, seats in (
        ("start and open it", Seat.start, hall.seats),
        ("save drafts", Seat.save_draft, hall.seats * DRAFTS_EACH),
        ("submit", Seat.submit, hall.seats),
    ):
        hall.work_out()
        results = await spread_over(EXAM_SECONDS, act, seats)
        waits = [each * 1000 for each in results if isinstance(each, float)]
        errors += [each for each in results if not isinstance(each, float)]
        name = f"exam: {len(hall.seats):,} {name} in {EXAM_SECONDS} s, p95 (ms)"
        yield Row(name, quantiles(waits, n=20)[-1], 1000, note=f"median {median(waits):,.0f}")
    watcher.cancel()
    yield Row("exam: errors", len(errors), 0, note=repr(errors[0])[:300] if errors else "")
    hall.check()
    hall.leave()
    if sizes:
        yield Row("memory of all server processes in the exam, PSS (MB)", max(sizes), 250)


async def weight(rig):
    hall = rig.hall()
    page = await hall.seats[0].open()
    sent = len(page.head) + len(page.body)
    for address in set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)):
        reply = await hall.seats[0].browser.get(html.unescape(address), "Accept-Encoding: gzip\r\n")
        sent += len(reply.expect(200).head) + len(reply.body)
    hall.leave()
    yield Row("a question page, cold, as sent (kB)", sent / 1000, 100)


async def signing_in(rig):
    async def enter(username):
        browser, address = Browser(rig.server.port), reverse("accounts:sign_in")
        (await browser.get(address)).expect(200)
        (await browser.post(address, {"username": username, "password": PASSWORD})).expect(302)
        browser.close()

    names = list(rig.large.enrolments.students().values_list("user__username", flat=True)[: rig.hall_size])
    seconds = [await in_parallel(len(hall), enter, hall) for hall in (names[::10], names)]
    yield growth(f"a hall of {len(names) // 10} signs in at once", *seconds)
