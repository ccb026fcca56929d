"""Whole rounds with whatever cards come. Unlike a long stacked run, they keep the chain of shoes whole."""

from blackjack_app.domain.rules import rules_for
from blackjack_app.models import GameSession, Player
from blackjack_app.tables.queries.loading import load_state
from blackjack_app.tables.services import tables
from tests.support.stacking import reseal
from tests.support.tables import NOON, bet, move
from tests.support.vectors import SECRET

# The moves that cost most come first, so that a few rounds have every kind of stake.
GREEDY = ("insure", "split", "double", "stand")
# With `SECRET`, seven seats that split and hit all they can take 54 cards from one deck.
SPARE_DECK = {"decks": 1, "resplit_aces": True, "hit_split_aces": True}
SPARE_DECK_SEED = "180"


def local_table(player, names, game="casino", **options):
    rules, mode = rules_for(game, options), GameSession.Mode.LOCAL
    return tables.open_table(player=player, rules=rules, mode=mode, names=names, now=NOON).code


def finish(code, liked=GREEDY):
    while (state := load_state(code)).round:
        index = state.round.waiting_seats[-1]
        player = Player.objects.get(pk=state.wagers[index].player_id)
        offered = state.offered_to(state.turn_of(player), player.bankroll)
        move(code, player, next(word for word in (*liked, "stand", "decline") if word in offered))


def play_rounds(code, *players, count=1, liked=GREEDY, seed="seed"):
    for _ in range(count):
        for player in players:
            bet(code, player, bets=[1_000] * len(load_state(code).seats_of(player)), seed=seed)
        finish(code, liked)


def play_into_a_spare_deck(player):
    code = local_table(player, list("abcdefg"), **SPARE_DECK)
    state = load_state(code)
    reseal(code, secret=SECRET)
    play_rounds(code, player, liked=("split", "hit", "insure"), seed=SPARE_DECK_SEED)
    return state.round_row.pk
