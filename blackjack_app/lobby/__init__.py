"""The lobby, and opening a table."""
