from django.urls import path
from django.views.i18n import set_language

from . import health
from .robots import robots
from .rule_edges import rule_edges
from .rule_shorthand import rule_shorthand

urlpatterns = [
    path("language/", set_language, name="set_language"),
    path("healthz", health.healthz, name="healthz"),
    path("robots.txt", robots, name="robots"),
    path("rules/edges/", rule_edges, name="rule-edges"),
    path("rules/shorthand/", rule_shorthand, name="rule-shorthand"),
]
