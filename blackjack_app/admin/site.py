"""The admin site, whose front page plots the last month."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blackjack_app.pages.accounts.forms import AdminLoginForm
from blackjack_app.services.calculations import played_round_values

from .dashboard import activity_plots, result_plot
from .dashboard_figures import last_days


class BlackjackAdminSite(admin.AdminSite):
    site_header = site_title = _("Blackjack admin")
    login_form = AdminLoginForm

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        plots = _house_plots() if request.user.has_perm("blackjack_app.view_round") else {}
        return super().index(request, {**plots, **(extra_context or {})})


def _house_plots() -> dict[str, Any]:
    days = last_days(timezone.now())
    values = played_round_values(rules for day in days for rules in day.bets)
    return {"plots": [*activity_plots(days), result_plot(days, values)]}
