"""Static files, served from where they are installed, so that no site has a collectstatic step."""

import gzip
import zlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


@cache
def static(path: str) -> str:
    """The file's URL, which changes with its content so that browsers may keep it for good."""
    found = finders.find(path)
    if found is None:
        raise FileNotFoundError(f"There is no static file {path}")
    return f"{settings.STATIC_URL}{path}?v={zlib.crc32(Path(found).read_bytes()):x}"


@cache
def _gzipped(filename: str) -> bytes:
    return gzip.compress(Path(filename).read_bytes(), compresslevel=6)


class StaticFiles(WhiteNoiseMiddleware):
    """WhiteNoise, with each text file compressed once, when it is first asked for."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        response = WhiteNoiseMiddleware.serve(static_file, request)
        if (
            response.status_code == 200
            and (file := response.file_to_stream)
            and request.path.endswith((".css", ".js", ".svg"))
            and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        ):
            file.close()
            response = HttpResponse(_gzipped(file.name), headers=response.headers)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
        response["Vary"] = "Accept-Encoding"
        if "v" in request.GET:
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response
