"""Models from rows of raw SQL, for the few queries that every move makes."""

from collections.abc import Collection, Iterable
from typing import Any, Generic, TypeVar

from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class QuickRows(Generic[M]):
    """Builds what `from_db` would in a fifth of the time, by skipping descriptors, signals and field converters.

    So a field that has a converter, such as a JSONField, must be `deferred`. It is then read on first use.
    """

    def __init__(self, model: type[M], *, deferred: Collection[str]) -> None:
        self.model = model
        self.fields = [field for field in model._meta.concrete_fields if field.name not in deferred]
        self.columns = [field.attname for field in self.fields]

    @classmethod
    def of(cls, model: type[M], *names: str) -> "QuickRows[M]":
        """With these fields alone."""
        return cls(model, deferred={field.name for field in model._meta.concrete_fields}.difference(names))

    def build(self, values: Iterable[Any], **related: Model) -> M:
        row = self.model.__new__(self.model)
        vars(row).update(zip(self.columns, values, strict=True))
        state = row._state = ModelState()
        state.adding, state.db, state.fields_cache = False, "default", related
        return row
