"""The site as a WSGI application, which `runserver` and `casino.asgi` both serve."""

import os

from django.core.wsgi import get_wsgi_application
from django.utils import timezone

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

application = get_wsgi_application()

from blackjack_app.services.heartbeat import note_server_start  # noqa: E402  # It needs the models.

note_server_start(now=timezone.now())
