"""One loopback server that stands in for every host."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Asked:
    host: str
    path: str
    query: dict[str, str]
    headers: Mapping[str, str]  # names in lower case
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    body: str | bytes = ""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def json(cls, value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> "Reply":
        return cls(json.dumps(value, default=str), status, "application/json", headers or {})


Handler = Callable[[Asked], Reply]
NOT_FOUND = Reply("Not found", 404)


def by_host(routes: Mapping[str, Handler]) -> Handler:
    return lambda asked: routes[asked.host](asked) if asked.host in routes else NOT_FOUND


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    answer: Handler


class _Exchange(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # a spider hangs up on a reply that is too slow or too large
            super().handle()

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0)))
        reply = self.server.answer(Asked(headers["host"], url.path, dict(parse_qsl(url.query)), headers, sent))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        declared = {"Content-Type": reply.content_type, "Content-Length": str(len(body)), **reply.headers}
        self.send_response(reply.status)
        for name, value in declared.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
        self.close_connection |= declared["Content-Length"] != str(len(body))

    do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve(answer: Handler) -> Iterator[str]:
    """Yield the server's URL, to be used as `stand_in` under [collect]."""
    with _Server(("127.0.0.1", 0), _Exchange) as server:
        server.answer = answer
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
