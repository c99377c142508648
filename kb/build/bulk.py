"""Loading a snapshot into a new store with Neo4j's importer, and swapping that for the live one."""

import shutil
from contextlib import closing
from pathlib import Path

from kb.build.carry import carry_over
from kb.build.engine import open_engine
from kb.build.properties import ALL_KEYS, LINK_KEYS, PARALLEL_LISTS
from kb.build.snapshot import Snapshot
from kb.build.stamp import Stamp
from kb.files import file_pattern
from kb.memory import Memory
from kb.progress import Progress
from kb.server.login import Login
from kb.server.managed import ManagedServer
from kb.store.connection import Connection
from kb.store.marker import claim
from kb.store.seal import seal

_NEO4J_TYPES = {int: "int", str: "string", bool: "boolean"}
# No text has this character: normalising turns it into a space.
_LIST_SEPARATOR = 0x1F
_IMPORT = (
    *("database", "import", "full", "neo4j", "--id-type=actual", f"--array-delimiter=U+{_LIST_SEPARATOR:04X}"),
    # Left to itself, the importer skips bad rows.
    *("--bad-tolerance=0", "--legacy-style-quoting=false"),
)


def replace_store(server: ManagedServer, snapshot: Snapshot, stamp: Stamp, progress: Progress, memory: Memory) -> None:
    with server.new_store() as (store, settings, login):
        inputs = store.folder / "input"
        with progress.step("Preparing the import"):
            options = _write_inputs(snapshot, inputs, memory)
        with progress.step("Importing into a new store"):
            store.admin([*_IMPORT, f"--max-off-heap-memory={2 * settings.heap_mb}m", *options], settings)
            shutil.rmtree(inputs)
        with closing(Connection(login)) as new:
            with progress.step("Indexing"):
                store.start(settings, detached=False)
                store.wait_until_ready()
                claim(new, adopt=True)
                new.transact(stamp.put_sources)

            def finish(old_login: Login | None) -> None:
                has_users_data = False
                if old_login:
                    with closing(Connection(old_login)) as old:
                        has_users_data = carry_over(old, new, stamp.names, progress)
                new.transact(stamp.finish)
                if not has_users_data:
                    seal(new, ALL_KEYS, list(LINK_KEYS))

            server.swap(store, finish)


def _write_inputs(snapshot: Snapshot, folder: Path, memory: Memory) -> list[str]:
    """The importer's options for the files written. Their paths are relative, since it cuts a path at commas."""

    def joined(name: str, kind: type) -> str:
        # Joining is slow, and most lists are absent or have one value.
        several = f"CASE WHEN len({name}) > 1 THEN array_to_string({name}, chr({_LIST_SEPARATOR}))"
        return f'{several} ELSE {name}[1]::VARCHAR END AS "{name}:{_NEO4J_TYPES[kind]}[]"'

    lists = ", ".join(
        [joined("sources", str), *(joined(name, type(silent)) for name, silent in PARALLEL_LISTS.items())]
    )
    link = f'a AS ":START_ID", b AS ":END_ID", type AS ":TYPE", relation AS type, score AS "score:double", {lists}'
    folder.mkdir()
    options, has_line_ends = [], False
    with open_engine(0, folder, memory) as engine:
        nodes = engine.read_parquet(file_pattern(snapshot.nodes))
        tables = [
            ("nodes=Meaning", nodes.filter("lang = ''").project('id AS ":ID", text AS id, pos, gloss')),
            ("nodes=Term", nodes.filter("lang <> ''").project('id AS ":ID", lang, text, key')),
            ("relationships", engine.read_parquet(file_pattern(snapshot.links)).project(link)),
        ]
        for number, (option, table) in enumerate(tables):
            table.write_csv(str(folder / f"{number}.csv"), header=True)
            options.append(f"--{option}={folder.name}/{number}.csv")
            has_line_ends |= _line_ends(folder / f"{number}.csv") != len(table) + 1
    # No term or gloss has a line end, but an odd id may. Allowing for one makes the importer parse on one thread.
    return [*options, f"--multiline-fields={str(has_line_ends).lower()}"]


def _line_ends(file: Path) -> int:
    with file.open("rb") as stream:
        return sum(chunk.count(b"\n") + (b"\r" in chunk) for chunk in iter(lambda: stream.read(1 << 20), b""))
