from django.urls import path

from . import screen, setup, summons, views

urlpatterns = [
    path("join/", setup.join_by_code, name="join"),
    path("tournaments/new/", setup.new_tournament, name="new-tournament"),
    path("tournaments/estimate/", setup.estimate, name="tournament-estimate"),
    path("tournaments/alone/", setup.play_alone, name="tournament-alone"),
    path("tournaments/summons/", summons.summons, name="tournament-summons"),
    path("tournaments/<slug:code>/", views.tournament, name="tournament"),
    path("tournaments/<slug:code>/standings/", views.standings, name="tournament-standings"),
    path("tournaments/<slug:code>/screen/", screen.screen, name="tournament-screen"),
]
