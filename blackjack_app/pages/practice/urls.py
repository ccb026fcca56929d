from django.urls import path

from . import count_views, views

urlpatterns = [
    path("", views.strategy_drill, name="practice"),
    path("running-count/", count_views.running_count_drill, name="practice-running"),
    path("flash/", count_views.flash_drill, name="practice-flash"),
    path("deck/", count_views.deck_drill, name="practice-deck"),
    path("true-count/", count_views.true_count_drill, name="practice-true"),
    path("tray/", count_views.tray_drill, name="practice-tray"),
    path("tray-count/", count_views.tray_count_drill, name="practice-tray-count"),
    path("indices/", views.index_drill, name="practice-indices"),
]
