"""The upgrade test: a large site of version 0.1.0 stays whole. See `docs/operating/reliability.md`."""
