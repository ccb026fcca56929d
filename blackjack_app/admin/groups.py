from typing import Any

from django.apps import apps as global_apps
from django.apps.registry import Apps
from django.contrib.auth.models import Group, Permission

VIEWER_GROUP = "Game history viewer"
_VIEWED = ("round", "gamesession", "seat", "player", "bankroll", "transfer", "tournament", "chiptransfer")


def create_viewer_group(using: str, apps: Apps = global_apps, **_signal: Any) -> None:
    """After migrating, when the permissions exist. A group that the operator has changed is left alone."""
    if not apps.all_models["blackjack_app"].keys() >= set(_VIEWED):
        return  # Only some of the migrations were asked for.
    group, is_new = Group.objects.using(using).get_or_create(name=VIEWER_GROUP)
    if is_new:
        ours = Permission.objects.using(using).filter(content_type__app_label="blackjack_app")
        group.permissions.set(ours.filter(codename__in=[f"view_{name}" for name in _VIEWED]))
