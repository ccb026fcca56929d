"""The bank test: no kill loses or repeats anything. See `docs/development/soak-tests.md`."""
