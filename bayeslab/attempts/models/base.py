"""What makes a record trustworthy: exact numbers, and no second thoughts."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from django.db import models

# A class's marks take few distinct values, and parsing one costs more than fetching it.
parse_fraction = lru_cache(maxsize=4096)(Fraction)

if TYPE_CHECKING:
    _Field = models.Field[Fraction | None, Any]
else:
    _Field = models.Field


class FractionField(_Field):
    """An exact number, stored as text such as `5/6`. The database cannot order or add it."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Fraction | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else parse_fraction(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value)


class PermanentRecordError(Exception):
    """Something tried to change or delete a record that is only ever added to."""


class PermanentQuerySet[M: models.Model](models.QuerySet[M]):
    def update(self, **values: Any) -> NoReturn:
        raise PermanentRecordError(self.model.__name__)

    def delete(self) -> NoReturn:
        raise PermanentRecordError(self.model.__name__)


class Permanent(models.Model):
    """A row that is written once. Only `erasing` removes one."""

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise PermanentRecordError(type(self).__name__)
        super().save(**{**options, "force_insert": True})

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise PermanentRecordError(type(self).__name__)
