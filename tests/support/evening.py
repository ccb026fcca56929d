"""A tournament as its entrants meet it, through the pages."""

from tests.support.stacking import seed_for
from tests.support.tournaments import in_dealing_order, let_pass
from tests.support.visitor import HTMX, Visitor


def host_tournament(visitor=None, **choices):
    return (
        (visitor or Visitor())
        .get("/tournaments/new/")
        .press("main button.wide", **{"name": "ara", **choices})
    )


class Evening:
    """Ara hosts, and the others have joined."""

    def __init__(self, *names, **choices):
        self.host = host_tournament(**choices)
        self.path = self.host.path
        self.people = {"ara": self.host} | {name: self.onlooker().move("join", name=name) for name in names}

    def onlooker(self, page=""):
        return Visitor().get(self.path + page)

    def start(self):
        self.host.get(self.path).move("start")
        return self.look()

    def look(self):
        for visitor in self.people.values():
            visitor.get(self.path)
        return self

    @property
    def in_order(self):
        """At the host's table."""
        return [self.people[player.name] for player in in_dealing_order(self.host.code)]

    def deal(self, values, bets):
        """Both are in dealing order."""
        order = self.in_order
        seed = seed_for(self.host.code, values, other_seeds=[None] * len(order))
        for visitor, bet in zip(order, bets, strict=True):
            visitor.get().move("deal", bet=bet, seed=seed)
        return order

    def play(self, values, bets):
        order = self.deal(values, bets)
        for visitor in order:
            visitor.get().move("stand")
        return order

    def go_on(self):
        let_pass(11)
        return self.look()


def poller_of(visitor):
    """A function that asks what the page, as it is now, would next ask by itself."""
    url = visitor.values("[hx-trigger^=every]", "hx-get")[0]
    url += "".join(f"&stamp={stamp}" for stamp in visitor.values("#stamp", "value"))
    return lambda: visitor.client.get(url, headers=HTMX)
