"""Gives the site's database one admin for each count, with that many rounds, and prints their logins.

python -m tests.benchmarks.seeding COUNT...

The last count includes the rounds that the others are copied from. Use it on a throwaway data folder only.
"""

import json
import os
import sys

import django

ORIGINALS = 400


def seed(counts):
    from django.db import connection
    from django.test import Client
    from django.utils import timezone

    from blackjack_app.core.players import player_of_user
    from blackjack_app.models import User
    from casino.prepare import prepare_database
    from tests.benchmarks.copier import Copier
    from tests.support.sums import sum_up_afresh

    prepare_database()
    copier = Copier(ORIGINALS)
    for number, count in enumerate([*counts[:-1], counts[-1] - ORIGINALS]):
        user = User.objects.create_superuser(f"admin{number}")
        copier.give(player_of_user(user=user, now=timezone.now()), count)
        (client := Client()).force_login(user)
        yield client.session.session_key
    sum_up_afresh()
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would have done over the weeks.


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    print(json.dumps(list(seed([*map(int, sys.argv[1:])]))))
