import io
import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()
_ = get_resolver().url_patterns  # imports the views before gunicorn forks, not in each worker's first request

from accounts.http.parsing import MAX_BODY_BYTES  # noqa: E402
from config.database import limit_waits  # noqa: E402

connection_created.connect(limit_waits)

_BOUNDARY = re.compile(r""";\s*boundary="?[\w'()+,./:=? -]+"?""", re.ASCII | re.IGNORECASE)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    # Django takes a body with no Content-Length for empty, and some mobile HTTP clients always send chunks.
    if "HTTP_TRANSFER_ENCODING" in environ and environ.get("wsgi.input_terminated"):
        body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
        environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    # All that we read is UTF-8, and Django crashes on some charsets before any handler of ours can answer.
    if ";" in (content_type := environ.get("CONTENT_TYPE", "")):
        boundary = _BOUNDARY.search(content_type)
        environ["CONTENT_TYPE"] = content_type.partition(";")[0] + (boundary[0] if boundary else "")
    return _django(environ, start_response)
