import threading
import time
from pathlib import Path

import httpx
import pytest

import examples


@pytest.fixture
def serve():
    """Runs the server of a knowledge base on a free port, and gives a client of it."""
    running = []

    def start(base, **options):
        server = base.web_server(**options)
        (thread := threading.Thread(target=server.run)).start()
        running.append((server, thread, client := httpx.Client(base_url=server.url, timeout=300, trust_env=False)))
        return client

    yield start
    for server, thread, client in running:
        client.close()
        server.stop()
        thread.join()


@pytest.fixture
def web(serve, example_base):
    return serve(example_base)


@pytest.fixture
def landscape():
    return Path(examples.__file__).parent / "landscape.csv"


@pytest.fixture
def finish():
    def wait(web, started):
        assert started.status_code == 200, started.text
        while (job := web.get(f"/api/completions/{started.json()['id']}").json())["state"] in ("waiting", "running"):
            time.sleep(0.1)
        return job

    return wait
