"""The account's own pages."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from blackjack_app.accounts.forms import CloseForm, EmailForm
from blackjack_app.accounts.services import closing, users
from blackjack_app.core.errors import explain
from blackjack_app.core.forms import NameForm
from blackjack_app.core.http import with_status
from blackjack_app.core.request_pools import PASSWORDS, request_pool
from blackjack_app.core.visitor import VisitorRequest
from blackjack_app.domain.errors import RefusalError
from blackjack_app.models import User
from blackjack_app.tables.services import money, names


@request_pool(post=PASSWORDS)
class PasswordChangeView(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed, and your other devices are logged out.")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: VisitorRequest) -> HttpResponse:
    player = request.visitor.player
    name = player.name if player else request.user.get_username()
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": name})
    refused = None
    if form.is_valid():
        try:
            names.rename_oneself(player=request.visitor.ensure_player(), name=form.cleaned_data["name"])
        except RefusalError as refusal:
            refused = refusal
            form.add_error(None, explain(refusal))
        else:
            messages.success(request, _("You now play as %(name)s.") % form.cleaned_data)
            return redirect("account")
    return with_status(render(request, "accounts/account.html", {"form": form}), refused)


def choose_face(request: VisitorRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            names.choose_face(player=request.visitor.ensure_player(), face=request.POST.get("face", ""))
            return redirect(reverse("account", fragment="faces"))
        except RefusalError as refusal:
            messages.warning(request, explain(refusal))
    return redirect("account")


def refill(request: VisitorRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("lobby")
    try:
        money.refill(player=request.visitor.ensure_player(), now=timezone.now())
    except RefusalError as refusal:
        messages.warning(request, explain(refusal))
    return redirect("lobby")


@request_pool(post=PASSWORDS)
@never_cache
@login_required
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def change_email(request: VisitorRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        users.change_email(user=user, email=form.cleaned_data["email"])
        messages.success(request, _("Your email address is saved."))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@request_pool(post=PASSWORDS)
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def close(request: VisitorRequest) -> HttpResponse:
    if not (request.user.is_authenticated or request.visitor.player):
        return redirect("lobby")
    form = CloseForm(request)
    if form.is_valid():
        try:
            closing.close_account(player=request.visitor.ensure_player(), now=timezone.now())
        except RefusalError as refusal:
            form.add_error(None, explain(refusal))
        else:
            logout(request)
            messages.success(request, _("The account is closed, and your names are erased."))
            return redirect("lobby")
    return render(request, "accounts/close.html", {"form": form})
