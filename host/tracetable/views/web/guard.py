"""Who may do what. Every request passes through here first."""

import ipaddress
import secrets
import socket
from time import monotonic

from aiohttp import web
from aiohttp.typedefs import Handler

from tracetable.language.messages import _
from tracetable.views.web.limits import Allowance
from tracetable.views.web.pages import LANGUAGE, ROOM, page

SIGNED_IN_FOR = 12 * 3600  # seconds
HEADERS = {
    # Safari 15 does not count ws: as 'self', so the page's own host is named.
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws://{host}; "
    "img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}
routes = web.RouteTableDef()


class Guard:
    def __init__(self) -> None:
        self.shared = False
        self.opening_key: str | None = None  # signs in the browser that `run` opens, once
        self.signed_in: dict[str, float] = {}
        self.requests = Allowance(burst=600, seconds=0.02)
        self.codes = Allowance(burst=20, seconds=5)
        self.pins = Allowance(burst=5, seconds=60)
        self.pins_from_the_room = Allowance(burst=30, seconds=60)
        self.cookie = "teacher"

    def is_teacher(self, request: web.Request) -> bool:
        return monotonic() < self.signed_in.get(request.cookies.get(self.cookie, ""), 0)

    def admits(self, request: web.Request) -> bool:
        """Asked again of open connections, so that locking or unsharing ends them."""
        near = self.shared or is_local(request)
        return near and (self.is_teacher(request) or not is_the_teachers(request))


GUARD = web.AppKey("guard", Guard)


def is_the_teachers(request: web.Request) -> bool:
    return request.path.startswith("/teacher")


def is_local(request: web.Request) -> bool:
    return ipaddress.ip_address(request.remote or "0.0.0.0").is_loopback


def _is_our_host(request: web.Request) -> bool:
    """A page from elsewhere can point a name of its own at us, but not a number or our name."""
    name = socket.gethostname().lower()
    try:
        host = request.url.host or ""
        if host not in ("localhost", name, f"{name.partition('.')[0]}.local"):
            ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


@web.middleware
async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
    guard, say = request.app[GUARD], request.app[LANGUAGE].say
    if not guard.requests.spend(request.remote, monotonic()):
        raise web.HTTPTooManyRequests(text=say(_("Too many requests. Wait a moment.")))
    if not _is_our_host(request):
        raise web.HTTPForbidden(text=say(_("Use the address that the teacher's console shows.")))
    acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
    if acts and request.headers.get("Origin") != f"http://{request.host}":
        raise web.HTTPForbidden(
            text=say(_("This came from another site's page, so it was refused."))
        )
    if guard.admits(request):
        return await handler(request)
    return page("sign-in.html", 401, fault="")


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    host = request.host if _is_our_host(request) else "localhost"
    response.headers.update({name: text.format(host=host) for name, text in HEADERS.items()})
    if is_the_teachers(request):  # or Back would bring it out of the cache after Lock
        response.headers["Cache-Control"] = "no-store, private"


@routes.post("/sign-in")
async def sign_in(request: web.Request) -> web.Response:
    guard, typed = request.app[GUARD], str((await request.post()).get("pin", ""))
    # The teacher's own machine has its own tries, so that the room cannot lock it out.
    limits = [(guard.pins, request.remote)]
    limits += [] if is_local(request) else [(guard.pins_from_the_room, None)]
    if not all(limit.has_some(key, monotonic()) for limit, key in limits):
        return page("sign-in.html", 429, fault="Too many tries. Wait a minute, then try again.")
    if is_secret("".join(typed.split()), request.app[ROOM].settings.pin):
        return _let_in(guard)
    for limit, key in limits:
        limit.spend(key, monotonic())
    return page("sign-in.html", 401, fault="That is not the PIN.")


@routes.get("/open/{key}")
async def open_once(request: web.Request) -> web.Response:
    guard = request.app[GUARD]
    if guard.opening_key and is_secret(request.match_info["key"], guard.opening_key):
        guard.opening_key = None
        return _let_in(guard)
    raise web.HTTPSeeOther("/teacher")


@routes.get("/teacher/signed-in")
async def signed_in(_: web.Request) -> web.Response:
    """The teacher's open pages ask. It is the guard that says no."""
    return web.Response(status=204)


@routes.post("/teacher/lock")
async def lock(request: web.Request) -> web.Response:
    guard = request.app[GUARD]
    del guard.signed_in[request.cookies[guard.cookie]]
    raise web.HTTPSeeOther("/teacher")


def is_secret(typed: str, secret: str) -> bool:
    return secrets.compare_digest(typed.encode(errors="replace"), secret.encode())


def _let_in(guard: Guard) -> web.Response:
    token = secrets.token_urlsafe()
    guard.signed_in[token] = monotonic() + SIGNED_IN_FOR
    response = web.Response(status=303, headers={"Location": "/teacher"})
    response.set_cookie(guard.cookie, token, httponly=True, samesite="Lax")
    return response
