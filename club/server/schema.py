"""Which migrations a database has had, and what its models were at that point."""

from collections.abc import Iterable
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from club.results.housekeeping import catch_up

Step = tuple[str, str]  # An app's label and a migration's name.


def migrate() -> None:
    """Run all migrations or none. Django alone may be killed between one and its note of it."""
    # SQLite cannot switch its checks off inside a transaction. Each migration still runs them.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", verbosity=0, skip_checks=True)
    catch_up()


class Schema:
    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = frozenset(steps)
        self._loader = MigrationLoader(None)

    @classmethod
    def of_database(cls) -> "Schema":
        return cls(MigrationLoader(connection).applied_migrations)

    @property
    def is_newer(self) -> bool:
        """Whether a later release than this one made it."""
        return not self.steps <= self._loader.disk_migrations.keys()

    @property
    def is_current(self) -> bool:
        return self.steps.issuperset(self._loader.graph.nodes)

    def last_steps(self) -> list[Step]:
        """Each app's last migration in this schema."""
        nodes = self._loader.graph.node_map
        return sorted(
            step
            for step in self.steps
            if not any(child.key in self.steps for child in nodes[step].children)
        )

    def models(self) -> list[Any]:
        """One historical model for every table."""
        state = self._loader.project_state(self.last_steps())
        return [
            model
            for model in state.apps.get_models(include_auto_created=True)
            if model._meta.managed and not model._meta.proxy
        ]
