from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.accounts.services.users import LOGINS
from blackjack_app.core.forms import AS_TYPED, ParsedField, plain_name, refusals_as_errors
from blackjack_app.core.keyed_locks import KeyedLocks
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.domain.names import name_key
from blackjack_app.models import User
from blackjack_app.models.people import NAME_RULE

_LOGGING_IN = KeyedLocks()


def _email_field() -> forms.EmailField:
    help_text = _("Optional. It is used only to reset a forgotten password.")
    return forms.EmailField(label=_("Email address"), help_text=help_text, required=False, max_length=254)


class SignUpForm(BaseUserCreationForm[User]):
    username = ParsedField(
        plain_name,
        label=_("User name"),
        help_text=NAME_RULE,
        widget=forms.TextInput({**AS_TYPED, "autocomplete": "username"}),
    )
    email = _email_field()

    field_order = ("username", "password1", "password2", "email")

    class Meta:
        model = User
        fields = ("username", "email")


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not match. Only the password is case-sensitive."),
    }

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return super().clean()
        who = (name_key(self.cleaned_data["username"]), client_ip_of(self.request))
        # In turn, since a try counts as failed until it has passed.
        with _LOGGING_IN.holding(who):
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


class _ConfirmedForm(forms.Form):
    """Asks a logged-in user for their password: the page may have been left open on a shared device."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request
        if not request.user.is_authenticated:
            del self.fields["password"]

    def clean_password(self) -> None:
        credentials = {
            "username": self.request.user.get_username(),
            "password": self.cleaned_data["password"],
        }
        attempt = LoginForm(self.request, credentials)
        attempt.error_messages = {**attempt.error_messages, "invalid_login": _("That is not your password.")}
        if not attempt.is_valid():
            raise ValidationError(list(attempt.non_field_errors()))


class EmailForm(_ConfirmedForm):
    email = _email_field()

    field_order = ("email", "password")


class CloseForm(_ConfirmedForm):
    pass
