"""A corpus's neighbours in Neo4j.

They may be more than one transaction can hold. So new links are written beside the old ones under a new `version`, the
`Corpus` node is then made to name that version, and the links of any other are deleted.
"""

from collections.abc import Sequence
from functools import partial
from uuid import uuid4

from kb.batches import batches
from kb.corpus.storing import changing_corpora
from kb.store.connection import Connection, Run
from kb.store.database import Database
from kb.store.marker import claim
from kb.terminology.store.links import delete_if_bare
from kb.thesaurus.rows import Neighbor
from loaders.text import fold, plain

_WRITTEN_AT_ONCE = 10_000
_DELETED_AT_ONCE = 2_000


def store_neighbors(database: Database, corpus: str, lang: str, rows: Sequence[Neighbor], *, adopt: bool) -> None:
    """In place of those that the corpus has in this language."""

    def work(connection: Connection) -> None:
        claim(connection, adopt=adopt or database.is_managed)
        version = uuid4().hex
        try:
            with database.progress.step(f"Storing {corpus}", len(rows)) as advance:
                for batch in batches(rows, _WRITTEN_AT_ONCE):
                    connection.transact(partial(_link, corpus=corpus, lang=lang, version=version, rows=batch))
                    advance(len(batch))
            connection.write("thesaurus/publish", corpus=corpus, current={f"thesaurus_{lang}": version})
        finally:
            _purge(database, connection, corpus)

    with changing_corpora(database):
        database.use(work, create=True)


def forget_neighbors(database: Database, corpus: str) -> None:
    """Those of a corpus that has been deleted."""
    with changing_corpora(database):
        database.use(lambda connection: _purge(database, connection, corpus))


def _purge(database: Database, connection: Connection, corpus: str) -> None:
    """Deletes the links whose version the corpus does not name: all of them, once it is gone."""
    stale = connection.read("thesaurus/stale_links", corpus=corpus)[0][0]
    with database.progress.step("Deleting earlier neighbours", len(stale)) as advance:
        for ids in batches(stale, _DELETED_AT_ONCE):
            connection.transact(partial(_unlink, ids=ids))
            advance(len(ids))


def _link(run: Run, corpus: str, lang: str, version: str, rows: list[Neighbor]) -> None:
    stored = {text: plain(text, lang) for text in {text for row in rows for text in row[:2]}}
    places = {text: place for place, text in enumerate(sorted(set(stored.values())))}
    terms = run("build/put_terms", terms=[[lang, text, fold(text, lang)] for text in places])[0][0]
    links = [[places[stored[text]], places[stored[neighbor]], rank, score] for text, neighbor, rank, score in rows]
    run("thesaurus/add_links", corpus=corpus, version=version, terms=terms, links=links)


def _unlink(run: Run, ids: list[str]) -> None:
    delete_if_bare(run, run("thesaurus/delete_links", ids=ids)[0][0])
