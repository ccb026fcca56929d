"""How the course, the daily hands and the test-out are used."""

from django.contrib import admin

from blackjack_app.models import DailyResult, LessonCheck, ShoeTest

from .base import RecordAdmin


@admin.register(LessonCheck)
class LessonCheckAdmin(RecordAdmin[LessonCheck]):
    list_display = ("player", "lesson", "is_passed", "started_at", "finished_at")
    list_filter = ("lesson", "is_passed")
    list_select_related = ("player",)
    fields = (*list_display, "options")


@admin.register(DailyResult)
class DailyResultAdmin(RecordAdmin[DailyResult]):
    list_display = ("hands", "player", "given_up", "is_listed", "finished_at")
    list_filter = ("is_listed",)
    list_select_related = ("hands", "player")
    fields = (*list_display, "moves")


@admin.register(ShoeTest)
class ShoeTestAdmin(RecordAdmin[ShoeTest]):
    list_display = ("player", "system", "is_passed", "started_at", "finished_at")
    list_filter = ("system", "is_passed")
    list_select_related = ("player",)
    fields = (*list_display, "options", "plays", "spread", "bots")
