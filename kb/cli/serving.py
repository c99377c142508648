"""The `serve` command."""

import sys
import threading
from typing import Annotated

import typer

from kb.api.web import DEFAULT_PORT
from kb.cli.options import HomeOption, open_base
from kb.cli.output import say
from kb.progress import Progress

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = DEFAULT_PORT,
    token: Annotated[str | None, typer.Option(envvar="YAMTG_TOKEN", help="A secret that users must give.")] = None,
    allow_host: Annotated[list[str] | None, typer.Option(help="Another name of this machine, or a proxy's.")] = None,
    show: Annotated[bool, typer.Option("--open/--no-open", help="From a terminal, open it in a browser.")] = True,
    home: HomeOption = None,
) -> None:
    """Serve the web page to look up, complete and review in, and its JSON API at /openapi.json."""
    import webbrowser

    with open_base(home) as base:
        server = base.web_server(host, port, token=token, allow_hosts=allow_host or ())
        server.warm_up()
        # From here on the page shows the progress, and a bar would cost each request a thread.
        base.progress = base.database.progress = Progress()
        print(server.url, flush=True)
        say("The page is at that address. Ctrl-C stops it.")
        if show and sys.stdout.isatty() and not token:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.run()
