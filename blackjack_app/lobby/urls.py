from django.urls import path

from . import views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("friends/", views.friends, name="friends"),
    path("you/", views.you, name="you"),
    path("tables/new/", views.new_table, name="new-table"),
]
