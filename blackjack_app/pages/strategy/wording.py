"""The words of the chart, the house edge and the drills."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.odds import Cell, Kind
from blackjack_app.selectors.questions import INSURANCE
from blackjack_app.wording.coach import up_text
from blackjack_app.wording.keys import MOVE_KEYS

from .display import Play

KIND_LABELS: dict[str, StrOrPromise] = {
    Kind.HARD: gettext_lazy("Hard totals"),
    Kind.SOFT: gettext_lazy("Soft totals"),
    Kind.PAIR: gettext_lazy("Pairs"),
    INSURANCE: gettext_lazy("Insurance"),
}


def play_code(play: Play) -> str:
    return MOVE_KEYS[play.best] + (MOVE_KEYS[play.otherwise].lower() if play.otherwise else "")


def play_text(play: Play) -> str:
    if play.otherwise is None:
        return str(MOVE_LABELS[play.best])
    facts = {"best": MOVE_LABELS[play.best], "otherwise": MOVE_LABELS[play.otherwise].lower()}
    return _("%(best)s if allowed, else %(otherwise)s") % facts


def row_text(total: int, kind: Kind) -> str:
    return f"{up_text(total)},{up_text(total)}" if kind is Kind.PAIR else str(total)


def cell_text(cell: Cell | None) -> str:
    """Insurance has no cell."""
    if cell is None:
        return str(KIND_LABELS[INSURANCE])
    names = {Kind.HARD: _("hard %(total)s"), Kind.SOFT: _("soft %(total)s"), Kind.PAIR: _("pair %(total)s")}
    total = names[cell.kind] % {"total": row_text(cell.total, cell.kind)}
    return total if cell.up is None else _("%(total)s vs %(up)s") % {"total": total, "up": up_text(cell.up)}
