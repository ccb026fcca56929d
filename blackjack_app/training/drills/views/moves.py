"""The drills that ask for a move."""

from functools import partial

from django.http import HttpResponse
from django.utils import timezone

from blackjack_app import odds
from blackjack_app.core.rate_limits import rate_limit_key
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.rules import CASINO, Rules
from blackjack_app.strategy.forms.counting import CountingChoice, counting_choice
from blackjack_app.strategy.forms.from_url import UrlRulesForm
from blackjack_app.strategy.queries.grades import INSURANCE
from blackjack_app.strategy.queries.my_casino import kept_rules, my_casino
from blackjack_app.strategy.services import calculations
from blackjack_app.strategy.services.indices import require_indices
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.training.drills.queries.choosing import next_hand, next_index_play, progress_of
from blackjack_app.training.drills.queries.count_questions import kind_of
from blackjack_app.training.drills.queries.dealing import hand_about
from blackjack_app.training.drills.queries.mastery import in_chart, memories_of
from blackjack_app.training.drills.queries.mistakes import open_mistakes, rules_last_played
from blackjack_app.training.drills.queries.questions import HandQuestion, IndexQuestion
from blackjack_app.training.drills.text import REVIEW, posed_question
from blackjack_app.training.errors import TrainingError

from .serving import CHANCE, Page, drill_view, serve, show_drill


@drill_view
def strategy_drill(request: VisitorRequest) -> HttpResponse:
    # A link to a cell means the same to everyone, so it does not depend on the last table.
    player = request.visitor.player
    usual = CASINO if "cell" in request.GET else kept_rules(player) or rules_last_played(player)
    form = UrlRulesForm(request.GET, rules=usual)
    if not form.is_valid():
        return show_drill(request, {"form": form, "drill": HandQuestion.drill})
    rules, query = form.rules, rules_query(form.rules)
    context = {"form": form, "rules": rules, "query": query}
    page = Page(HandQuestion.drill, _url(request, query), lambda: _new_hand(request, rules), context)
    return serve(request, page)


@drill_view
def index_drill(request: VisitorRequest) -> HttpResponse:
    form = UrlRulesForm(request.GET, rules=my_casino(request.visitor.player))
    context = {"form": form, "drill": IndexQuestion.drill}
    if not form.is_valid():
        return show_drill(request, context)
    try:
        choice = counting_choice(request.GET, request.visitor.player)
    except RefusalError as refusal:
        return show_drill(request, context, refusal)
    rules, query = form.rules, choice.query(form.rules)
    context |= {
        "rules": rules,
        "query": query,
        "system": choice.system,
        "other_plays": choice.other_plays(rules),
        "counting": choice,
    }
    ask = partial(_new_index_play, request, rules, choice)
    return serve(
        request, Page(IndexQuestion.drill, _url(request, query), ask, context, kind_of(choice.system))
    )


def _url(request: VisitorRequest, query: str) -> str:
    return f"{request.path}?{query}" + (f"&{REVIEW}=1" if REVIEW in request.GET else "")


def _new_hand(request: VisitorRequest, rules: Rules) -> HandQuestion:
    calculations.admit_hand(rules=rules, **rate_limit_key(request))
    if posed := request.GET.get("pose"):
        return posed_question(posed)
    if topic := request.GET.get("cell"):
        return hand_about(rules, topic, CHANCE)
    player = request.visitor.player
    chart = calculations.solve_chart(rules=rules, **rate_limit_key(request))
    mistakes = open_mistakes(player, rules) if player else []
    last_cell = progress_of(player, HandQuestion.drill).last_cell
    memories = in_chart(memories_of(player, rules.game), chart)
    return next_hand(
        rules,
        memories,
        mistakes,
        last_cell=last_cell,
        is_review=REVIEW in request.GET,
        now=timezone.now(),
        chance=CHANCE,
    )


def _new_index_play(request: VisitorRequest, rules: Rules, choice: CountingChoice) -> IndexQuestion:
    player = request.visitor.player
    indices = require_indices(rules=rules, system=choice.system, **rate_limit_key(request))
    plays = indices.best(choice.plays.number).ranked
    if topic := request.GET.get("cell"):
        plays = indices.plays_in(None if topic == INSURANCE else odds.parse_cell(topic))
    if not plays:
        raise RefusalError(TrainingError.PLAY_UNKNOWN)
    last_topic = progress_of(player, IndexQuestion.drill, kind_of(choice.system)).last_cell
    memories = memories_of(player, rules.game)
    return next_index_play(
        rules,
        indices,
        plays,
        memories,
        last_topic=last_topic,
        is_review=REVIEW in request.GET,
        now=timezone.now(),
        chance=CHANCE,
    )
