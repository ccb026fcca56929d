"""The real server with one more address, `/floor/`: the least that a Django view could do for a move."""

import secrets

from django.core.signals import request_started
from django.db import transaction
from django.http import HttpResponse
from django.template import engines
from django.urls import path
from django.utils import timezone

from casino.cli import main

TEMPLATE = """<form method="post">{% csrf_token %}<ul>{% for line in lines %}
<li class="card card-{{ forloop.counter }}"><span class="rank">{{ row.count }}</span> {{ line }}</li>
{% endfor %}</ul></form>"""
LINES = [secrets.token_hex(38) for _ in range(20)]


def add_floor(**_signal):
    from blackjack_app.models import Throttle
    from casino.urls import urlpatterns

    template = engines["django"].from_string(TEMPLATE)
    Throttle.objects.get_or_create(key="floor", count=0, expires_at=timezone.now())

    def floor(request):
        assert request.session["guest_id"]
        with transaction.atomic():
            row = Throttle.objects.select_for_update().get(key="floor")
            for _ in range(2):
                Throttle.objects.create(key=secrets.token_hex(), count=0, expires_at=row.expires_at)
            row.count += 1
            row.save(update_fields=["count"])
        return HttpResponse(template.render({"row": row, "lines": LINES}, request))

    urlpatterns.append(path("floor/", floor))
    request_started.disconnect(add_floor)


if __name__ == "__main__":
    request_started.connect(add_floor)
    main()
