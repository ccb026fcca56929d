from blackjack_app.models import GameSession, Tournament
from blackjack_app.models.short_codes import new_table_short_code


def unused_short_code() -> str:
    """A tournament that version 0.2.0 opened may have a code that now belongs to tables."""
    while True:
        code = new_table_short_code()
        tournaments = Tournament.objects.filter(short_code=code).exclude(short_code="")
        if not (GameSession.objects.with_short_code(code).exists() or tournaments.exists()):
            return code
