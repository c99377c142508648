"""Listening, and running the application."""

import socket
from contextlib import suppress

import uvicorn

import kb
from kb.errors import InputError
from kb.web.access import Access
from kb.web.app import create_app
from kb.web.warming import warm_up

_SECONDS_TO_END = 5


class WebServer:
    """It listens from the start, so `url` may be opened at once. `run` answers until Ctrl-C or `stop`."""

    def __init__(self, base: kb.KnowledgeBase, uri: str | None, access: Access, port: int) -> None:
        self._base = base
        family = socket.AF_INET6 if ":" in access.host else socket.AF_INET
        try:
            self._socket = socket.create_server((access.host, port), family=family, backlog=1024)
        except (OSError, OverflowError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise InputError(
                f"Cannot listen on {access.host}, port {port}: {cause}. Check --host, or give another --port."
            ) from None
        # Else a response's body waits 40 ms for the client to acknowledge its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host = socket.gethostname() if access.host in ("0.0.0.0", "::") else access.host
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self._socket.getsockname()[1]}/"
        config = uvicorn.Config(
            create_app(base, uri, access),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_SECONDS_TO_END,
        )
        self._server = uvicorn.Server(config)

    def warm_up(self) -> None:
        """Start Neo4j, and have it plan the look-ups, which would keep the first user waiting for seconds."""
        if self._base.database.exists():
            with self._base.progress.step("Preparing the look-ups"):
                self._base.database.use(warm_up)

    def run(self) -> None:
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
