"""Starting `kb.web.worker`, hearing from it, and ending it."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import kb
from kb.errors import Error
from kb.web.uploads import Uploads

Listener = Callable[[str, Any], None]


class Stopped(Error):
    pass


class Workers:
    def __init__(self, base: kb.KnowledgeBase, uri: str | None, uploads: Uploads) -> None:
        self._where = {"home": str(base.home.path), "uri": uri or ""}
        self._uploads = uploads
        self._is_closing = False

    def run(
        self,
        method: str,
        arguments: Mapping[str, Any],
        should_stop: Callable[[], bool],
        hear: Listener = lambda kind, value: None,
    ) -> Any:
        self._uploads.create()
        package = str(Path(kb.__file__).parents[1])
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kb.web.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server, which then ends it
            # `complete` takes a name for a file's where there is such a file, and here there is none.
            cwd=self._uploads.folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), package)))},
        )
        ended, stopped = threading.Event(), threading.Event()

        def watch() -> None:
            while not ended.wait(0.1):
                if self._is_closing or should_stop():
                    stopped.set()
                    process.kill()

        with process:
            assert process.stdin and process.stdout
            threading.Thread(target=watch, daemon=True).start()
            try:
                with process.stdin:
                    process.stdin.write(json.dumps(self._where | {"method": method, "arguments": arguments}).encode())
                for kind, value in (json.loads(line) for line in process.stdout if line.endswith(b"\n")):
                    if kind == "result":
                        return value
                    if kind == "error":
                        raise Error(value)
                    hear(kind, value)
            finally:
                ended.set()
                # All is stored by the time it answers, and freeing its memory in good order takes long.
                process.kill()
        if stopped.is_set():
            raise Stopped("It was stopped.")
        raise Error("The work ended early, perhaps for lack of memory. The terminal of `yamtg serve` may say more.")

    def close(self) -> None:
        self._is_closing = True
