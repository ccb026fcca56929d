from django.urls import path

from . import views

urlpatterns = [
    path("", views.setup, name="test-out"),
    path("<id:test_id>/", views.shoe, name="test-out-shoe"),
]
