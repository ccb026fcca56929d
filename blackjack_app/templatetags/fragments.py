"""`{% fragment %}`: like `{% include ... only %}`, but the same values are rendered once a language.

Most of a table is as it was before the move, and the same for every viewer.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils.autoreload import file_changed
from django.utils.safestring import SafeString
from django.utils.translation import get_language

FRAGMENTS_KEPT = 1024

register = template.Library()


@register.simple_tag
def fragment(template_name: str, **values: Hashable) -> SafeString:
    """Pass immutable values only. A model would be taken for the same after it has changed."""
    return _rendered(template_name, get_language(), **values)


@lru_cache(maxsize=FRAGMENTS_KEPT, typed=True)
def _rendered(template_name: str, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(template_name, values)


@receiver(file_changed)
def _forget_when_edited(**_signal: Any) -> None:
    _rendered.cache_clear()
