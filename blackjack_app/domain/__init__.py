"""The rules of blackjack in plain Python: no Django, no clock, no randomness and no wording."""
