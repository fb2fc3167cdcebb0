"""Bringing a database's tables up to this version."""

from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


def migrator(database: BaseDatabaseWrapper) -> MigrationExecutor:
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys():
        raise CommandError("That data comes from a newer BayesLab. Upgrade this one first.")
    return executor


def upgrade(database: BaseDatabaseWrapper) -> None:
    executor = migrator(database)
    executor.migrate(executor.loader.graph.leaf_nodes())
