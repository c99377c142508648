"""Serving the web page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from kb.api.base import Base

if TYPE_CHECKING:
    from kb.api import KnowledgeBase
    from kb.web.server import WebServer

DEFAULT_PORT = 8765


class WebMethods(Base):
    def serve(
        self,
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        *,
        token: str | None = None,
        allow_hosts: Sequence[str] = (),
    ) -> None:
        """Serve the web page and its JSON API until Ctrl-C. Any host but this machine's loopback needs a token."""
        server = self.web_server(host, port, token=token, allow_hosts=allow_hosts)
        server.warm_up()
        server.run()

    def web_server(
        self, host: str = "127.0.0.1", port: int = 0, *, token: str | None = None, allow_hosts: Sequence[str] = ()
    ) -> WebServer:
        """The same, to `run` in a thread and `stop`. Port 0 takes a free one, which its `url` tells."""
        from kb.web.access import Access
        from kb.web.server import WebServer

        return WebServer(cast("KnowledgeBase", self), self._uri, Access(host, token, tuple(allow_hosts)), port)
