"""Why a round's record does not hold."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.errors import Reason
from blackjack_app.domain.proof import Unproven

PROOF_MESSAGES: dict[Reason, StrOrPromise] = {
    Unproven.FORMAT_UNKNOWN: _("The proof has format %(format)s, and this version knows only %(known)s."),
    Unproven.NOT_HEX: _("“%(field)s” must be 64 lower-case hex digits."),
    Unproven.SHOE_UNREADABLE: _(
        "The shoe must be 52 digits from 0 to %(decks)s, the rules’ number of decks."
    ),
    Unproven.RULE_IMPOSSIBLE: _("The rule %(option)s was changed: the other rules do not allow its value."),
    Unproven.SEAL_BROKEN: _("The secret, the rules and the shoe do not give the commitment."),
    Unproven.SECRET_DIFFERS: _(
        "Neither the commitment nor the cards fit: the secret, the shoe or the rules’ decks were changed."
    ),
    Unproven.COMMITMENT_DIFFERS: _(
        "The secret deals these cards, but the hash differs: the commitment, a rule or the shoe was changed."
    ),
    Unproven.SEEDS_DIFFER: _(
        "The seeds deal other cards: a seed or the round’s number was changed, or the whole deal. "
        "Card %(place)s is %(card)s, and should be %(due)s."
    ),
    Unproven.CARD_DIFFERS: _("Card %(place)s is %(card)s, but the shuffle deals %(due)s there."),
    Unproven.CARDS_LEFT_OVER: _("Cards left the shoe that no move called for: %(count)s."),
    Unproven.PROFIT_DIFFERS: _(
        "Seat %(seat)s has a profit of %(profit)s, but its bet and cards give %(due)s."
    ),
    Unproven.RULES_CHANGED: _("The table’s rules changed after its round %(number)s."),
    Unproven.SHOE_CHANGED: _(
        "The shoe changed unseen after the table’s round %(number)s: "
        "it holds %(count)s of %(card)s, and should hold %(due)s."
    ),
    Unproven.SHOE_REPLACED: _(
        "The shoe was replaced too early after the table’s round %(number)s, with %(count)s cards left."
    ),
}
