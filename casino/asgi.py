"""What `casino` serves: Django on a fixed pool of threads, behind a layer that does the waiting."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings

from casino import wsgi
from casino.environment import THREADS
from casino.server.bodies import read_bodies_first
from casino.server.streams import Streams

_django: Any = WSGIMiddleware(cast(Any, wsgi.application), workers=THREADS)

application = Streams(read_bodies_first(_django, limit_bytes=settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
