"""The bank test: nothing is lost or done twice, whatever is killed. `docs/reliability.md` has the method."""
