"""Signing up, and logging in and out."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from blackjack_app.domain.errors import RefusalError
from blackjack_app.networks import address_of
from blackjack_app.pages.common.errors import error_page
from blackjack_app.pages.common.refusals import with_status
from blackjack_app.pages.common.visitor import VisitorRequest, find_guest
from blackjack_app.services import players
from blackjack_app.services.throttle import SIGNUPS
from blackjack_app.wording.refusals import explain

from .forms import LoginForm, SignUpForm
from .merging_login import MergingLoginView


@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: VisitorRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account")
    if not settings.SIGNUPS_ARE_OPEN:
        return error_page(
            403, _("Sign-ups are closed"), _("You can play as a guest, or ask the admin for an account.")
        )
    form = SignUpForm(request.POST if request.method == "POST" else None)
    refused = None
    if form.is_valid():
        try:
            SIGNUPS.spend(address_of(request), now=timezone.now())  # Before the password's slow hash.
            user = form.save(commit=False)
            player = players.sign_up(user=user, guest=request.visitor.player, now=timezone.now())
        except RefusalError as refusal:
            refused = refusal
            form.add_error(None if refusal.reason is SIGNUPS.reason else "username", explain(refusal))
        else:
            login(request, user)
            messages.success(request, _("Welcome, %(name)s. Your bankroll is saved.") % {"name": player.name})
            return redirect(_next_page(request))
    if form.has_error("username") and _resume_sign_up(request):
        return redirect(_next_page(request))
    page = render(request, "accounts/signup.html", {"form": form, "next": _next_page(request)})
    return with_status(page, refused)


def _resume_sign_up(request: VisitorRequest) -> bool:
    """A form sent twice has made its account already, and the browser has dropped that answer's cookie."""
    if find_guest(request):
        return False  # Only the login form asks what is to become of this guest.
    attempt = LoginForm(
        request, {"username": request.POST.get("username"), "password": request.POST.get("password1")}
    )
    if attempt.is_valid():
        login(request, attempt.get_user())
    return attempt.is_valid()


def _next_page(request: VisitorRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = (
        wanted.startswith("/") and wanted.isprintable() and url_has_allowed_host_and_scheme(wanted, None)
    )
    return wanted if is_ours else "/"


class LoginView(MergingLoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"
    redirect_authenticated_user = True


class LogoutView(auth_views.LogoutView):
    http_method_names = ["get", "post", "options"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("account")
