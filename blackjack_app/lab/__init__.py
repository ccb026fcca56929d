"""The lab: what a bet spread wins and risks in a game."""
