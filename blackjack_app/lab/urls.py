from django.urls import path

from . import views

urlpatterns = [
    path("", views.lab, name="lab"),
    path("progress/", views.progress, name="lab-progress"),
]
