"""Makes the site's styles and scripts small and few on their way out, so that their sources need not be."""

from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile
from whitenoise.storage import CompressedManifestStaticFilesStorage


def _minified_css(text: str) -> str:
    # Inside `@layer` and `@container`, rcssmin would drop the space of `.seat :is(…)`.
    return str(cssmin(text.replace(" :", " *:")))


_MINIFIERS = {"css": _minified_css, "js": jsmin, "js/table": jsmin}
"""By the folder under `static/`. Other apps' files, and the proof's, are left as they come."""

_Sources = dict[str, tuple[Any, str]]


class MinifyingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]  # WhiteNoise has no types.
    # So that an imported module is cached for good too. Django's own patterns miss minified imports.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>"(?P<url>\.\.?/[\w/-]+\.js)")', '"%(url)s"'),)),
    )
    max_post_process_passes = 10

    def post_process(self, paths: _Sources, **options: Any) -> Iterator[object]:
        if not options.get("dry_run"):
            for name, text in _minified(paths).items():
                Path(self.path(name)).write_text(text, "utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def _minified(paths: _Sources) -> dict[str, str]:
    texts = {
        Path(name): minify(Path(storage.path(path)).read_text("utf-8"))
        for name, (storage, path) in paths.items()
        if (minify := _MINIFIERS.get(Path(name).parent.as_posix()))
    }
    for bundle, parts in settings.STYLE_BUNDLES.items():
        texts[Path(f"css/{bundle}.css")] = "".join(texts[Path(f"css/{part}.css")] for part in parts)
    return {str(name): text for name, text in texts.items()}


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]  # WhiteNoise has no types.
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        """Nobody asks whether a file that is cached for good has changed, so it needs no validators."""
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        if response.status_code == HTTPStatus.OK and "immutable" in response.get("Cache-Control", ""):
            del response["ETag"], response["Last-Modified"]
        return response
