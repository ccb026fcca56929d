"""Every route of the site, admin's too, as the URLconf has it."""

import re
from itertools import product

from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.urls import get_resolver

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")

ROUTES = [simplify_regex(each[1]) for each in extract_views_from_urlpatterns(get_resolver().url_patterns)]
"""Such as `/tables/<slug:code>/hint/`."""


def paths_of(route, values):
    """The route with every mix of its parameters' values. A parameter without any is a `KeyError`."""
    for chosen in product(*(values[name] for name in _PARAMETER.findall(route))):
        yield _PARAMETER.sub("{}", route).format(*chosen)
