"""Saving chosen fields of rows, and moving foreign keys from one row to another."""

from collections.abc import Container, Iterable
from typing import Any, TypeVar

from django.db.models import ForeignKey, Model

M = TypeVar("M", bound=Model)


def save(row: Model, **values: object) -> None:
    """Set these fields on the row, and save only them."""
    assign(row, **values)
    row.save(update_fields=list(values))


def save_if_present(row: Model, **values: object) -> None:
    """Like `save`, but do nothing in the database if the row has been deleted meanwhile."""
    assign(row, **values)
    type(row)._default_manager.filter(pk=row.pk).update(**values)


def assign(row: Model, **values: object) -> None:
    for name, value in values.items():
        setattr(row, name, value)


def save_many(model: type[M], rows: Iterable[M], *fields: str, by: str = "id") -> None:
    """Upsert these fields by the unique field `by`. It is much faster than `bulk_update`."""
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=[by], update_fields=fields
    )


def keys_to(model: type[Model]) -> list["ForeignKey[Any, Any]"]:
    """Return every foreign key to a model, including those of many-to-many tables."""
    reverse = (each for each in model._meta.get_fields(include_hidden=True) if each.auto_created)
    return [each.remote_field for each in reverse if isinstance(each.remote_field, ForeignKey)]


def repoint(old: M, new: M, *, besides: Container[type[Model]]) -> None:
    """Change every foreign key from `old` to `new`, except in the models in `besides`."""
    for key in keys_to(type(old)):
        if key.model in besides:
            continue
        rows = key.model._base_manager.filter(**{key.name: old})
        if key.model._meta.auto_created:  # A many-to-many table holds each pair once.
            [far] = (f.name for f in key.model._meta.fields if f.is_relation and f != key)
            held = key.model._base_manager.filter(**{key.name: new}).values(far)
            rows = rows.exclude(**{f"{far}__in": held})
        rows.update(**{key.name: new})
