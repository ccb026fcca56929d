from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.domain.names import PlayerName, name_key
from blackjack_app.models import User
from blackjack_app.models.people import NAME_RULE
from blackjack_app.services.throttle import LOGINS

from .fields import ParsedField, refusals_as_errors

_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


def _plain_name(text: str) -> str:
    return str(PlayerName(text))


class NameForm(forms.Form):
    name = ParsedField(
        _plain_name, label=_("Your name"), help_text=NAME_RULE, widget=forms.TextInput(_AS_TYPED)
    )


class SignUpForm(BaseUserCreationForm[User]):
    username = ParsedField(
        _plain_name,
        label=_("User name"),
        help_text=NAME_RULE,
        widget=forms.TextInput({**_AS_TYPED, "autocomplete": "username"}),
    )

    class Meta:
        model = User
        fields = ("username",)


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not match. Only the password is case-sensitive."),
    }

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return super().clean()
        who = (name_key(self.cleaned_data["username"]), self.request.META.get("REMOTE_ADDR", ""))
        with refusals_as_errors():
            LOGINS.spend(*who, now=timezone.now())
        cleaned = super().clean()
        LOGINS.forget(*who)
        return cleaned


class AdminLoginForm(LoginForm, AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not match a staff account."),
    }
