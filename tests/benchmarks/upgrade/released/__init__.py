"""Runs on the code of version 0.1.0: `blackjack_app` and `tests.support` are that version's here."""
