"""Puts facts into the player's language. The layers below hold no wording."""
