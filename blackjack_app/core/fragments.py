"""`{% fragment %}`: like `{% include ... only %}`, but the same values are rendered once a language.

Most of a table is as it was before the move, and the same for every viewer.
"""

from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Model
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString
from django.utils.translation import get_language

FRAGMENTS_KEPT = 1024


def fragment(template_name: str, **values: Hashable) -> SafeString:
    """Pass immutable values only."""
    return _rendered(template_name, get_language(), **values)


@lru_cache(maxsize=FRAGMENTS_KEPT, typed=True)
def _rendered(template_name: str, language: str, /, **values: Hashable) -> SafeString:
    _refuse_models(tuple(values.values()))
    return render_to_string(template_name, values)


def _refuse_models(value: object) -> None:
    """A model hashes by its id, so it would be taken for the same after it has changed."""
    if isinstance(value, Model):
        raise TypeError(f"A fragment cannot be given a {type(value).__name__}. Pass plain values.")
    if is_dataclass(value):
        value = tuple(getattr(value, each.name) for each in fields(value))
    for part in value if isinstance(value, tuple) else ():
        _refuse_models(part)


@receiver(file_changed)
def _forget_when_edited(**_signal: Any) -> None:
    _rendered.cache_clear()
