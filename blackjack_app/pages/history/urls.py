from django.urls import path

from . import export_views, review_views, unshare_views, views

urlpatterns = [
    path("rounds/<id:round_id>/", review_views.review, name="review"),
    path("rounds/<id:round_id>/unshare/", unshare_views.unshare, name="unshare-round"),
    path("shared/<str:token>/", review_views.shared_round, name="shared-round"),
    path(
        "tournaments/<slug:code>/rounds/<id:round_id>/",
        review_views.tournament_round,
        name="tournament-round",
    ),
    path("history/", views.history, name="history"),
    path("history/export.csv", export_views.history_csv, name="history-csv"),
    path("history/export.jsonl", export_views.history_jsonl, name="history-jsonl"),
]
