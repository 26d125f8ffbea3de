"""WSGI middleware for chunked request bodies."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

LARGEST_UPLOAD = 32 * 1024 * 1024
IN_MEMORY, PIECE = 1024 * 1024, 64 * 1024


def with_content_length(application: WSGIApplication) -> WSGIApplication:
    """Buffer a chunked body and set its CONTENT_LENGTH, without which Django reads nothing."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "chunked" not in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
            return application(environ, start_response)
        with SpooledTemporaryFile(IN_MEMORY) as body:
            while piece := environ["wsgi.input"].read(PIECE):
                body.write(piece)
                if body.tell() > LARGEST_UPLOAD:
                    start_response("413 Content Too Large", [("Content-Type", "text/plain")])
                    return [b"The body is over 32 MB.\n"]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ, start_response)

    return serve
