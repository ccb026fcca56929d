"""The wall clock can be set back. A stored time that lies too far ahead shows that it was."""

from datetime import datetime, timedelta

SKEW = timedelta(seconds=10)
"""Allowed between the clocks of one site's machines, and between reading the time and using it."""


def lies_ahead(moment: datetime, now: datetime) -> bool:
    """Whether something that has happened seems not to have happened yet."""
    return moment > now + SKEW


def is_within(length: timedelta, *, since: datetime, now: datetime) -> bool:
    return now < since + length and not lies_ahead(since, now)
