"""The coach at the table."""

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from blackjack_app.domain.counting import HI_LO, System
from blackjack_app.domain.errors import RefusalError
from blackjack_app.pages.common.visitor import VisitorRequest
from blackjack_app.selectors.state import TableState
from blackjack_app.services import coach
from blackjack_app.services.reasons import Denied
from blackjack_app.wording.coach import count_verdict

from .access import acting_player, named_step, table_action
from .coach_display import final_count, table_count
from .coach_forms import CoachingForm, CountGuessForm
from .rendering import after_change, render_table


@table_action
def hint(request: VisitorRequest, state: TableState) -> HttpResponse:
    number, step = named_step(request)
    player = acting_player(request)
    coach.take_hint(code=state.table.code, player=player, number=number, step=step, now=timezone.now())
    return after_change(request, state)


@table_action
def choose(request: VisitorRequest, state: TableState) -> HttpResponse:
    player, form = acting_player(request), CoachingForm(request.POST)
    if not form.is_valid():
        return after_change(request, state, notice=_("There is no such choice."))
    chosen = form.cleaned_data
    coach.choose_coaching(
        player=player, coach=chosen["coach"] or player.coach, count=chosen["count"] or player.count
    )
    return after_change(request, state)


@table_action
def guess_count(request: VisitorRequest, state: TableState) -> HttpResponse:
    player = request.visitor.player
    system = player.counts_by if player else HI_LO
    form = CountGuessForm(request.POST, system=system)
    if state.play or named_step(request)[0] != state.record.number:
        raise RefusalError(Denied.STALE)
    verdict = _verdict_on(form.cleaned_data["guess"], state, system) if form.is_valid() else ""
    return render_table(request, state, count_form=form, count_verdict=verdict)


def _verdict_on(guess: float, state: TableState, system: System) -> str:
    present, final = table_count(state, system), final_count(state, system)
    return count_verdict(guess, final, next_start=present.running) if final else count_verdict(guess, present)
