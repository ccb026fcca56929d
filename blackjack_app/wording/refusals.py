"""A message for every reason that something is refused. Each names the cause."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from blackjack_app.domain.errors import Broken, Reason, RefusalError
from blackjack_app.domain.money import Chips, Won
from blackjack_app.domain.moves import Move
from blackjack_app.models.labels import MOVE_LABELS
from blackjack_app.odds import Unanswerable
from blackjack_app.services.reasons import Denied

from .lab_refusals import LAB_MESSAGES
from .learning_refusals import LEARNING_MESSAGES
from .money import chips_text, won
from .proof import PROOF_MESSAGES
from .tournament_refusals import TOURNAMENT_MESSAGES

MESSAGES: dict[Reason, StrOrPromise] = {
    Broken.CARD_UNKNOWN: _(
        "“%(card)s” is not a card. Write a rank (A, 2-9, T, J, Q, K) and a suit (C, D, H, S)."
    ),
    Broken.CARDS_RAN_OUT: _("The round needs more cards than the %(count)s given."),
    Broken.CARD_TOO_OFTEN: _(
        "%(card)s appears %(count)s times, but the shoe holds only %(decks)s of each card."
    ),
    Broken.AMOUNT_EMPTY: _("Enter an amount, such as 10,000."),
    Broken.AMOUNT_TOO_LONG: _("That is too long for an amount: use at most %(limit)s characters."),
    Broken.AMOUNT_NEGATIVE: _("The amount cannot be negative."),
    Broken.AMOUNT_HAS_POINT: _("“%(text)s” has a decimal point. Write a whole amount, such as 10,000."),
    Broken.AMOUNT_UNREADABLE: _("“%(text)s” is not an amount. Write it like 10,000 or 10k."),
    Broken.BET_TOO_SMALL: _("The minimum bet is %(minimum)s."),
    Broken.BET_TOO_LARGE: _("The maximum bet is %(maximum)s."),
    Broken.BET_MISSING: _("Each seat needs a bet in this game."),
    Broken.BET_NOT_TAKEN: _("This game is played without bets."),
    Broken.NAME_EMPTY: _("Enter a name."),
    Broken.NAME_TOO_LONG: _("“%(name)s” is too long: a name has at most %(limit)s characters."),
    Broken.NAME_HAS_SPACE: _("“%(name)s” has a space in it, which a name cannot have. Try “%(offer)s”."),
    Broken.NAME_HAS_SPACE_AND_MORE: _("“%(name)s” has a space in it, which a name cannot have."),
    Broken.NAME_HAS_COMMA: _("“%(name)s” has a comma in it, which a name cannot have."),
    Broken.NAME_HAS_INVISIBLE: _(
        "“%(name)s” has an invisible character in it, as some emoji do. A name cannot have one."
    ),
    Broken.NAME_IS_DEALERS: _("“%(name)s” is the dealer’s name. Choose another."),
    Broken.NAME_REPEATED: _("The name “%(name)s” is already at this table. Choose another."),
    Broken.SEAT_COUNT: _("This game seats at least 1 and at most %(limit)s, not %(count)s."),
    Broken.SEED_UNUSABLE: _("A seed has at most %(limit)s characters, all of them visible."),
    Broken.GAME_UNKNOWN: _("There is no game “%(game)s”. Choose from: %(known)s."),
    Broken.OPTION_NEEDS_NO_PEEK: _("“%(option)s” needs a game with no hole card: set peek to false."),
    Broken.GAME_TAKES_NO_OPTIONS: _("Only the casino game takes options; %(game)s has fixed rules."),
    Broken.OPTION_UNKNOWN: _("There is no option “%(option)s”. Choose from: %(known)s."),
    Broken.OPTION_VALUE: _("%(option)s cannot be “%(value)s”. Choose from: %(choices)s."),
    Broken.RULES_TOO_LONG: _("That is too long for a line of rules: use at most %(limit)s characters."),
    Broken.RULE_WORD_UNKNOWN: _(
        "“%(word)s” is not a rule. Write rules like 6D H17 DAS LS 3:2 4.5/6, or an option as NAME=VALUE."
    ),
    Broken.RULE_WORD_OUT_OF_RANGE: _("“%(word)s” is out of range. Choose from: %(choices)s."),
    Broken.RULES_CONTRADICT: _("“%(first)s” and “%(second)s” contradict each other. Keep one."),
    Broken.MOVE_UNKNOWN: _("There is no move “%(word)s”. Choose from: %(known)s."),
    Broken.SYSTEM_UNKNOWN: _("There is no counting system “%(system)s”. Choose from: %(known)s."),
    Broken.MOVE_ILLEGAL: _("“%(move)s” is not allowed now. This hand may: %(allowed)s."),
    Broken.MOVES_MISSING: _("The moves end before the round does. The next hand may: %(allowed)s."),
    Broken.MOVES_LEFT_OVER: _("The round is over, with moves left over: %(count)s."),
    Broken.SCRIPT_NOT_JSON: _("The script on line %(line)s is not valid JSON (%(detail)s)."),
    Broken.SCRIPT_NOT_OBJECT: _("A script must be a JSON object."),
    Broken.SCRIPT_NOT_TEXT: _("The script on line %(line)s is not UTF-8 text. Save the file as UTF-8."),
    Broken.SCRIPT_TOO_LARGE: _(
        "The script on line %(line)s is longer than %(length)s characters or nested more than %(depth)s deep."
    ),
    Broken.SCRIPT_NUMBER_TOO_LONG: _("The script on line %(line)s has a number of over %(limit)s digits."),
    Broken.SCRIPT_KEY_REPEATED: _("The script on line %(line)s gives “%(field)s” twice. Keep one."),
    Broken.SCRIPT_FIELD_MISSING: _("The script has no “%(field)s”."),
    Broken.SCRIPT_FIELD_TYPE: _("“%(field)s” must be a JSON %(expected)s."),
    **PROOF_MESSAGES,
    **TOURNAMENT_MESSAGES,
    **LEARNING_MESSAGES,
    **LAB_MESSAGES,
    Unanswerable.NOTHING_TO_COUNT: _(
        "This game is shuffled for every round, so no count builds up and it has no index plays."
    ),
    Unanswerable.INPUT_TOO_LONG: _("“%(field)s” is too long: use at most %(limit)s characters."),
    Unanswerable.CARD_UNKNOWN: _("“%(card)s” is not a card. Write A, 2 to 10, T, J, Q or K."),
    Unanswerable.CARD_TOO_OFTEN: _(
        "%(card)s appears %(count)s times, but a %(decks)s-deck shoe holds only %(limit)s."
    ),
    Unanswerable.ACE_OR_ARTICLE: _(
        "In “%(text)s”, “a” may or may not be an ace. Write only the cards, such as A 7 or K 5."
    ),
    Unanswerable.SPADE_OR_PAIR: _(
        "“%(text)s” may be one spade or a pair. Add the next card, or write %(rank)s-%(rank)s."
    ),
    Unanswerable.HAND_IS_TOTAL: _(
        "“%(text)s” is a total, and exact values need the cards. Write them, such as 10 6 or A 7."
    ),
    Unanswerable.TOTAL_UNKNOWN: _(
        "The chart has no total “%(text)s”. Hard totals run from 4 to 21, and soft ones from 12 to 21."
    ),
    Unanswerable.HAND_TOO_SHORT: _("A hand needs at least two cards, and this one has %(count)s."),
    Unanswerable.HAND_BUST: _("That hand is bust at %(total)s, so it has no move left."),
    Unanswerable.HAND_NATURAL: _("That hand is a blackjack, so it has no move to make."),
    Unanswerable.HAND_CHARLIE: _(
        "Under these rules %(count)s cards are a Charlie, which has no move to make."
    ),
    Unanswerable.HAND_STANDS_ON_21: _(
        "A hand of 21 stands by itself in this game, so it has no move to make."
    ),
    Unanswerable.UP_MISSING: _("The dealer’s up card is missing."),
    Unanswerable.UP_NOT_SHOWN: _("The dealer shows no card in the %(game)s game. Leave the up card out."),
    Unanswerable.UP_TOO_MANY: _("The dealer shows one up card, not %(count)s."),
    Unanswerable.UP_GIVEN_TWICE: _(
        "The dealer’s up card is given twice, as “%(first)s” and as “%(second)s”. Keep one."
    ),
    Unanswerable.COUNTS_NOT_TEN: _(
        "The unseen cards need ten counts (A, 2 to 9, ten-valued), not %(count)s."
    ),
    Unanswerable.COUNT_MISSING: _("The unseen count for %(card)s is missing."),
    Unanswerable.COUNT_NEGATIVE: _("The unseen count for %(card)s cannot be negative."),
    Unanswerable.COUNT_UNREADABLE: _(
        "The unseen count for %(card)s is “%(text)s”. Write a whole number, such as 12."
    ),
    Unanswerable.COUNT_TOO_LARGE: _(
        "The unseen count for %(card)s is %(count)s, but the shoe has only %(limit)s left."
    ),
    Unanswerable.UNSEEN_TOO_FEW: _(
        "Too few unseen cards: they add up to %(pips)s points, and finishing the round can take %(needed)s."
    ),
    Unanswerable.UNSEEN_ONLY_NATURAL: _(
        "Every unseen card would give the dealer a blackjack, so the round would already be over."
    ),
    Unanswerable.CELL_UNKNOWN: _("The chart for these rules has no cell “%(cell)s”."),
    Unanswerable.NO_DECISION: _("There is no decision to make now."),
    Denied.TOO_MANY_RULE_SETS: _(
        "Too many new rule sets were asked for from your address. Try again in %(minutes)s min. "
        "The standard games and the presets still work."
    ),
    Denied.TOO_MANY_HANDS: _(
        "Too many hands with custom rules or counts were asked for from your address. "
        "Try again in %(minutes)s min. The standard games and the presets still work."
    ),
    Denied.SOLVER_BUSY: _("The server is working out other rules. Try again in a few seconds."),
    Denied.STILL_SOLVING: _(
        "The index plays for these rules are being worked out. It takes a few seconds, once."
    ),
    Denied.QUESTION_UNKNOWN: _("That question is out of date, so the answer was not counted."),
    Denied.COUNT_NOT_WHOLE: _("Write the count as a whole number from −999 to 999, such as −2 or 3."),
    Denied.STALE: _("The table had already moved on, so that click changed nothing."),
    Denied.NOT_SEATED: _("You have no seat at this table."),
    Denied.NOT_YOUR_TURN: _("It is not your turn."),
    Denied.BET_COUNT: _("Each of your seats needs one bet: %(count)s in all."),
    Denied.BET_NOT_COVERED: _("%(price)s is more than your bankroll of %(balance)s."),
    Denied.BETS_NOT_COVERED: _(
        "Your bets add up to %(total)s, which is more than your bankroll of %(balance)s."
    ),
    Denied.OWN_HAND_COUNT: _("You can play 1 to %(limit)s hands, not %(count)s."),
    Denied.BOT_COUNT: _("A table can have 0 to %(limit)s bots, not %(count)s."),
    Denied.HANDS_ARE_SOLO_ONLY: _("You can play several hands only at a solo table."),
    Denied.BOTS_NOT_TAKEN: _("Bots sit only at solo and live tables."),
    Denied.GAME_HAS_ONE_SEAT: _("A duel is one hand against the dealer, without bots or further hands."),
    Denied.TOO_FEW_SEATS: _(
        "That would take %(count)s seats, and the table has %(limit)s. Choose fewer bots."
    ),
    Denied.COMPANY_IN_MID_ROUND: _("Hands and bots can be changed only between rounds."),
    Denied.MOVE_NOT_COVERED: _("“%(move)s” costs %(price)s, and your bankroll has %(balance)s."),
    Denied.REFILL_NOT_NEEDED: _("You can refill once your bankroll is under %(minimum)s."),
    Denied.REFILL_WITH_OPEN_WAGER: _("Finish your open hands before you refill."),
    Denied.ADJUSTMENT_OVERDRAWS: _("That would take the balance of %(balance)s below zero."),
    Denied.ADJUSTMENT_STALE: _(
        "This bankroll was adjusted after you opened the form, so nothing more was done."
    ),
    Denied.USER_NAME_TAKEN: _("That user name is taken."),
    Denied.ALREADY_SIGNED_UP: _("You have already signed up. Log in instead."),
    Denied.GAME_IS_SOLO_ONLY: _("A duel is for one player. Choose Solo, or another game."),
    Denied.STAFF_CANNOT_CLOSE: _("An admin’s account cannot be closed. Have its staff status removed first."),
    Denied.SUSPENDED: _("An admin has suspended you from playing. Your history is still yours to read."),
    Denied.TOO_MANY_RESETS: _("Too many links have been asked for. Try again in %(minutes)s min."),
    Denied.HINTS_ARE_OFF: _("The host opened this table without hints."),
    Denied.TABLE_FULL: _("All seats are taken. You can watch until one is free."),
    Denied.NOT_HOST: _("Only the host can do that."),
    Denied.ONLY_BETWEEN_ROUNDS: _("A seat can be freed only between rounds."),
    Denied.REACTION_UNKNOWN: _("There is no such choice."),
    Denied.REACTION_TOO_SOON: _("Wait a moment before you react again."),
    Denied.TOO_MANY_TABLES: _("You already sit at %(limit)s tables. Leave one in the lobby first."),
    Denied.TOO_MANY_LOGINS: _("Too many failed logins. Try again in %(minutes)s min."),
    Denied.TOO_MANY_GUESTS: _(
        "Too many new guests have come from your address. Try again in %(minutes)s min, or log in."
    ),
    Denied.TOO_MANY_SIGNUPS: _(
        "Too many sign-ups have come from your address. Try again in %(minutes)s min, or play as a guest."
    ),
}


def explain(refusal: RefusalError) -> str:
    return str(MESSAGES[refusal.reason]) % {name: _worded(fact) for name, fact in refusal.facts.items()}


def _worded(fact: object) -> object:
    match fact:
        case Won():
            return won(fact)
        case Chips():
            return chips_text(fact)
        case Move():
            return MOVE_LABELS[fact]
        case tuple():
            return ", ".join(str(_worded(each)) for each in fact)
    return fact
