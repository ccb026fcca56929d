"""A plugin: the test database is quick to make and to empty."""

import shutil

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import TransactionTestCase

from blackjack_app.admin.groups import create_viewer_group
from tests.support.processes import empty_database


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, Django is given a migrated database, and told to keep it."""
    if connection.vendor == "sqlite":
        shutil.copy(empty_database(), settings.DATABASES["default"]["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session", autouse=True)
def _emptied_by_deleting():
    """After a test that commits. Django's `flush` truncates every table, and makes every permission anew."""
    TransactionTestCase._fixture_teardown = _delete_rows


def _delete_rows(_test):
    with transaction.atomic(), connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model not in (ContentType, Permission) and model._meta.managed:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        create_viewer_group(using=connection.alias)
