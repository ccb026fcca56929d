"""A new password by email, where the operator has set up mail."""

from typing import Any

from django.conf import settings
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.accounts.services.users import RESET_MAILS, RESETS
from blackjack_app.core.errors import explain
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.core.request_pools import PASSWORDS, request_pool
from blackjack_app.domain.errors import RefusalError


@request_pool(post=PASSWORDS)
class RequestView(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"
    success_url = reverse_lazy("login")
    success_message = _(
        "If an account has that address, we have tried to send it a link. If none comes within a few "
        "minutes, look in your spam folder, then ask this site’s admin to set a new password for you."
    )

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_MAIL:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            RESETS.spend(client_ip_of(self.request), now=timezone.now())
            RESET_MAILS.spend(form.cleaned_data["email"].casefold(), now=timezone.now())
        except RefusalError as refusal:
            form.add_error(None, explain(refusal))
            return self.form_invalid(form)
        return super().form_valid(form)


@request_pool(post=PASSWORDS)
class ConfirmView(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset_confirm.html"
    success_url = reverse_lazy("login")
    success_message = _("Your password is set. Log in with it.")
