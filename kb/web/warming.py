"""Having Neo4j plan the page's look-ups and queue before anyone waits for them."""

from kb.lookup.entries import entries
from kb.lookup.headwords import starting_with
from kb.lookup.languages import languages
from kb.store.connection import Connection
from kb.store.marker import read_marker
from kb.terminology.store.reading import read_concepts
from loaders.languages import Tag


def warm_up(connection: Connection) -> None:
    if read_marker(connection):
        languages(connection)
        # Neo4j plans apart for one item and for a few.
        for ids in ([""], ["", ""]):
            read_concepts(connection, "", ids, 0)
        connection.read("review/standings", name="", ids=[""], tags=[""])
        for lang in ("eng", None):
            starting_with(connection, "wat", lang, 10)
            for targets in ([Tag("fra")], []):
                entries(connection, ["water"], lang, targets)
