"""A tournament's tables and places, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blackjack_app.tournaments.queries.overview import StageOverview, TableOverview


def table_title(*, stage: int, is_final: bool, table: int, play_off: int) -> str:
    if not is_final:
        title = _("Table %(number)s") % {"number": table}
    else:
        title = _("The final") if stage > 1 else _("The table")
    return _("%(table)s, play-off %(number)s") % {"table": title, "number": play_off} if play_off else title


def title_in(table: TableOverview, stage: StageOverview) -> str:
    return table_title(
        stage=stage.number, is_final=stage.is_final, table=table.number, play_off=table.play_off
    )


def progress_text(table: TableOverview) -> str:
    if table.is_done:
        return _("All hands played") if table.hand_number == table.hands else _("Decided early")
    if table.is_play_off:
        return _("Play-off hand %(number)s") % {"number": table.play_off}
    sentence = (
        _("Last hand! %(number)s of %(count)s") if table.is_last_hand else _("Hand %(number)s of %(count)s")
    )
    return sentence % {"number": table.hand_number, "count": table.hands}


def play_off_text() -> str:
    return _("A tie! One more hand, with fresh chips.")


def stakes_text(table: TableOverview, stage: StageOverview) -> str:
    """What the table plays for."""
    if table.is_play_off:
        return play_off_text()
    if stage.is_final:
        return _("The most chips win.")
    sentence = ngettext(
        "The best %(count)s goes to the final.", "The best %(count)s go to the final.", table.places
    )
    return sentence % {"count": table.places}
