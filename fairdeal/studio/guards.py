"""Keeps the studio its owner's alone. Any web page that they visit can send requests to this machine."""

import secrets
from dataclasses import dataclass

from flask import Response, make_response, render_template, request

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # or the Back button could show another player's hand
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A run's folder may have come from anybody, so its pages run no script and fetch nothing.
INERT = (
    "sandbox allow-downloads; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "frame-ancestors 'none'"
)


@dataclass(frozen=True)
class Guard:
    port: int
    token: str

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"

    def check(self) -> Response | None:
        """A refusal, or None to let the request in."""
        port = "" if self.port == 80 else f":{self.port}"
        host = request.headers.get("Host", "").lower()
        if host not in (f"{LOOPBACK}{port}", f"localhost{port}"):
            return _refusal("The studio answers only at its own address.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _refusal("That request came from another site.")
        if not (
            self._is_token(request.args.get("token")) or self._is_token(request.cookies.get(self._cookie))
        ):
            return _refusal("This browser has not been given the studio's token.")
        return None

    def finish(self, response: Response) -> Response:
        if response.status_code != 403 and self._is_token(request.args.get("token")):
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="Lax")
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @property
    def _cookie(self) -> str:
        """Browsers share cookies between ports, and two studios may be open."""
        return f"fairdeal-{self.port}"

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self.token.encode())


def _refusal(reason: str) -> Response:
    return make_response(render_template("forbidden.html", reason=reason), 403)
