"""What the clients know: the requests that were acknowledged, and the results that they were shown."""

from collections import defaultdict
from dataclasses import dataclass, field

from .page import profit_shown


@dataclass
class RoundNotes:
    bets: dict = field(default_factory=dict)
    """By seat."""
    moves: dict = field(default_factory=dict)
    """The seat and its move, by step."""

    def moves_of(self, seat):
        return [move for mover, move in self.moves.values() if mover == seat]

    def profit_of(self, seat, page):
        """`None` if the page shows another number of hands than the seats have played."""
        hands = [1 + self.moves_of(each).count("split") for each in sorted(self.bets)]
        if len(page.outcomes) != sum(hands):
            return None
        outcomes = page.outcomes[sum(hands[:seat]) :][: hands[seat]]
        return profit_shown(page, self.bets[seat], self.moves_of(seat), outcomes)

    @property
    def as_script(self):
        return [self.bets[seat] for seat in sorted(self.bets)], [
            self.moves[step][1] for step in sorted(self.moves)
        ]


@dataclass
class Table:
    name: str
    path: str
    tabs: list = field(default_factory=list)
    rounds: dict = field(default_factory=lambda: defaultdict(RoundNotes))
    is_given_up: bool = False

    def seed_of(self, number):
        """It names the round, which is how the round is found in an export."""
        return f"{self.name}-{number}"


def differences(tables, scripts):
    """Compare the rounds that were played with the rounds that were stored."""
    played = {
        table.seed_of(number): notes.as_script for table in tables for number, notes in table.rounds.items()
    }
    stored = defaultdict(list)
    for script in {script["round"]: script for script in scripts}.values():
        bets = [seat["bet"] for seat in script["seats"]]
        stored[script["seats"][0]["seed"]].append((bets, script["moves"]))
    for seed in sorted({*played, *stored}):
        if stored[seed] != [played.get(seed)]:
            yield f"Round {seed} was played as {played.get(seed)} and stored as {stored[seed]}."
