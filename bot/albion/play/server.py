"""The web server. It listens on loopback, and answers only pages whose address has its secret."""

import hmac
import logging
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import NamedTuple
from urllib.parse import parse_qsl

from albion.judge.game.errors import Declined
from albion.judge.game.transaction import looking
from albion.play import pages
from albion.play.practice import Practice

log = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
MOST_BYTES = 20_000
_HEADERS = {
    "Cache-Control": "no-store",
    # Each page adds a policy of its own, which names its script and its styles.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Answer(NamedTuple):
    text: str = ""
    status: HTTPStatus = HTTPStatus.OK
    kind: str = "text/html"
    go_to: str = ""


def _refusal(status: HTTPStatus, why: str) -> Answer:
    return Answer(why + "\n", status, "text/plain")


_NOT_FOUND = _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")


class PlayServer(ThreadingHTTPServer):
    def __init__(self, practice: Practice, port: int = 0) -> None:
        self.turn = threading.Lock()  # One request at a time reaches the judge.
        self.closed = False
        super().__init__((LOOPBACK, port), _Handler)
        self.practice = practice
        self.token = secrets.token_hex(16)
        self.host = f"{LOOPBACK}:{self.server_address[1]}".removesuffix(":80")
        self.url = f"http://{self.host}/{self.token}/"

    def server_close(self) -> None:
        with self.turn:  # A move that is being played is finished first.
            self.closed = True
        super().server_close()

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's would look the host's name up.

    def handle_error(self, request: object, client_address: object) -> None:
        log.debug("A connection was lost", exc_info=True)

    def get(self, name: str) -> Answer:
        if not name:
            return Answer(pages.front_page(self.practice.installation))
        if name.endswith(".svg"):
            with looking(self.practice.installation) as transaction:
                game = transaction.named(name.removesuffix(".svg"))
                return Answer(pages.last_move_map(game), kind="image/svg+xml")
        return self._game(name, [])

    def post(self, name: str, form: dict[str, str]) -> Answer:
        practice, typed = self.practice, form.get("typed", "")
        action, phase = form.get("do"), form.get("phase", "")
        try:
            if not name:
                wishes = (form.get(field, "") for field in ("variant", "power", "level"))
                name = practice.start(*wishes)
            elif action == "back":
                practice.take_back(name, phase)
            elif action not in ("play", "file", "stop"):
                return _refusal(HTTPStatus.BAD_REQUEST, "The form does not say what to do.")
            elif problems := practice.order(
                name, phase, form.get("tapped", ""), typed, run=action == "play"
            ):
                return self._game(name, problems, typed)
        except Declined as why:
            if not name:
                return Answer(pages.front_page(practice.installation, [str(why)]))
            return self._game(name, [str(why)], typed)
        return Answer(status=HTTPStatus.SEE_OTHER, go_to=self.url + name * (action != "stop"))

    def _game(self, name: str, problems: list[str], typed: str = "") -> Answer:
        with looking(self.practice.installation) as transaction:
            game = transaction.named(name)
            page = pages.game_page(game, problems, typed)
        self.practice.think_ahead(game.record.id)
        return Answer(page)


class _Handler(BaseHTTPRequestHandler):
    server: PlayServer
    timeout = 30

    def do_GET(self) -> None:
        self._send(self._answer())

    def do_POST(self) -> None:
        self._send(self._answer())

    def log_message(self, format: str, *args: object) -> None:
        """Every path holds the secret."""

    def _answer(self) -> Answer:
        server, posting = self.server, self.command == "POST"
        token, _, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        ours = f"http://{server.host}"
        if (
            self.headers.get_all("Host") != [server.host]
            or self.headers.get("Origin", "" if posting else ours) != ours
            or not hmac.compare_digest(token.encode(), server.token.encode())
        ):
            return _refusal(HTTPStatus.FORBIDDEN, "Open the address that albion play printed.")
        if not self.path.startswith(f"/{token}/"):  # Or the page's links would lose the secret.
            return Answer(status=HTTPStatus.SEE_OTHER, go_to=server.url)
        form = self._form() if posting else {}
        if isinstance(form, Answer):
            return form
        try:
            with server.turn:
                if server.closed:
                    return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, "albion play has stopped.")
                return server.post(name, form) if posting else server.get(name)
        except Declined:
            return _NOT_FOUND
        except Exception:
            log.exception("A page could not be made")
            why = "The judge has failed. Your game is saved, and the terminal has the cause."
            return _refusal(HTTPStatus.INTERNAL_SERVER_ERROR, why)

    def _form(self) -> dict[str, str] | Answer:
        length = self.headers.get("Content-Length", "")
        if not (length.isascii() and length.isdecimal()):
            return _refusal(HTTPStatus.LENGTH_REQUIRED, "The form's length is not given.")
        if len(length) > 9 or int(length) > MOST_BYTES:
            why = f"A form may have {MOST_BYTES:,} bytes. Go back, and type less."
            return _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why)
        return dict(parse_qsl(self.rfile.read(int(length)).decode(errors="replace")))

    def _send(self, answer: Answer) -> None:
        body = answer.text.encode(errors="replace")
        self.send_response(answer.status)
        own = {"Content-Type": f"{answer.kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own | {"Location": answer.go_to}).items():
            if value:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
