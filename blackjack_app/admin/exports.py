from django.contrib.admin.options import IncorrectLookupParameters
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import URLPattern, path, reverse

from blackjack_app.core.request_pools import EXPORTS, request_pool
from blackjack_app.models import Round
from blackjack_app.records.views.downloads import csv_of_rounds

from .base import RecordAdmin


class ExportsRounds(RecordAdmin[Round]):
    """Serves the list as CSV, with the filters and the search of its URL."""

    def get_urls(self) -> list[URLPattern]:
        view = request_pool(EXPORTS)(self.admin_site.admin_view(self.export_view))
        return [path("export.csv", view, name="blackjack_app_round_export"), *super().get_urls()]

    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        try:
            rounds = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            return HttpResponseRedirect(reverse("admin:blackjack_app_round_changelist") + "?e=1")
        return csv_of_rounds(request, rounds)
