"""The upgrade test: a large site of 0.1.0 stays whole. See `docs/development/soak-tests.md`."""
