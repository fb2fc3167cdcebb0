from decimal import Decimal
from fractions import Fraction

import pytest
from django.forms.models import model_to_dict

from bayeslab import writes
from bayeslab.attempts.models import Grade
from bayeslab.jobs.models import Job
from tests.courses.builders import make_assignment, make_cast

pytestmark = pytest.mark.django_db


def test_an_inserted_row_is_what_saving_would_store():
    saved = Job(name="it's 100%", arguments={"é": [1, None]}, upload=b"\0\xff")
    inserted = Job(**{field.attname: getattr(saved, field.attname) for field in Job._meta.fields})
    saved.save()
    writes.insert(inserted)
    first, second = (Job.objects.get(pk=each.pk) for each in (saved, inserted))
    assert first.pk != second.pk and bytes(second.upload) == b"\0\xff"
    assert model_to_dict(first, exclude=["id", "upload"]) == model_to_dict(second, exclude=["id", "upload"])


def test_an_update_reaches_its_own_row_only_while_that_is_unchanged():
    course = make_cast().course
    student = course.enrolments.students().first()
    own, other = (Grade.objects.create(assignment=make_assignment(course), enrolment=student) for _ in "ab")
    assert writes.update(own, {"earned": Fraction(1, 3), "points": Decimal("0.33"), "stamp": 1}, stamp=0)
    assert not writes.update(own, {"earned": None}, stamp=0)
    stored = Grade.objects.order_by("pk").values_list("pk", "earned", "points")
    assert list(stored) == [(own.pk, Fraction(1, 3), Decimal("0.33")), (other.pk, None, None)]
