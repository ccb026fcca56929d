from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext_lazy as _

_LISTENERS_AND_FORMATS = (
    "tables.services.sums",
    "tables.format",
    "tournaments.format",
    "tournaments.services.reactions",
    "records.services",
    "accounts.services.merging",
)


class BlackjackConfig(AppConfig):
    name = "blackjack_app"
    verbose_name = _("Blackjack")

    def ready(self) -> None:
        for module in _LISTENERS_AND_FORMATS:
            import_module(f"{self.name}.{module}")
        from .admin.groups import create_viewer_group
        from .core.migrating import record_with_the_changes

        pre_migrate.connect(record_with_the_changes, sender=self)
        # Sent for `auth` after it was sent for this app, by when Django has made this app's permissions.
        post_migrate.connect(create_viewer_group, sender=apps.get_app_config("auth"))
