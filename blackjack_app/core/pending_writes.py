"""Rows that a transaction has worked out, so that it can write each database table once."""

from django.db.models import Model

from . import fixed_sql


class PendingWrites:
    """No query sees them before `flush`, and a new row has no id until then."""

    def __init__(self) -> None:
        self._added: dict[type[Model], list[Model]] = {}
        self._changed: dict[type[Model], tuple[dict[int, Model], set[str]]] = {}

    def add(self, *rows: Model) -> None:
        for row in rows:
            self._added.setdefault(type(row), []).append(row)

    def change(self, row: Model, *fields: str) -> None:
        """A field that is named for one row is stored for all of its model's, so each must be up to date."""
        rows, names = self._changed.setdefault(type(row), ({}, set()))
        known = rows.setdefault(row.pk, row)
        assert known is row, "Two copies of one row would overwrite each other."
        names.update(fields)

    def flush(self) -> None:
        added, changed = self._added, self._changed
        self._added, self._changed = {}, {}
        for rows, names in changed.values():
            fixed_sql.update(list(rows.values()), sorted(names))
        for new_rows in added.values():
            fixed_sql.insert(new_rows)
