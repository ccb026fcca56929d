"""Tournaments. A change locks the tournament or one of its tables. A latecomer needs both, in that order."""
