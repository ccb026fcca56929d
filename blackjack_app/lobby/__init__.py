"""The front pages of Play, Friends and You, and opening a table."""
