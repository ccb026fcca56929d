"""Which games the lab has been asked about."""

from django.contrib import admin

from blackjack_app.models import Simulation

from .base import RecordAdmin


@admin.register(Simulation)
class SimulationAdmin(RecordAdmin[Simulation]):
    list_display = ("rules", "penetration", "system", "strategy", "seats", "chunks", "changed_at")
    list_filter = ("system", "strategy")
    fields = list_display
