from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.contrib.contenttypes.views import shortcut
from django.urls import include, path

# Admin's own "View on site" would tell any staff member a table's URL, which is its invitation.
_view_on_site = permission_required("blackjack_app.change_gamesession", raise_exception=True)(shortcut)

urlpatterns = [
    path("admin/r/<path:content_type_id>/<path:object_id>/", admin.site.admin_view(_view_on_site)),
    path("admin/", admin.site.urls),
    path("", include("blackjack_app.urls")),
]

handler400 = "blackjack_app.core.error_pages.bad_request"
handler403 = "blackjack_app.core.error_pages.forbidden"
handler404 = "blackjack_app.core.error_pages.not_found"
handler500 = "blackjack_app.core.error_pages.server_error"
