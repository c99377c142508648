"""A checked lexicon in Neo4j: written as a draft that no query on `Frame` sees, and then published at once."""

from collections.abc import Sequence
from uuid import uuid4

from kb.batches import batches
from kb.build.properties import NODE_KEYS
from kb.errors import HomeError, InputError
from kb.frames.rows import FrameRow
from kb.store.connection import Connection, Run
from kb.store.database import Database
from kb.store.marker import claim
from loaders.text import MAX_TERM_LENGTH, key_of

_MAX_NAME_LENGTH = 200
_BATCH = 5000


def check_name(database: Database, name: str, *, replace: bool) -> None:
    if not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise InputError(f"Give --into a name of 1 to {_MAX_NAME_LENGTH} characters.")
    if not replace and database.exists() and database.read("frames/find", name=name):
        raise InputError(f"A frame lexicon {name!r} exists. Choose another name, or add --yes to replace it.")


def store(database: Database, name: str, lang: str, method: str, rows: Sequence[FrameRow], *, adopt: bool) -> None:
    rows = [row for row in rows if len(row.verb) <= MAX_TERM_LENGTH]

    def write(connection: Connection) -> None:
        claim(connection, adopt=adopt or database.is_managed)
        draft = uuid4().hex
        frames = sorted({row.frame for row in rows})
        connection.write("frames/create_draft", name=name, id=draft, lang=lang, method=method, frames=frames)
        with database.progress.step("Storing the frames", len(rows)) as advance:
            for batch in batches(rows, _BATCH):
                _link(connection, draft, lang, batch)
                advance(len(batch))
        if not connection.write("frames/publish", name=name, id=draft):
            raise HomeError(f"Another command is storing {name!r} too. Run this one again when that has ended.")
        while connection.transact(_purge_some):
            pass

    database.use(write, create=True)


def _link(connection: Connection, draft: str, lang: str, rows: list[FrameRow]) -> None:
    verbs = list(dict.fromkeys(row.verb for row in rows))

    def link(run: Run) -> None:
        ids = run("build/put_terms", terms=[[lang, verb, key_of(verb, lang)] for verb in verbs])[0]["ids"]
        terms = dict(zip(verbs, ids, strict=True))
        links = [[terms[row.verb], row.frame, dict(zip(row._fields[2:], row[2:], strict=True))] for row in rows]
        run("frames/link", id=draft, links=links)

    connection.transact(link)


def _purge_some(run: Run) -> bool:
    """Whether there may be more to delete of the lexicons that were replaced."""
    if terms := run("frames/purge_links", limit=_BATCH)[0][0]:
        run("build/delete_bare_nodes", ids=terms, our_keys=NODE_KEYS)
    else:
        run("frames/purge_nodes")
    return bool(terms)
