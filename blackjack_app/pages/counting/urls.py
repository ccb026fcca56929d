from django.urls import path

from . import index_views, system_views

urlpatterns = [
    path("", system_views.systems, name="counting"),
    path("indices/", index_views.index_plays, name="index-plays"),
    path("indices/progress/", index_views.progress, name="index-progress"),
]
