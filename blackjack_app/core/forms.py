"""The fields that forms share, and how a form is rendered."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.errors import RefusalError
from blackjack_app.domain.names import PlayerName
from blackjack_app.models.people import NAME_RULE

from .errors import explain

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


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


def plain_name(text: str) -> str:
    return str(PlayerName(text))


class NameForm(forms.Form):
    name = ParsedField(
        plain_name, label=_("Your name"), help_text=NAME_RULE, widget=forms.TextInput(AS_TYPED)
    )


def optional_name_field() -> ParsedField:
    """Left empty, it stands for the name that the player has."""
    return ParsedField(
        lambda text: plain_name(text) if text.strip() else "",
        label=_("Your name"),
        help_text=_("Your friends see it at the table."),
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "nickname"}),
    )


class OptionalNameForm(forms.Form):
    name = optional_name_field()

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)


class FormRenderer(TemplatesSetting):
    """Draws `{{ form }}` and `{{ field.as_field_group }}` in the site's style."""

    form_template_name = "common/form.html"
    field_template_name = "common/field.html"
