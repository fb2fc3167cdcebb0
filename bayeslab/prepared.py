"""Queries that are compiled once. Django takes several times longer to write a small query than to run it."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import FETCH_ONE, Model, QuerySet
from django.db.models.query import get_related_populators

type Id = int | str

_FIRST_STAND_IN = 918_273_645_000_000_000


def prepared[M: Model](build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Turn a function from ids to a queryset into one from ids to its rows.

    `build` is called once for each number of ids, on stand-ins, so it must depend on nothing else.
    """

    @lru_cache(maxsize=64)
    def compiled(count: int) -> _Query[M]:
        return _Query(build(*range(_FIRST_STAND_IN, _FIRST_STAND_IN + count)))

    def run(*ids: Id) -> list[M]:
        try:
            query = compiled(len(ids))
        except EmptyResultSet:
            return []
        return query.run(ids)

    return run


class _Query[M: Model]:
    """The part of Django's `ModelIterable` that `filter`, `select_related` and `defer` need."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model = queryset.model
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select]
        self.names = [columns[at].target.attname for at in self.compiler.klass_info["select_fields"]]
        self.converters = self.compiler.get_converters(columns)
        self.related = get_related_populators(
            self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS, FETCH_ONE
        )

    def run(self, ids: tuple[Id, ...]) -> list[M]:
        real = {str(stand_in): _storable(pk) for stand_in, pk in enumerate(ids, _FIRST_STAND_IN)}
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [real.get(str(param), param) for param in self.params])
            return list(self._instances(cursor.fetchall()))

    def _instances(self, rows: Iterable[Any]) -> Iterator[M]:
        for row in self.compiler.apply_converters(rows, self.converters):
            instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
            for each in self.related:
                each.populate(row, instance)
            yield instance


def _storable(pk: Id) -> Id:
    """An address may hold any number, and SQLite refuses one over 64 bits. No row has the id 0."""
    return 0 if isinstance(pk, int) and abs(pk) >= 2**63 else pk
