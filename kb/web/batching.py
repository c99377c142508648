"""Look-ups that arrive while another is under way go to the database together, which costs it far less."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

Kind = TypeVar("Kind", bound=Hashable)
Result = TypeVar("Result")


class Batcher(Generic[Kind, Result]):
    """`work` gets texts of one kind, such as one pair of languages, and returns a result for each."""

    def __init__(self, work: Callable[[Kind, list[str]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting: dict[Kind, list[tuple[str, asyncio.Future[Result]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # the loop keeps only weak references

    async def __call__(self, kind: Kind, text: str) -> Result:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        if kind not in self._waiting:
            self._waiting[kind] = []
            self._tasks.add(task := asyncio.create_task(self._drain(kind)))
            task.add_done_callback(self._tasks.discard)
        self._waiting[kind].append((text, future))
        return await future

    async def _drain(self, kind: Kind) -> None:
        while batch := self._waiting[kind]:
            self._waiting[kind] = []
            try:
                results = await asyncio.to_thread(self._work, kind, [text for text, _ in batch])
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            else:
                for (_, future), result in zip(batch, results, strict=True):
                    if not future.done():
                        future.set_result(result)
        del self._waiting[kind]
