from django.urls import path

from . import my_casino, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("tables/new/", views.new_table, name="new-table"),
    path("my-casino/", my_casino.my_casino, name="my-casino"),
]
