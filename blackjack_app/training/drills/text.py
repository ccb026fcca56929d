"""URLs at which the strategy drill poses one given question."""

from django.core import signing
from django.urls import reverse

from blackjack_app.domain.errors import RefusalError
from blackjack_app.strategy.text.rules import rules_query
from blackjack_app.training.drills.queries.questions import HandQuestion
from blackjack_app.training.errors import TrainingError

REVIEW = "due"
"""In a drill's URL: ask what is due first."""

_SALT = "drill.link"


def drill_url(question: HandQuestion) -> str:
    """It carries the whole question, so it means the same to whoever is sent a shared round."""
    posed = signing.Signer(salt=_SALT).sign_object(question.facts, compress=True)
    return f"{reverse('practice')}?{rules_query(question.rules, cell=question.topic, pose=posed)}"


def posed_question(posed: str) -> HandQuestion:
    try:
        return HandQuestion.from_facts(signing.Signer(salt=_SALT).unsign_object(posed))
    except signing.BadSignature:
        raise RefusalError(TrainingError.QUESTION_UNKNOWN) from None
