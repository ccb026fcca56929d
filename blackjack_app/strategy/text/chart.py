"""The chart's words, and each move's letter, which is also its key in either language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.moves import Move
from blackjack_app.odds import Cell, Kind
from blackjack_app.strategy.queries.grades import INSURANCE

from .coach import up_text

MOVE_KEYS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
INSURANCE_KEYS = {Move.INSURE: "Y", Move.DECLINE: "N"}

KIND_LABELS: dict[str, StrOrPromise] = {
    Kind.HARD: gettext_lazy("Hard totals"),
    Kind.SOFT: gettext_lazy("Soft totals"),
    Kind.PAIR: gettext_lazy("Pairs"),
    INSURANCE: gettext_lazy("Insurance"),
}


def row_text(total: int, kind: Kind) -> str:
    return f"{up_text(total)},{up_text(total)}" if kind is Kind.PAIR else str(total)


def cell_text(cell: Cell | None) -> str:
    """Insurance has no cell."""
    if cell is None:
        return str(KIND_LABELS[INSURANCE])
    names = {Kind.HARD: _("hard %(total)s"), Kind.SOFT: _("soft %(total)s"), Kind.PAIR: _("pair %(total)s")}
    total = names[cell.kind] % {"total": row_text(cell.total, cell.kind)}
    return total if cell.up is None else _("%(total)s vs %(up)s") % {"total": total, "up": up_text(cell.up)}
