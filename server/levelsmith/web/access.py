"""Only the user's own tab gets in: any other page in the same browser can also send requests to this port."""

import secrets
from collections.abc import Awaitable, Callable

from aiohttp import web

LOOPBACK = "127.0.0.1"

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_REFUSAL = "This preview belongs to another address. Open the one that `levelsmith preview` printed.\n"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    def __init__(self, port: int) -> None:
        self._token = secrets.token_urlsafe(24)
        self._host = LOOPBACK if port == 80 else f"{LOOPBACK}:{port}"
        # A browser shares cookies among the ports of a host, and two previews may run at once.
        self._cookie = f"levelsmith-{port}"

    @property
    def address(self) -> str:
        return f"http://{self._host}/?token={self._token}"

    @web.middleware
    async def guard(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        if not self._admits(request):
            raise web.HTTPForbidden(text=_REFUSAL)
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
            if "token" in request.query:
                response.set_cookie(self._cookie, self._token, httponly=True, samesite="Strict")
        return response

    def _admits(self, request: web.Request) -> bool:
        offered = request.query.get("token", request.cookies.get(self._cookie, ""))
        origin = request.headers.get("Origin")
        may_write = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
        return (
            secrets.compare_digest(offered.encode(errors="replace"), self._token.encode())
            and request.headers.get("Host") == self._host
            and (origin == f"http://{self._host}" or (origin is None and not may_write))
        )
