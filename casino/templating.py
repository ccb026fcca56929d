"""The Jinja2 environment of every page but admin's."""

import re
from collections.abc import Iterable, Iterator, MutableMapping
from datetime import date, datetime
from importlib import import_module
from typing import Any

from django.template import defaultfilters
from django.templatetags.static import static
from django.utils import timezone, translation
from django_htmx.jinja import htmx_script
from jinja2 import ChainableUndefined, Environment, StrictUndefined, nodes
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token
from jinja2.parser import Parser

FEATURES = ("core", "strategy", "tables", "tournaments", "training", "records", "lobby")
"""Each has a module `jinja`, with the `FILTERS` and `GLOBALS` that it gives to templates."""

_LINE_BREAK = re.compile(r"\n\s*")


class DropIndentation(Extension):
    """Pages are smaller without it. So no HTML template may rely on a line break."""

    def filter_stream(self, stream: Iterable[Token]) -> Iterator[Token]:
        is_html = (getattr(stream, "name", None) or "").endswith(".html")
        for token in stream:
            is_text = is_html and token.type == TOKEN_DATA
            yield token._replace(value=_LINE_BREAK.sub(" ", token.value)) if is_text else token


class OptionalNames(Extension):
    """A name that a template was not given is an error. After `{% optional a, b %}`, those are empty."""

    tags = {"optional"}
    empty = ChainableUndefined()

    def parse(self, parser: Parser) -> list[nodes.Node]:
        line = next(parser.stream).lineno
        assignments: list[nodes.Node] = []
        while not assignments or parser.stream.skip_if("comma"):
            name = parser.stream.expect("name").value
            given, empty = nodes.Name(name, "load"), self.attr("empty")
            value = nodes.Filter(given, "default", [empty], [], None, None)
            assignments.append(nodes.Assign(nodes.Name(name, "store"), value).set_lineno(line))
        return assignments


class FlatGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering and import goes through all of them, which is slow in Jinja2's `ChainMap`."""
        return {**self.globals, **(d or {})}


def _local_date(when: date, form: str) -> str:
    return defaultfilters.date(timezone.localtime(when) if isinstance(when, datetime) else when, form)


def environment(**options: Any) -> Environment:
    options |= {
        "undefined": StrictUndefined,
        "extensions": ["jinja2.ext.i18n", DropIndentation, OptionalNames],
    }
    jinja = FlatGlobals(**options)
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals |= {
        "_": jinja.globals["gettext"],  # Jinja2's own looks that up for each call.
        "static": static,
        "htmx_script": htmx_script,
        "current_timezone": timezone.get_current_timezone_name,
    }
    jinja.filters |= {
        "capfirst": defaultfilters.capfirst,
        "floatformat": defaultfilters.floatformat,
        "timeuntil": defaultfilters.timeuntil_filter,
        "date": _local_date,
    }
    for feature in FEATURES:
        module = import_module(f"blackjack_app.{feature}.jinja")
        jinja.filters |= module.FILTERS
        jinja.globals |= module.GLOBALS
    return jinja
