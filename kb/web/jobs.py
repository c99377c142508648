"""Completions that the page has asked for. They run one at a time, and it polls for their state."""

import os
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException

import kb
from kb.completion.request import Outcome
from kb.errors import Error
from kb.web.failures import for_page
from kb.web.workers import Stopped, Workers

MOST_WAITING = 8
_MOST_REMEMBERED = 100
_UNDER_WAY = ("waiting", "running")


class Job(NamedTuple):
    id: str
    name: str  # of the terminology
    state: str  # waiting, running, done, failed or stopped
    steps: dict[str, float | None]  # the share that is done of each, if it is known
    warnings: list[str]
    outcomes: list[Outcome]
    error: str


class Jobs:
    def __init__(self, workers: Workers, base: kb.KnowledgeBase) -> None:
        self._workers, self._base = workers, base
        self._jobs: dict[str, Job] = {}
        self._to_stop: set[str] = set()
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1)

    def start(self, name: str, arguments: Mapping[str, Any]) -> Job:
        with self._lock:
            under_way = [job.name for job in self._jobs.values() if job.state in _UNDER_WAY]
            if name in under_way:
                raise HTTPException(409, f"{name} is being completed already. Wait for that to end.")
            if len(under_way) >= MOST_WAITING:
                raise HTTPException(429, f"{MOST_WAITING} completions are waiting already. Try again when one ends.")
            for id in [id for id, job in self._jobs.items() if job.state not in _UNDER_WAY][:-_MOST_REMEMBERED]:
                del self._jobs[id]
            job = Job(os.urandom(8).hex(), name, "waiting", {}, [], [], "")
            self._jobs[job.id] = job
        self._thread.submit(self._run, job.id, arguments)
        return job

    def get(self, id: str) -> Job:
        if job := self._jobs.get(id):
            return job
        raise HTTPException(404, "The server knows no such completion. It may have been restarted since.")

    def stop(self, id: str) -> Job:
        """A completion is stored whole or not at all, so it may be stopped at any point."""
        if (job := self.get(id)).state in _UNDER_WAY:
            self._to_stop.add(id)
        return job

    def close(self) -> None:
        self._workers.close()
        self._thread.shutdown(cancel_futures=True)

    def _run(self, id: str, arguments: Mapping[str, Any]) -> None:
        reworded = partial(for_page, home=self._base.home)

        def update(**fields: Any) -> None:
            self._jobs[id] = self._jobs[id]._replace(**fields)

        def hear(kind: str, value: Any) -> None:
            if kind == "step":
                update(steps=self._jobs[id].steps | {reworded(value[0]): value[1]})
            else:
                update(warnings=[*self._jobs[id].warnings, reworded(value)])

        update(state="running")
        try:
            rows = self._workers.run("complete", arguments, lambda: id in self._to_stop, hear)
            hear("step", ["Preparing the review", None])
            self._base.review_summary(self._jobs[id].name, arguments["to_lang"])
            outcomes = map(Outcome._make, rows)
            update(
                state="done",
                outcomes=[one._replace(advice=tuple(map(reworded, one.advice))) for one in outcomes],
            )
        except Stopped:
            update(state="stopped")
        except (Error, OSError) as error:
            update(state="failed", error=reworded(str(error)))
        self._to_stop.discard(id)
