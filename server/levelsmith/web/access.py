"""Lets only the user's own tab in. Any other page in the same browser can also send requests to this port.

The token travels in each address and never in a cookie, which a browser would send to every port of the host.
"""

import re
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler

LOOPBACK = "127.0.0.1"

_LOOPBACK_HOST = re.compile(
    r"(([a-z0-9-]+\.)*localhost\.?|127(\.[0-9]{1,3}){3}|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE | re.ASCII
)
"""Names that no outside DNS can answer for. The port is any, because `ssh -L` may forward another."""
_REFUSAL = "This preview belongs to another address. Open the one that `levelsmith preview` printed.\n"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not (self._has_token(request) and _is_from_own_page(request)):
            raise web.HTTPForbidden(text=_REFUSAL)
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    def _has_token(self, request: web.Request) -> bool:
        # The page's files have it in their path, because a module's imports keep the path but not the query.
        offered = request.match_info.get("token") or request.query.get("token", "")
        return secrets.compare_digest(offered.encode(errors="replace"), self.token.encode())


def _is_from_own_page(request: web.Request) -> bool:
    host = request.headers.get("Host", "")
    if not _LOOPBACK_HOST.fullmatch(host):
        return False
    if "Origin" in request.headers:
        return request.headers["Origin"] == f"http://{host}"
    return request.method in ("GET", "HEAD") and "Upgrade" not in request.headers
