"""The login that the site and admin share. It settles what becomes of the browser's guest."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpResponse
from django.utils import timezone

from blackjack_app.models import Player, User
from blackjack_app.pages.common.form_keys import form_key
from blackjack_app.pages.common.visitor import find_guest, guest_of_login
from blackjack_app.selectors.merges import sit_together
from blackjack_app.services import merging

from .guest_losses import losses_of
from .guest_report import report_on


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
