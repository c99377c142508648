import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import kb

LEARNED = {
    "biology": "biologie", "geology": "géologie", "ecology": "écologie", "hydrology": "hydrologie",
    "geography": "géographie", "biography": "biographie", "photography": "photographie", "geometry": "géométrie",
    "photometry": "photométrie", "hydrometry": "hydrométrie", "thermometry": "thermométrie",
    "thermography": "thermographie",
}  # fmt: skip
PHRASES = {
    "water pump": "pompe d'eau", "oil pump": "pompe d'huile", "air tank": "réservoir d'air",
    "gas tank": "réservoir de gaz", "sand filter": "filtre de sable", "gas filter": "filtre de gaz",
    "salt mine": "mine de sel", "coal mine": "mine de charbon", "water level": "niveau d'eau",
    "sand level": "niveau de sable", "coal price": "prix de charbon", "oil price": "prix d'huile",
}  # fmt: skip


@pytest.fixture
def sheet(tmp_path):
    def write(name, header, rows):
        (tmp_path / name).write_text("\n".join(map("\t".join, [header, *rows])) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def examples(sheet):
    return sheet("examples.tsv", ["en", "fr"], (LEARNED | PHRASES).items())


@pytest.fixture
def wanted(sheet):
    """A file of English terms, each its own id."""
    return lambda *terms: sheet("wanted.tsv", ["id", "en"], [(term, term) for term in terms])


@pytest.fixture
def graphless(tmp_path):
    with kb.connect(tmp_path / "no-graph", uri="") as base:
        yield base


class Server(ThreadingHTTPServer):
    """An endpoint. `reply` takes a prompt, and gives a text or else a status, a body and headers."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.models = ["tiny"]
        self.reply = lambda prompt: "un terme"
        self.asked = []  # the path, headers and body of each question

    @property
    def prompts(self):
        return [body.get("prompt") or body["messages"][-1]["content"] for _, _, body in self.asked]

    def handle_error(self, request, client_address):
        """A client that gave up waiting is no news."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(200, json.dumps({"data": [{"id": name} for name in self.server.models]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers, body))
        reply = self.server.reply(self.server.prompts[-1])
        if isinstance(reply, str):
            choice = {"text": reply} if "prompt" in body else {"message": {"content": reply}}
            reply = 200, json.dumps({"choices": [choice]})
        self._send(*reply)

    def _send(self, status, body, headers=()):
        self.send_response(status)
        for name, value in [("Content-Length", len(body.encode())), *dict(headers).items()]:
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with Server() as started:
        threading.Thread(target=started.serve_forever, args=(0.01,), daemon=True).start()
        yield started
        started.shutdown()
