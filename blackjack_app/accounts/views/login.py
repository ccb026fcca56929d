"""Signing up, and logging in and out. The site and admin share the login, which takes in the guest."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from blackjack_app.accounts.forms import LoginForm, SignUpForm
from blackjack_app.accounts.queries import sit_together
from blackjack_app.accounts.services import merging, users
from blackjack_app.accounts.services.users import SIGNUPS
from blackjack_app.accounts.text import losses_of, report_on
from blackjack_app.core.error_pages import error_page
from blackjack_app.core.errors import explain
from blackjack_app.core.http import next_url, with_status
from blackjack_app.core.rate_limits import client_ip_of
from blackjack_app.core.request_pools import PASSWORDS, request_pool
from blackjack_app.core.visitor import VisitorRequest, find_guest, form_key, guest_of_login
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import Player, User


class MergingLoginView(auth_views.LoginView):
    def get_context_data(self, **extra: Any) -> dict[str, Any]:
        if guest := find_guest(self.request):
            extra |= {"guest": guest, "losses": losses_of(guest), "leaves_guest": self._leaves_guest()}
        return super().get_context_data(**extra)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        user = form.get_user()
        assert isinstance(user, User)
        # Before logging in, which ends the only session that knows the guest.
        if guest := guest_of_login(self.request, user):
            self._take(guest, user)
        return super().form_valid(form)

    def _leaves_guest(self) -> bool:
        return self.request.POST.get("leave_guest", "").lower() not in ("", "0", "false", "off")

    def _take(self, guest: Player, user: User) -> None:
        account = Player.objects.filter(user=user).first()
        sat_together = account is not None and sit_together(guest, account)
        take = merging.leave_guest_behind if self._leaves_guest() else merging.merge_guest
        take(guest=guest, user=user, form_key=form_key(self.request), now=timezone.now())
        # Another login, or a sign-up, may have come first.
        if guest.left_behind_by_id == user.pk:
            level = messages.SUCCESS if guest.merged_into_id else messages.WARNING
            messages.add_message(self.request, level, report_on(guest, sat_together=sat_together))


@request_pool(post=PASSWORDS)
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
            SIGNUPS.spend(client_ip_of(request), now=timezone.now())  # Before the password's slow hash.
            user = form.save(commit=False)
            player = users.sign_up(user=user, guest=request.visitor.player, now=timezone.now())
        except RefusalError as refusal:
            refused = refusal
            form.add_error(None if refusal.reason is SIGNUPS.reason else "username", explain(refusal))
        else:
            login(request, user)
            messages.success(request, _("Welcome, %(name)s. Your bankroll is saved.") % {"name": player.name})
            return redirect(next_url(request))
    if form.has_error("username") and _resume_sign_up(request):
        return redirect(next_url(request))
    page = render(request, "accounts/signup.html", {"form": form, "next": next_url(request)})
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


@request_pool(post=PASSWORDS)
class LoginView(MergingLoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"
    redirect_authenticated_user = True


class LogoutView(auth_views.LogoutView):
    http_method_names = ["get", "post", "options"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("account")
