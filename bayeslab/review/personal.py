"""Everything held about one student, found by following relations, so that no app's records are missed.

A record is the student's if it points, however indirectly, to their enrolment. So is one that is deleted
with their account, if it also points to the course or if the account is of no use outside the course.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import models, transaction
from django.db.models import Q, QuerySet

from bayeslab.accounts.models import User
from bayeslab.attempts.erasing import erase_work
from bayeslab.attempts.models import Sheet, Submission
from bayeslab.courses.invitations import course_only
from bayeslab.courses.models import Course, Enrolment
from classifier.models import Bank, Variant

Model = type[models.Model]
ACCOUNT_FIELDS = ("username", "name", "email", "date_joined", "last_login")
# What these hold lets someone sign in, or is a passing piece of work: it is erased, but not exported.
UNEXPORTED = ("accounts.", "jobs.", "admin.", "lms.launch")


@dataclass(frozen=True)
class Holdings:
    enrolment: Enrolment

    @cached_property
    def includes_account(self) -> bool:
        alone = course_only(Enrolment.objects.filter(pk=self.enrolment.pk)).exists()
        acts = (link for link in _links(User) if link.on_delete is models.PROTECT)
        return alone and not any(
            link.field.model._base_manager.filter(**{link.field.name: self.enrolment.user_id}).exists()
            for link in acts
            if link.field.model is not Enrolment
        )

    @cached_property
    def records(self) -> list[QuerySet[Any]]:
        """A set of rows for each model, each before any that it points to."""
        conditions: dict[Model, Q] = {}
        for model, condition in self._roots():
            for each, its in _with_dependants(model, condition):
                conditions[each] = conditions.get(each, Q()) | its
        return [model._base_manager.filter(condition) for model, condition in conditions.items()]

    def _roots(self) -> Iterator[tuple[Model, Q]]:
        yield Enrolment, Q(pk=self.enrolment.pk)
        course = self.enrolment.course
        for link in _links(User):
            if link.on_delete is not models.CASCADE:
                continue
            model, theirs = link.field.model, Q(**{link.field.name: self.enrolment.user_id})
            if self.includes_account:
                yield model, theirs
            elif path := _path(model, Course):
                yield model, theirs & Q(**{path: course.pk})
            elif path := _path(model, Bank):
                yield model, theirs & Q(**{path: course.bank_id})

    def counts(self) -> list[tuple[str, int]]:
        counted = ((str(rows.model._meta.verbose_name_plural), rows.count()) for rows in self.records)
        return sorted((name, count) for name, count in counted if count)

    def export(self) -> bytes:
        """JSON: the account, each record, and the questions and numbers that the student was given."""
        enrolment = self.enrolment
        sheets = Sheet.objects.filter(enrolment=enrolment)
        given = Q(pk__in=sheets.values("variant"))
        given |= Q(pk__in=Submission.objects.filter(sheet__in=sheets).values("variant"))
        questions = sheets.values("item_id", assignment=models.F("item__assignment__title"))
        document = {
            "course": str(enrolment.course),
            "account": {name: getattr(enrolment.user, name) for name in ACCOUNT_FIELDS},
            "questions": list(questions.annotate(title=models.F("item__version__title"))),
            "variants": list(Variant.objects.filter(given).values("id", "code", "content")),
            "records": {
                rows.model._meta.label_lower: found
                for rows in self.records
                if not rows.model._meta.label_lower.startswith(UNEXPORTED) and (found := _values(rows))
            },
        }
        return json.dumps(document, indent=1, ensure_ascii=False, default=str).encode()

    @transaction.atomic
    def erase(self, by: User) -> None:
        enrolment, user = self.enrolment, self.enrolment.user
        for rows in self.records:
            if rows.model is not Enrolment and rows.model._meta.app_label != Sheet._meta.app_label:
                rows.delete()
        erase_work(enrolment, by)
        Enrolment.objects.filter(pk=enrolment.pk).delete()
        if self.includes_account:
            accounts = ContentType.objects.get_for_model(User)
            LogEntry.objects.filter(content_type=accounts, object_id=str(user.pk)).delete()
            user.delete()


def _links(model: Model) -> list[models.ManyToOneRel]:
    return [
        link for link in model._meta.get_fields(include_hidden=True) if isinstance(link, models.ManyToOneRel)
    ]


def _with_dependants(model: Model, condition: Q, trail: tuple[Model, ...] = ()) -> Iterator[tuple[Model, Q]]:
    rows, trail = model._base_manager.filter(condition), (*trail, model)
    for link in _links(model):
        if link.on_delete is not models.SET_NULL and link.field.model not in trail:
            yield from _with_dependants(link.field.model, Q(**{f"{link.field.name}__in": rows}), trail)
    yield model, condition


def _path(model: Model, target: Model, depth: int = 3) -> str:
    """A look-up that leads from a model's rows to the target's, if there is one."""
    keys = [field for field in model._meta.fields if isinstance(field, models.ForeignKey)]
    for key in keys:
        if key.related_model is target:
            return key.name
    for key in keys if depth > 1 else ():
        if rest := _path(key.related_model, target, depth - 1):
            return f"{key.name}__{rest}"
    return ""


def _values(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    fields = rows.model._meta.concrete_fields
    names = [field.attname for field in fields if not isinstance(field, models.BinaryField)]
    return list(rows.order_by("pk").values(*names))
