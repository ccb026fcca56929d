from django.urls import path, register_converter
from django.views.i18n import set_language

from .views import (
    account,
    calculator,
    coach,
    health,
    history,
    live,
    lobby,
    login,
    password_reset,
    practice,
    review,
    stats,
    strategy,
    table,
)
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
    path("rounds/<id:round_id>/", review.review, name="review"),
    path("shared/<str:token>/", review.shared_round, name="shared-round"),
    path("stats/", stats.stats, name="stats"),
    path("history/", history.history, name="history"),
    path("accounts/", account.account, name="account"),
    path("accounts/signup/", login.sign_up, name="signup"),
    path("accounts/login/", login.LoginView.as_view(), name="login"),
    path("accounts/logout/", login.LogoutView.as_view(), name="logout"),
    path("accounts/password/", account.PasswordChangeView.as_view(), name="password-change"),
    path("accounts/email/", account.change_email, name="email-change"),
    path("accounts/close/", account.close, name="account-close"),
    path("accounts/reset/", password_reset.RequestView.as_view(), name="password-reset"),
    path(
        "accounts/reset/<uidb64>/<token>/",
        password_reset.ConfirmView.as_view(),
        name="password-reset-confirm",
    ),
    path("accounts/refill/", account.refill, name="refill"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("strategy/edge/", strategy.edge, name="edge"),
    path("odds/", calculator.calculator, name="odds"),
    path("practice/", practice.strategy_drill, name="practice"),
    path("practice/running-count/", practice.running_count_drill, name="practice-running"),
    path("practice/true-count/", practice.true_count_drill, name="practice-true"),
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz, name="healthz"),
]
