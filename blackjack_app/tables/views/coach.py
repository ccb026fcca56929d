"""The coach at the table."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blackjack_app.core.fragments import render_fragment
from blackjack_app.core.http import is_htmx
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.counting import HI_LO, System
from blackjack_app.domain.errors import RefusalError
from blackjack_app.strategy.services import preferences
from blackjack_app.strategy.text.coach import count_verdict
from blackjack_app.tables.errors import TableError
from blackjack_app.tables.forms import CoachingForm, CountGuessForm
from blackjack_app.tables.presenters.coach import coach_view, figures_of, final_count, table_count
from blackjack_app.tables.presenters.parts import CountQuestion
from blackjack_app.tables.presenters.shared import felt_of
from blackjack_app.tables.queries.state import TableState
from blackjack_app.tables.services import play

from .access import acting_player, at_table, named_step, table_action
from .rendering import after_change, render_table


@table_action
def hint(request: VisitorRequest, state: TableState) -> HttpResponse:
    number, step = named_step(request)
    player = acting_player(request)
    play.take_hint(code=state.table.code, player=player, number=number, step=step, now=timezone.now())
    return after_change(request, state)


@require_safe
@at_table
def why(request: VisitorRequest, state: TableState) -> HttpResponse:
    """The figures behind the coach's line."""
    if not is_htmx(request):
        return redirect(state.table)
    felt = felt_of(state)
    figures = figures_of(coach_view(state, request.visitor.player, felt), felt)
    return HttpResponse(render_fragment("table/controls/_figures.html", figures=figures) if figures else "")


@table_action
def choose(request: VisitorRequest, state: TableState) -> HttpResponse:
    player, form = acting_player(request), CoachingForm(request.POST)
    if not form.is_valid():
        return after_change(request, state, notice=_("There is no such choice."))
    chosen = form.cleaned_data
    preferences.choose_coaching(
        player=player, coach=chosen["coach"] or player.coach, count=chosen["count"] or player.count
    )
    return after_change(request, state)


@table_action
def guess_count(request: VisitorRequest, state: TableState) -> HttpResponse:
    player = request.visitor.player
    system = player.counts_by if player else HI_LO
    form = CountGuessForm(request.POST, system=system)
    if state.round or named_step(request)[0] != state.round_row.number:
        raise RefusalError(TableError.STALE)
    answer = (
        _verdict_on(form.cleaned_data["guess"], state, system) if form.is_valid() else form.errors["guess"][0]
    )
    asked = (state.table.code, state.round_row.number, request.POST.get("guess", ""))
    return render_table(request, state, count_answer=CountQuestion(*asked, str(answer), not form.is_valid()))


def _verdict_on(guess: float, state: TableState, system: System) -> str:
    present, final = table_count(state, system), final_count(state, system)
    return count_verdict(guess, final, next_start=present.running) if final else count_verdict(guess, present)
