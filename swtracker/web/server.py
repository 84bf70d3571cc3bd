"""The server. It has a thread of its own, so that no phone can make the GM wait."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from swtracker.core import resources
from swtracker.core.record import as_json
from swtracker.web import guards
from swtracker.web.messages import MESSAGE, Claim, Hello, Press, Update, Views
from swtracker.web.phones import Phones

LAG = 0.03
"""So that the GM's own window is painted first, and a burst of changes is sent once."""
HEARTBEAT = 10
REMOVED = 4000
"""The closing code after which the page does not try again."""
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".otf": "font/otf",
    ".png": "image/png",
}
_KEEP = {"Cache-Control": "private, max-age=86400"}

Submit = Callable[[str, Press], "Future[str]"]
"""Takes a phone's token and what it pressed. The result is why it was refused, if it was."""


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request, as from a browser that tries HTTPS first, is not."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


class Server:
    def __init__(
        self,
        listening: socket.socket,
        secret: str,
        views: Views,
        submit: Submit,
        phones_changed: Callable[[], None],
    ) -> None:
        self.port: int = listening.getsockname()[1]
        self.secret = secret
        self.phones = Phones(self._phones_changed)
        self._submit, self._tell = submit, phones_changed
        self._update = Update(views)
        own = (*resources.path("phones").iterdir(), *resources.path("fonts").glob("*.otf"))
        self._files = {each.name: each for each in own if each.suffix in _TYPES}
        self._files["icon.png"] = resources.path("icons/swtracker.png")
        self._stale: dict[web.WebSocketResponse, asyncio.Event] = {}
        self._stopping = asyncio.Event()
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._run, args=(listening,), daemon=True)
        self._thread.start()

    def publish(self, views: Views) -> None:
        self._update = Update(views)
        self._wake()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _phones_changed(self) -> None:
        self._wake()
        self._tell()

    def _wake(self) -> None:
        self._loop.call_soon_threadsafe(self._mark_stale)

    def _mark_stale(self) -> None:
        for stale in self._stale.values():
            stale.set()

    def _run(self, listening: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listening))

    async def _serve(self, listening: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=guards.LONGEST_MESSAGE)
        app.on_response_prepare.append(guards.add_headers)
        app.router.add_get("/{secret}", self._add_slash)
        app.router.add_get("/{secret}/", self._file)
        app.router.add_get("/{secret}/board", self._board)
        app.router.add_get("/{secret}/live", self._live)
        app.router.add_get("/{secret}/portraits/{key}", self._portrait)
        app.router.add_get("/{secret}/{name}", self._file)
        runner = web.AppRunner(
            app, access_log=None, logger=_LOG, keepalive_timeout=5, shutdown_timeout=0.05
        )
        await runner.setup()
        server = runner.server
        assert server is not None
        door = await self._loop.create_server(
            lambda: guards.ConnectionLimit(server), sock=listening
        )
        await self._stopping.wait()
        door.close()
        # A polite goodbye would wait for phones that are asleep.
        for each in server.connections:
            if each.transport:
                each.transport.abort()
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        guards.check(request, self.secret)
        return await handler(request)

    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self.secret}/")

    async def _file(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info.get("name", "index.html"))
        if file is None:
            raise web.HTTPNotFound
        headers = _KEEP if file.suffix in (".otf", ".png") else {}
        return web.Response(
            body=file.read_bytes(), content_type=_TYPES[file.suffix], headers=headers
        )

    async def _board(self, request: web.Request) -> web.Response:
        return web.json_response(as_json(self._update.views.board()))

    async def _portrait(self, request: web.Request) -> web.Response:
        try:
            picture = self._update.portrait(request.match_info["key"])
        except (LookupError, ValueError):
            raise web.HTTPNotFound from None
        kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=picture, content_type=kind, headers=_KEEP)

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden
        if len(self._stale) >= guards.MOST_PHONES:
            raise web.HTTPServiceUnavailable(text="The table is full.")
        link = web.WebSocketResponse(
            heartbeat=HEARTBEAT, max_msg_size=guards.LONGEST_MESSAGE, compress=False, timeout=1
        )
        self._stale[link] = asyncio.Event()
        try:
            await link.prepare(request)
            with suppress(ValidationError, TypeError, TimeoutError, ConnectionError):
                hello = Hello.model_validate_json(await link.receive_str(timeout=HEARTBEAT))
                await self._attend(link, hello.token, request.remote or "")
        finally:
            del self._stale[link]
        await link.close(code=WSCloseCode.POLICY_VIOLATION, drain=False)
        return link

    async def _attend(self, link: web.WebSocketResponse, token: str, address: str) -> None:
        self.phones.arrive(token, address)
        sending, rate = asyncio.create_task(self._send(link, token)), guards.Rate()
        try:
            async for received in link:
                if received.type != WSMsgType.TEXT or rate.exceeded():
                    return
                message = MESSAGE.validate_json(received.data)
                if isinstance(message, Claim):
                    self.phones.claim(token, self._update.id_of(message.claim))
                else:
                    refusal = await asyncio.wrap_future(self._submit(token, message))
                    await link.send_json({"refusal": refusal})
        finally:
            sending.cancel()
            self.phones.leave(token)

    async def _send(self, link: web.WebSocketResponse, token: str) -> None:
        """A slow phone skips to the latest. What changes nothing for it is not sent at all."""
        stale, sent = self._stale[link], ""
        with suppress(ConnectionError):
            while not (phone := self.phones.get(token)).removed:
                stale.clear()
                if (text := self._update.for_phone(phone)) != sent:
                    await link.send_str(sent := text)
                try:
                    await asyncio.wait_for(stale.wait(), HEARTBEAT)
                    await asyncio.sleep(LAG)
                except TimeoutError:
                    await link.send_str("{}")  # A page cannot see pings.
            await link.close(code=REMOVED, drain=False)
