"""The name that a guest has until they choose one."""

import secrets

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

_NUMBERS = range(1_000, 10_000)


def generated_name() -> str:
    return _numbered(secrets.choice(_NUMBERS))


def is_generated(name: str) -> bool:
    """In any language, since the guest may have switched."""
    digits = "".join(char for char in name if char in "0123456789")
    if not digits or int(digits) not in _NUMBERS:
        return False
    return any(name == _numbered_in(language, int(digits)) for language, _label in settings.LANGUAGES)


def _numbered_in(language: str, number: int) -> str:
    with translation.override(language):
        return _numbered(number)


def _numbered(number: int) -> str:
    return _("Guest%(number)s") % {"number": number}
