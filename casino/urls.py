from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("blackjack_app.urls")),
]

handler400 = "blackjack_app.views.errors.bad_request"
handler403 = "blackjack_app.views.errors.forbidden"
handler404 = "blackjack_app.views.errors.not_found"
handler500 = "blackjack_app.views.errors.server_error"
