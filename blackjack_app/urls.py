from django.urls import include, path, register_converter

from .pages.common.converters import IdConverter

register_converter(IdConverter, "id")

urlpatterns = [
    # Before the tables, for which `/tables/new/` would name a code.
    path("", include("blackjack_app.pages.lobby.urls")),
    path("tables/", include("blackjack_app.pages.table.urls")),
    path("", include("blackjack_app.pages.tournament.urls")),
    path("", include("blackjack_app.pages.history.urls")),
    path("stats/", include("blackjack_app.pages.stats.urls")),
    path("accounts/", include("blackjack_app.pages.accounts.urls")),
    path("", include("blackjack_app.pages.strategy.urls")),
    path("counting/", include("blackjack_app.pages.counting.urls")),
    path("practice/test-out/", include("blackjack_app.pages.testout.urls")),
    path("practice/", include("blackjack_app.pages.practice.urls")),
    path("", include("blackjack_app.pages.learn.urls")),
    path("lab/", include("blackjack_app.pages.lab.urls")),
    path("", include("blackjack_app.pages.common.urls")),
]
