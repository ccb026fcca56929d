from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from .views import accounts, calculator, health, history, lobby, practice, strategy, table

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("tables/new/", lobby.new_table, name="new-table"),
    path("tables/<slug:code>/", table.table, name="table"),
    path("tables/<slug:code>/name/", table.rename, name="table-rename"),
    path("tables/<slug:code>/refill/", table.refill, name="table-refill"),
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
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.PasswordChangeView.as_view(), name="password-change"),
    path("accounts/refill/", accounts.refill, name="refill"),
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz, name="healthz"),
]
