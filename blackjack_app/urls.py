from django.urls import path, register_converter
from django.views.i18n import set_language

from .views import accounts, calculator, coach, health, history, live, lobby, practice, strategy, table
from .views.converters import IdConverter

register_converter(IdConverter, "id")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("tables/new/", lobby.new_table, name="new-table"),
    path("tables/<slug:code>/", table.table, name="table"),
    path("tables/<slug:code>/name/", table.rename, name="table-rename"),
    path("tables/<slug:code>/refill/", table.refill, name="table-refill"),
    path("tables/<slug:code>/hint/", coach.hint, name="table-hint"),
    path("tables/<slug:code>/coach/", coach.choose, name="table-coach"),
    path("tables/<slug:code>/count/", coach.guess_count, name="table-count"),
    path("tables/<slug:code>/events/", live.events, name="table-events"),
    path("tables/<slug:code>/react/", live.react, name="table-react"),
    path("tables/<slug:code>/free/", live.free_seat, name="table-free"),
    path("tables/<slug:code>/listing/", live.set_listed, name="table-listing"),
    path("rounds/<id:round_id>/", coach.review, name="review"),
    path("history/", history.history, name="history"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/edge/", strategy.edge, name="edge"),
    path("odds/", calculator.calculator, name="odds"),
    path("practice/", practice.strategy_drill, name="practice"),
    path("practice/running-count/", practice.running_count_drill, name="practice-running"),
    path("practice/true-count/", practice.true_count_drill, name="practice-true"),
    path("accounts/", accounts.account, name="account"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.LoginView.as_view(), name="login"),
    path("accounts/logout/", accounts.LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.PasswordChangeView.as_view(), name="password-change"),
    path("accounts/refill/", accounts.refill, name="refill"),
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz, name="healthz"),
]
