"""SQL that is built once, for the few statements that every move and every mail needs.

Building a query costs the ORM several times what running it does. These give the same rows as it
would, and skip only the model's `save` and its signals. Anything rarer should use the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import connection, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Slot(Expression):
    """Stands for the argument of this name, which is a value of that kind of field."""

    def __init__(self, name: str, field: "type[Field[Any, Any]]" = BigIntegerField) -> None:
        super().__init__(output_field=field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Select(Generic[M]):
    """A queryset with `Slot`s for its values. Calling it gives the rows, with their relations."""

    def __init__(self, queryset: Callable[[], QuerySet[M]]) -> None:
        self._queryset = queryset

    def __call__(self, **values: object) -> list[M]:
        sql, params, load = self._compiled
        db = connections["default"]
        given = [
            p.output_field.get_db_prep_value(values[p.name], db) if isinstance(p, Slot) else p
            for p in params
        ]
        with db.cursor() as cursor:
            cursor.execute(sql, given)
            return load(cursor.fetchall())

    def first(self, **values: object) -> M | None:
        return next(iter(self(**values)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], Callable[[list[Any]], list[M]]]:
        queryset = self._queryset()
        compiler: Any = queryset.query.get_compiler("default")
        sql, params = compiler.as_sql()
        own, columns = compiler.klass_info["select_fields"], [each[0] for each in compiler.select]
        names = [columns[at].target.attname for at in own]
        converters = compiler.get_converters(columns)
        relations = get_related_populators(compiler.klass_info, compiler.select, "default")  # type: ignore[call-arg]

        def load(rows: list[Any]) -> list[M]:
            found = []
            for row in compiler.apply_converters(rows, converters):
                found.append(queryset.model.from_db("default", names, row[own[0] : own[-1] + 1]))
                for relation in relations:
                    relation.populate(row, found[-1])
            return found

        return sql, params, load


def insert(*rows: Model, unless_taken: bool = False) -> int:
    """A few new rows of one model, which do not learn their ids. Returns how many were stored."""
    if not rows:
        return 0
    sql, fields = _insertion(type(rows[0]), len(rows))
    for row in rows:
        row._state.adding = False
    cells = [(row, field) for row in rows for field in fields]
    return _execute(sql + " ON CONFLICT DO NOTHING" * unless_taken, cells)


def increment(model: type[Model], name: str, **key: object) -> bool:
    """Add one to this field of the row with that key. False if there is none."""
    quote, db = connection.ops.quote_name, connections["default"]
    tests = " AND ".join(f"{quote(_field(model, each).column)} = %s" for each in key)
    sql = (
        f"UPDATE {quote(model._meta.db_table)} SET {quote(name)} = {quote(name)} + 1 WHERE {tests}"  # noqa: S608
    )
    values = [_field(model, each).get_db_prep_value(value, db) for each, value in key.items()]
    return _execute(sql, (), values) > 0


def update(row: Model, *names: str, **if_still: object) -> bool:
    """Write these fields, unless one of the others has come to differ. True if it did."""
    sql, fields = _update(type(row), names, tuple(if_still))
    db = connections["default"]
    expected = [_field(type(row), n).get_db_prep_value(each, db) for n, each in if_still.items()]
    return _execute(sql, [(row, each) for each in fields], [row.pk, *expected]) > 0


def _execute(sql: str, cells: Sequence[tuple[Model, Any]], more: Sequence[Any] = ()) -> int:
    db = connections["default"]
    values = [field.get_db_prep_save(getattr(row, field.attname), db) for row, field in cells]
    with db.cursor() as cursor:
        cursor.execute(sql, [*values, *more])
        return int(cursor.rowcount)


@cache
def _insertion(model: type[Model], rows: int) -> tuple[str, list[Any]]:
    quote = connection.ops.quote_name
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * rows)
    return f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES {values}", fields  # noqa: S608


@cache
def _update(
    model: type[Model], names: tuple[str, ...], kept: tuple[str, ...]
) -> tuple[str, list[Any]]:
    def equations(names: Sequence[str]) -> list[str]:
        return [f"{quote(_field(model, name).column)} = %s" for name in names]

    quote = connection.ops.quote_name
    changes, tests = ", ".join(equations(names)), " AND ".join(equations(["id", *kept]))
    sql = f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE {tests}"  # noqa: S608
    return sql, [_field(model, name) for name in names]


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)
