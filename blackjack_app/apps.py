from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class BlackjackConfig(AppConfig):
    name = "blackjack_app"
    verbose_name = _("Blackjack")

    def ready(self) -> None:
        from .admin.groups import create_viewer_group
        from .services._sums import add_to_sums
        from .services.signals import round_settled

        round_settled.connect(add_to_sums)
        # Sent for `auth` after it was sent for this app, by when Django has made this app's permissions.
        post_migrate.connect(create_viewer_group, sender=apps.get_app_config("auth"))
