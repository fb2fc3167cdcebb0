"""The few writes that every submission makes, as SQL written once. `prepared` does the same for queries."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def insert(row: Model) -> None:
    """As `row.save()` does for a new row whose related rows had their ids when they were assigned."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    with database.cursor() as cursor:
        cursor.execute(sql, [each.get_db_prep_save(each.pre_save(row, True), database) for each in fields])
        row.pk = cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, values: Mapping[str, object], **unchanged: object) -> bool:
    """Set these values in the row's record, unless its `unchanged` ones have changed. Says whether it did."""
    database, where = connections[DEFAULT_DB_ALIAS], {"id": row.pk, **unchanged}
    sql, fields = _update(type(row), tuple(values), tuple(where))
    cells = zip(fields, (*values.values(), *where.values()), strict=True)
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, database) for field, value in cells])
        return bool(cursor.rowcount)


def values_of(row: Model, names: Iterable[str]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Field]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, blanks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({blanks}) RETURNING id', fields


@cache
def _update(model: type[Model], changed: tuple[str, ...], where: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = list(map(model._meta.get_field, (*changed, *where)))
    terms = [f'"{field.column}" = %s' for field in fields]
    changes, conditions = ", ".join(terms[: len(changed)]), " AND ".join(terms[len(changed) :])
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}', fields
