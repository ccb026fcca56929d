from django.urls import path

from blackjack_app.tables.views.access import table_action

from .views import coach, live, table

urlpatterns = [
    path("<slug:code>/", table.table, name="table"),
    path("<slug:code>/name/", table.rename, name="table-rename"),
    path("<slug:code>/face/", table.choose_face, name="table-face"),
    path("<slug:code>/refill/", table.refill, name="table-refill"),
    path("<slug:code>/hint/", coach.hint, name="table-hint"),
    path("<slug:code>/why/", coach.why, name="table-why"),
    path("<slug:code>/coach/", coach.choose, name="table-coach"),
    path("<slug:code>/count/", coach.guess_count, name="table-count"),
    path("<slug:code>/leave/", table_action(table.leave), name="table-leave"),
    path("<slug:code>/hands/", table.set_own_hands, name="table-hands"),
    path("<slug:code>/bots/", table.set_bots, name="table-bots"),
    path("<slug:code>/events/", live.events, name="table-events"),
    path("<slug:code>/react/", live.react, name="table-react"),
    path("<slug:code>/free/", live.free_seat, name="table-free"),
    path("<slug:code>/listing/", live.set_listed, name="table-listing"),
]
