"""The production server behind the bare `casino` command."""
