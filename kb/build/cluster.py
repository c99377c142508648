"""Parsing on a Dask cluster."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from kb.build.caches import parser_version
from kb.build.parsing import Task, parse
from kb.build.shared_caches import SharedCaches
from kb.errors import Error, InputError, ServerError
from kb.files import explaining_disk_errors, write_atomically
from kb.progress import Progress
from loaders.reader import Tally
from loaders.registry import reader_named

_CONNECT_SECONDS = 10


def parse_on_cluster(
    tasks: Sequence[Task], scheduler: str, shared: SharedCaches | None, progress: Progress
) -> Iterator[tuple[Task, Tally]]:
    """Each task as it is finished. Dask gives the tasks of a worker that dies to another."""
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask. Install it with: pip install 'yamtg[cluster]'") from None

    try:
        client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call, unused-ignore]
    except (OSError, ValueError) as error:
        raise ServerError(f"Cannot reach a Dask scheduler at {scheduler} ({error}). Check --scheduler.") from None
    with client:
        with progress.step("Waiting for a Dask worker"):
            client.wait_for_workers(1)
        futures = {
            client.submit(
                _work, task, _expected(task.source.reader, task.source.path), shared, priority=task.size
            ): task
            for task in tasks
        }
        for future in distributed.as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            task = futures.pop(future)
            try:
                result = future.result()
            except distributed.KilledWorker:
                raise InputError(f"Worker after worker died on {task.source.path}. Give them more memory.") from None
            except (distributed.CancelledError, OSError) as error:
                raise ServerError(f"The Dask cluster at {scheduler} failed ({error}). Build again to go on.") from None
            future.release()
            if isinstance(result, Error):
                raise result
            tally, content = result
            if not shared:
                write_atomically(task.output, content)
            elif not shared.fetch(task):
                raise InputError("What a worker put under --caches is not there for this machine. Give a shared path.")
            yield task, tally


def _expected(reader_name: str, path: str) -> object:
    """What a worker must have too, to give the same records."""
    reader = reader_named(reader_name)
    return parser_version(reader), [file.stat().st_size for file in reader.files(Path(path))]


def _work(task: Task, expected: object, shared: SharedCaches | None) -> tuple[Tally, bytes] | Error:
    try:
        return _parse(task, expected, shared)
    except Error as error:
        # Without its cause, which Dask may be unable to send.
        return type(error)(*error.args)


def _parse(task: Task, expected: object, shared: SharedCaches | None) -> tuple[Tally, bytes]:
    """With no shared caches, the records go back through Dask."""
    path = task.source.path
    if not Path(path).exists():
        raise InputError(f"A Dask worker has no {path}. Workers must see the sources under the same paths.")
    if _expected(task.source.reader, path) != expected:
        raise InputError(f"A Dask worker has another yamtg, or another {path}. Give all of them the same.")
    with tempfile.TemporaryDirectory() as scratch, explaining_disk_errors(Path(scratch)):
        task = task._replace(output=Path(scratch, task.output.name))
        tally = parse(task)
        if shared:
            shared.put(task, tally)
        return tally, b"" if shared else task.output.read_bytes()
