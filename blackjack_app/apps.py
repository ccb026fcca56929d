from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class BlackjackConfig(AppConfig):
    name = "blackjack_app"
    verbose_name = _("Blackjack")

    def ready(self) -> None:
        from .views.visitor import leave_guest_behind

        # A signal, so that admin's own login page does it too.
        user_logged_in.connect(leave_guest_behind)
