"""Signed-in students at a fresh question: what each of them sends, and a check of what was stored."""

import re
from fractions import Fraction
from random import Random

from django.urls import reverse

from bayeslab.attempts.models import Grade, Marking
from bayeslab.attempts.submitting import mark_answers
from bayeslab.courses.creating import add_item
from bayeslab.demo.students import Student
from classifier.publishing import worksheet_of
from tests.bench.client import HTMX, Browser, in_parallel
from tests.bench.seeding import sign_in, twenty_blanks
from tests.courses.builders import make_assignment

CLIENTS = 32
FAULTLESS_SHARE = 0.3


class Seat:
    def __init__(self, hall, enrolment, browser):
        self.hall, self.enrolment, self.browser = hall, enrolment, browser
        self.form, self.answers, self.submitted = {}, {}, False

    async def start(self):
        (await self.browser.post(reverse("attempts:start", args=self.hall.ids))).expect(302)
        await self.open()

    async def open(self):
        reply = (await self.browser.get(self.hall.url)).expect(200, "data-draft")
        page = reply.text
        self.form = dict(re.findall(r'type="hidden" name="(_\w+)" value="([^"]*)"', page))
        self.draft_url = re.search(r'data-draft="([^"]+)"', page)[1]
        return reply

    def work_out(self, variant):
        random, version = Random(self.enrolment.user.username), self.hall.item.version
        self.faultless = random.random() < FAULTLESS_SHARE
        student = Student.drawn(random)
        if self.faultless:
            student = Student(0, frozenset(), student.digits, student.likes_fractions)
        self.answers = student.answers(worksheet_of(variant, version), version.problem, random)
        self.unsaved = list(self.answers.items())

    async def save_draft(self, blanks=3):
        changes, self.unsaved = self.unsaved[:blanks], self.unsaved[blanks:]
        return (await self.browser.post(self.draft_url, changes, HTMX)).expect(200, changes[0][0])

    async def submit(self):
        reply = await self.browser.post(self.hall.url, self.form | self.answers, HTMX)
        self.submitted = bool(reply.expect(200, "Attempt 1 submitted"))
        return reply


class Hall:
    def __init__(self, port, course, size, numeric=False, **settings):
        assignment = make_assignment(course, "Benchmark", **settings)
        self.item = add_item(assignment, twenty_blanks(course, numeric))
        self.ids = [course.pk, assignment.pk]
        self.url = reverse("attempts:question", args=[*self.ids, self.item.pk])
        students = list(course.enrolments.students().select_related("user").order_by("pk")[:size])
        sessions = sign_in([student.user for student in students])
        self.seats = [
            Seat(self, who, Browser(port, key)) for who, key in zip(students, sessions, strict=True)
        ]

    def work_out(self):
        sheets = {sheet.enrolment_id: sheet for sheet in self.item.sheets.select_related("variant")}
        for seat in self.seats:
            if seat.form and not seat.answers:
                seat.work_out(sheets[seat.enrolment.pk].variant)

    async def ready(self, count=None):
        """So many students who have opened the question and worked it out, but not yet submitted."""
        seats = [seat for seat in self.seats if not seat.submitted][:count]
        await in_parallel(CLIENTS, Seat.open, [seat for seat in seats if not seat.form])
        self.work_out()
        return seats

    def leave(self):
        for seat in self.seats:
            seat.browser.close()

    def check(self):
        """Each acknowledged sheet is stored once, as typed, on its own numbers and with its proper mark."""
        seats = {seat.enrolment.pk: seat for seat in self.seats if seat.submitted}
        stored = Marking.objects.filter(version=self.item.version, submission__sheet__item=self.item)
        markings = list(stored.select_related("submission__sheet", "submission__variant"))
        assert sorted(each.submission.sheet.enrolment_id for each in markings) == sorted(seats)
        assert len({each.submission.variant.digest for each in markings}) == len(seats)
        earned = dict(Grade.objects.filter(assignment=self.ids[1]).values_list("enrolment", "earned"))
        for marking in markings:
            submission = marking.submission
            seat = seats[submission.sheet.enrolment_id]
            assert submission.answers == seat.answers
            assert marking.result == mark_answers(seat.answers, submission.variant, self.item.version).result
            assert marking.score == 1 or not seat.faultless, (seat.answers, marking.result)
            assert earned[seat.enrolment.pk] == Fraction(self.item.points) * marking.score
        return markings
