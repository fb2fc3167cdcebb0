"""What every row of the benchmark has to hand: the server, the floor and the two classes."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median

from django.urls import reverse

from bayeslab.accounts.models import User
from bayeslab.courses.models import Course, Role
from tests.bench.client import Browser, in_parallel
from tests.bench.floor import settings as floor
from tests.bench.hall import CLIENTS, Hall
from tests.bench.seeding import sign_in
from tests.sites import Server, Site

ROOT = Path(__file__).parent.parent.parent


@dataclass(frozen=True)
class Row:
    name: str
    measured: float
    goal: float | None = None
    at_least: bool = False
    note: str = ""

    @property
    def met(self):
        if self.goal is None:
            return True
        return self.measured >= self.goal if self.at_least else self.measured <= self.goal

    def __str__(self):
        goal = "" if self.goal is None else f"{'≥' if self.at_least else '≤'} {round(self.goal, 1):,g}"
        verdict = "" if self.goal is None else "met" if self.met else "MISSED"
        return f"{self.name:<62}{self.measured:>10,.2f} {goal:>9}  {verdict:<7}{self.note}".rstrip()

    def to_json(self):
        goal = self.goal and round(self.goal, 3)
        return {"name": self.name, "measured": round(self.measured, 3), "goal": goal, "met": self.met}


def growth(name, usual, tenfold):
    """A job ten times the size may take ten times as long, and a fifth more for noise."""
    return Row(
        f"{name}, at 10 × size (ms)", tenfold * 1000, usual * 12_000, note=f"usual {usual * 1000:,.1f}"
    )


def in_both_classes(work):
    """Make a row's function of one that takes a class, and returns the seconds of each thing by its name."""

    async def rows(rig):
        usual, large = [await work(rig, course) for course in (rig.usual, rig.large)]
        for name in filter(large.get, usual):  # A page may hand a large class to a job instead.
            yield growth(name, usual[name], large[name])

    return rows


async def median_seconds(request, times):
    return median([(await request()).expect(200).seconds for _ in range(times)])


@dataclass
class Rig:
    site: Site
    server: Server
    usual: Course
    large: Course
    hall_size: int

    @cached_property
    def homework(self):
        return self.hall()

    def hall(self, **settings):
        return Hall(self.server.port, self.large, self.hall_size, **settings)

    def browser(self, course, role=Role.INSTRUCTOR):
        user = course.enrolments.filter(role=role).earliest("pk").user
        return Browser(self.server.port, sign_in([user])[0])

    def admin(self):
        return Browser(self.server.port, sign_in([User.objects.get(username="admin")])[0])

    def page(self, name, *args):
        return reverse(name, args=[self.large.pk, *args])

    @contextmanager
    def _floor_browsers(self):
        site = Site(self.site.folder, (sys.executable, "-m", "django"))
        site.env = self.site.env | {"DJANGO_SETTINGS_MODULE": floor.__name__, "PYTHONPATH": str(ROOT)}
        sessions = sign_in(User.objects.order_by("pk")[:CLIENTS], floor.AUTHENTICATION_BACKENDS[0])
        with site.serving() as server:
            browsers = [Browser(server.port, session) for session in sessions]
            yield browsers
            for browser in browsers:
                browser.close()

    async def measure_floor(self):
        """On a server of its own, which then stops, so that it shares no memory with the one measured."""

        async def insert(browser, times=60):
            return await median_seconds(lambda: browser.post("/"), times)

        with self._floor_browsers() as browsers:
            await in_parallel(CLIENTS, lambda browser: insert(browser, 10), browsers)
            self.floor_ms = 1000 * await insert(browsers[0], 600)
            self.floor_rate = 60 * CLIENTS / await in_parallel(CLIENTS, insert, browsers)
        return [
            Row("floor, one client, median (ms)", self.floor_ms),
            Row(f"floor, {CLIENTS} clients (a second)", self.floor_rate),
        ]

    def against_floor(self, name, seconds, floors):
        note = f"{seconds * 1000 / self.floor_ms:.1f} × floor"
        return Row(f"{name} (ms)", seconds * 1000, floors * self.floor_ms, note=note)

    def megabytes(self):
        """The proportional set size of the server's processes, as Linux reports it."""
        parent = self.server.process.pid
        listed = Path(f"/proc/{parent}/task").glob("*/children")
        family = [parent, *(pid for children in listed for pid in children.read_text().split())]
        lines = (
            line for pid in family for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        )
        return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6
