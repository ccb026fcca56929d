from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.errors import RefusalError
from blackjack_app.wording.refusals import explain


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise ValidationError(explain(refusal), code=refusal.reason.name.lower()) from None


class ParsedField(forms.Field):
    """A text field read by one of the domain's parsers, which also decides whether it may be empty."""

    def __init__(self, parse: Callable[[str], object], **options: Any) -> None:
        super().__init__(required=False, **options)
        self.parse = parse

    def to_python(self, value: object) -> object:
        with refusals_as_errors():
            return self.parse("" if value is None else str(value))


class YesNoField(forms.TypedChoiceField):
    """Unlike a checkbox, it can tell "no" from a field that was left out."""

    def __init__(self, **options: Any) -> None:
        choices = [("true", _("Yes")), ("false", _("No"))]
        super().__init__(choices=choices, coerce=lambda text: text == "true", **options)


_MAX_DIGITS = 18


def read_number(data: Mapping[str, object], name: str) -> int | None:
    """A number that one of our pages put there, or `None` if it is anything else."""
    text = str(data.get(name, ""))
    return int(text) if text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS else None
