"""A change form that stayed open while its row changed."""

import pytest
from django.contrib.auth.models import Group, Permission

from blackjack_app.models import Player, User
from tests.support.visitor import Visitor

APP = "/admin/blackjack_app/"


@pytest.fixture
def ara(db):
    Visitor().sign_up("ara")
    return User.objects.get(username="ara")


def save(boss, **edits):
    """As a browser would: a ticked box sends "on", and a list sends all that is chosen in it."""
    shown = dict.fromkeys(boss.values("[type=checkbox][checked]", "name"), "on")
    for select in boss.page.select("select[multiple]"):
        shown[select["name"]] = [option["value"] for option in select.select("[selected]")]
    return boss.press("[name=_save]", **{**shown, **edits})


@pytest.mark.parametrize(
    ("meanwhile", "edit"),
    [({"name": "하늘"}, {"is_suspended": "on"}), ({"is_suspended": True}, {"name": "하늘"})],
)
@pytest.mark.django_db(transaction=True)
def test_a_players_other_field_keeps_what_happened_meanwhile(boss, ara, meanwhile, edit):
    boss.get(f"{APP}player/{ara.player.pk}/change/")
    Player.objects.update(**meanwhile)

    save(boss, **edit)

    assert Player.objects.values_list("name", "is_suspended").get() == ("하늘", True)


def test_a_refused_form_keeps_its_edits_and_still_undoes_nothing(boss, ara):
    group = Group.objects.get()
    boss.get(f"{APP}user/{ara.pk}/change/")
    User.objects.filter(pk=ara.pk).update(is_active=False)
    assert "no space" in save(boss, username="a b", groups=[group.pk]).text(".errorlist")
    User.objects.filter(pk=ara.pk).update(email="new@example.com")

    save(boss, username="Bom")

    user = User.objects.get_by_natural_key("bom")
    assert (user.is_active, user.email, user.groups.get()) == (False, "new@example.com", group)


def test_rights_that_were_taken_away_do_not_come_back(boss, ara):
    User.objects.filter(pk=ara.pk).update(is_staff=True, is_superuser=True)
    ara.groups.add(Group.objects.get())
    boss.get(f"{APP}user/{ara.pk}/change/")
    User.objects.filter(pk=ara.pk).update(is_staff=False, is_superuser=False)
    ara.groups.clear()

    save(boss, email="ara@example.com")

    ara.refresh_from_db()
    assert (ara.email, ara.is_staff, ara.is_superuser) == ("ara@example.com", False, False)
    assert not ara.groups.exists()


def test_a_group_takes_only_the_permissions_that_were_added_or_removed(boss):
    kept, revoked, removed, added = Permission.objects.values_list("pk", flat=True)[:4]
    group = Group.objects.get()
    group.permissions.set([kept, revoked, removed])
    boss.get(f"/admin/auth/group/{group.pk}/change/")
    group.permissions.remove(revoked)
    Group.objects.update(name="Clerks")

    save(boss, permissions=[kept, revoked, added])

    assert set(Group.objects.get(name="Clerks").permissions.values_list("pk", flat=True)) == {kept, added}


def test_a_group_can_be_added(boss):
    save(boss.get("/admin/auth/group/add/"), name="Clerks")

    assert Group.objects.filter(name="Clerks").exists()
