"""Has each migration recorded in its own transaction, so that a stop leaves it done or undone.

Django records one only after its commit if it has put off SQL, as it does for most indexes and foreign keys.
A stop in between would leave changes that the next start tries to make again.
"""

from collections.abc import Sequence

from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations import Migration
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class RunDeferredSQL(Operation):
    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        """No model changes."""

    def database_forwards(
        self,
        app_label: str,
        schema_editor: BaseDatabaseSchemaEditor,
        from_state: ProjectState,
        to_state: ProjectState,
    ) -> None:
        while schema_editor.deferred_sql:
            schema_editor.execute(schema_editor.deferred_sql.pop(0), None)


def record_with_the_changes(*, plan: Sequence[tuple[Migration, bool]], **_signal: object) -> None:
    for migration, is_backwards in plan:
        if not is_backwards:
            migration.operations.append(RunDeferredSQL())  # type: ignore[attr-defined]  # It is a list.
