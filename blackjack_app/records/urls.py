from django.urls import path

from .views import history, review, stats

urlpatterns = [
    path("rounds/<id:round_id>/", review.review, name="review"),
    path("rounds/<id:round_id>/unshare/", review.unshare, name="unshare-round"),
    path("shared/<str:token>/", review.shared_round, name="shared-round"),
    path(
        "tournaments/<slug:code>/rounds/<id:round_id>/",
        review.tournament_round,
        name="tournament-round",
    ),
    path("history/", history.history, name="history"),
    path("history/export.csv", history.history_csv, name="history-csv"),
    path("history/export.jsonl", history.history_jsonl, name="history-jsonl"),
    path("stats/", stats.stats, name="stats"),
]
