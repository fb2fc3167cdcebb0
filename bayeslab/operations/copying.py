"""Copying every table from one database to another, whichever kind each is."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

BATCH = 200


@contextmanager
def sqlite_file(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A Django connection to a SQLite file that is not the site's database."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = DatabaseWrapper(connections.configure_settings({"default": options})["default"], str(path))
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def tables() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> Iterator[Any]:
    """Each row's cells, as the target stores them."""
    fields = model._meta.local_concrete_fields
    if source.vendor == target.vendor == "sqlite":
        # A unary plus hides a column's type from the driver, which then converts nothing.
        cells = ", ".join(f'+"{field.column}"' for field in fields)
        return source.cursor().execute(f'SELECT {cells} FROM "{model._meta.db_table}"')
    # Where a column cannot be NULL, None is JSON's null.
    converters = [field.get_db_prep_save if field.null else field.get_db_prep_value for field in fields]
    everything = model._base_manager.using(source.alias).order_by("pk")
    return (
        [convert(cell, target) for convert, cell in zip(converters, row, strict=True)]
        for row in everything.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )


def _copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> int:
    """In SQL, since saving models would restamp times and meet the guards that keep records unchanged."""
    quote = target.ops.quote_name
    columns = [quote(str(field.column)) for field in model._meta.local_concrete_fields]
    blanks = ", ".join(["%s"] * len(columns))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({blanks})"
    rows, copied = _rows(model, source, target), 0
    with target.cursor() as cursor:
        for batch in batched(rows, BATCH, strict=False):
            cursor.executemany(insert, batch)
            copied += len(batch)
    return copied


def copy_site(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> int:
    """Replace the target's rows with the source's as of one moment, all or nothing. Returns how many."""
    models = tables()
    with transaction.atomic(source.alias), transaction.atomic(target.alias), target.cursor() as cursor:
        if source.vendor == "postgresql":
            source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        copied = sum(_copy_table(model, source, target) for model in models)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied
