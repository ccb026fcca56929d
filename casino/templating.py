"""What can be done to a template once, as it is loaded, is not done for each page."""

import re
from typing import Any

from django.template import Origin
from django.template.loaders import cached, filesystem
from django.utils.translation import get_language, gettext

_LINE_BREAK = re.compile(r"\n\s*")
# Any other form, and a text with a percent sign or an escape, is left to Django.
_PLAIN_TRANSLATION = re.compile(r"""\{% translate (["'])([^"'%\\]+)\1 %\}""")


class PreparingLoader(filesystem.Loader):
    """Drops the indentation, so no HTML template may rely on a line break, and translates fixed texts."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        # When debugging, an error should name its line.
        if self.engine.debug or not origin.name.endswith(".html"):
            return source
        return _PLAIN_TRANSLATION.sub(lambda found: gettext(found[2]), _LINE_BREAK.sub(" ", source))


class CacheByLanguage(cached.Loader):
    def cache_key(self, template_name: str, skip: Any = None) -> str:
        return f"{get_language()}-{super().cache_key(template_name, skip)}"
