"""An exam on a real site, which serves the test's own database, and students who sit it over HTTP."""

import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from fractions import Fraction

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bayeslab.attempts.models import AuditEntry, Grade, Sheet
from bayeslab.courses.creating import create_course
from bayeslab.courses.scheduling import start_sitting
from tests.attempts.visiting import HTMX, item_in, right
from tests.courses.builders import enrol, make_user
from tests.sites import Site, Visitor

TOKEN = "t" * 32
PATIENCE = 120


def signed_in(user):
    client, visitor = Client(), Visitor()
    client.force_login(user)
    visitor.cookies.update({"sessionid": client.cookies["sessionid"].value, "csrftoken": TOKEN})
    visitor.headers["X-CSRFToken"] = TOKEN
    return visitor


class Student:
    """Each attempt has another number of right answers, and each right answer is worth one point."""

    def __init__(self, enrolment, item):
        self.enrolment, self.http = enrolment, signed_in(enrolment.user)
        self.path = reverse("attempts:question", args=[enrolment.course_id, item.assignment_id, item.pk])
        self.html, self.acknowledged = "", []

    @property
    def answers(self):
        return right(1 + (self.enrolment.pk + 3 * len(self.acknowledged)) % 10)

    @property
    def form(self):
        return dict(re.findall(r'type="hidden" name="(_\w+)" value="([^"]*)"', self.html))

    def get(self, server, path=None):
        return self.http.get(server.url + (path or self.path), timeout=PATIENCE)

    def post(self, server, fields, path=None, headers=HTMX):
        return self.http.post(server.url + (path or self.path), fields, headers=headers, timeout=PATIENCE)

    def open(self, server):
        page = self.get(server)
        assert page.status_code == 200, server.log.read_text()
        self.html = page.text

    def save_draft(self, server, changes):
        return self.post(server, changes, re.search(r'data-draft="([^"]+)"', self.html)[1])

    def submit(self, server):
        """Make the next attempt. If no reply comes, the next call sends the same form again."""
        self.html or self.open(server)
        self.accept(self.post(server, self.form | self.answers))

    def accept(self, reply):
        assert reply.status_code == 200, reply.text
        assert f"Attempt {len(self.acknowledged) + 1} submitted." in reply.text
        self.html = reply.text
        self.acknowledged.append(self.answers)


class Hall:
    def __init__(self, folder, size, *, started=True, variation="", **environment):
        self.owner = make_user("owner", is_instructor=True)
        self.course = create_course(self.owner, "Machine Learning")
        rules = {"time_limit": 120, "max_attempts": None, "counted": "last"}
        closes = timezone.now() + timedelta(days=1)
        self.item = item_in(self.course, variation=variation, closes_at=closes, **rules)
        self.exam = self.item.assignment
        self.students = [Student(self.enrol(number, started), self.item) for number in range(size)]
        self.site = Site(folder, BAYESLAB_SECRET_KEY=settings.SECRET_KEY, **environment)
        name = connection.settings_dict["NAME"]
        if connection.vendor == "postgresql":
            self.site.env["DATABASE_URL"] = f"{os.environ['TEST_DATABASE_URL'].rpartition('/')[0]}/{name}"
        else:
            (folder / "data").mkdir()
            (folder / "data" / settings.SQLITE_FILE.name).symlink_to(name)

    def enrol(self, number, started=True):
        enrolment = enrol(self.course, make_user(f"student-{number}"))
        if started:
            start_sitting(self.exam, enrolment, timezone.now())
        return enrolment

    @property
    def acknowledged(self):
        return sum(len(student.acknowledged) for student in self.students)

    @contextmanager
    def working(self, server, pause=0.0, until=()):
        """Everyone submits again and again, until the block ends or they meet an error of type `until`."""
        over = threading.Event()

        def work(student):
            try:
                while not over.wait(pause):
                    student.submit(server)
            except until:
                pass

        def progress():
            """How many are acknowledged so far. A student's failure is raised here."""
            for sitter in sitters:
                sitter.done() and sitter.result()
            return self.acknowledged

        with ThreadPoolExecutor(len(self.students)) as pool:
            sitters = [pool.submit(work, student) for student in self.students]
            try:
                yield progress
            finally:
                over.set()
        progress()

    def assert_whole(self, *, unanswered=False):
        """What was acknowledged is stored, once, with its mark and grade, and nothing is stored in part.

        With `unanswered`, each student may also have the attempt to which no reply came.
        """
        with transaction.atomic():
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            for student in self.students:
                stored = _whole_submissions(student.enrolment)
                if not (unanswered and stored == [*student.acknowledged, student.answers]):
                    assert stored == student.acknowledged
        # Left open, this connection would spare a restarted SQLite site its recovery.
        connection.close()


def _whole_submissions(enrolment):
    if (sheet := Sheet.objects.filter(enrolment=enrolment).first()) is None:
        return []
    submissions = list(sheet.submissions.order_by("number").prefetch_related("markings"))
    assert [each.number for each in submissions] == list(range(1, sheet.submitted + 1))
    assert sheet.attempts_used == sheet.submitted
    for submission in submissions:
        assert {each.score for each in submission.markings.all()} == {Fraction(len(submission.answers), 10)}
    points = [len(each.answers) for each in submissions]
    assert Grade.objects.get(enrolment=enrolment).points == (points[-1] if points else None)
    logged = AuditEntry.objects.filter(enrolment=enrolment, by=None).order_by("pk")
    assert [entry.after for entry in logged] == [f"{each}/10" for each in points]
    return [each.answers for each in submissions]
