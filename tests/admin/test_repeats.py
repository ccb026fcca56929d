"""An admin's action takes a transaction for each table, so it can be cut short or overtaken."""

import pytest
from django.contrib import admin
from django.utils import timezone

from blackjack_app.models import Entrant, Player, Seat, User
from blackjack_app.tournaments.services import hosting
from tests.support.tables import new_player
from tests.support.tournaments import waiting
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ara():
    Visitor().sign_up("ara").open_table(mode="live")
    code = waiting(player := Player.objects.get(), new_player("bom"), new_player("cho"))
    hosting.start(code=code, host=player, now=timezone.now())
    return player


def send_again_after_first_write(boss, player, typed, written):
    form = boss.get(f"/admin/blackjack_app/player/{player.pk}/change/").form_of("[name=_save]", **typed)
    Player.objects.filter(pk=player.pk).update(**written)
    boss.post(*form)


def test_a_suspension_that_was_cut_short_is_finished_by_sending_it_again(boss, ara):
    send_again_after_first_write(boss, ara, {"is_suspended": "on"}, {"is_suspended": True})

    assert not Seat.objects.present().filter(player=ara).exists()
    assert Entrant.objects.get(player=ara).removed_at


def test_a_renaming_that_was_cut_short_is_finished_by_sending_it_again(boss, ara):
    send_again_after_first_write(boss, ara, {"name": "polite"}, {"name": "polite"})

    assert [seat.name for seat in Seat.objects.filter(player=ara)] == ["polite", "polite"]
    assert Entrant.objects.get(player=ara).name == "polite"


def test_a_user_who_was_deleted_since_the_list_was_read_is_passed_over():
    for name in ("ara", "bom"):
        Visitor().sign_up(name)
    users, pages = list(User.objects.order_by("pk")), admin.site.get_model_admin(User)
    pages.delete_model(None, User.objects.get(username="ara"))

    pages.delete_queryset(None, users)

    assert not User.objects.exists()
    assert [bool(player.closed_at) for player in Player.objects.all()] == [True, True]
