"""Enough of the graph around a term for a picture."""

from collections import Counter
from collections.abc import Sequence

from kb.lookup.rows import Edge, Headword, Neighbourhood
from kb.lookup.spellings import find_terms
from kb.store.connection import Connection


def neighbourhood(connection: Connection, text: str, lang: str, targets: Sequence[str], limit: int) -> Neighbourhood:
    if not (centre := find_terms(connection, [text], lang).get(text)):
        return Neighbourhood([], [])
    seen: Counter[str] = Counter()
    weighed = []
    for row in connection.read("lookup/neighbours", id=centre.id, to=list(targets) or None)[0][0]:
        # A language's second word counts half, and so on, or one large dictionary would fill the picture.
        seen[row[2]] += 1
        weighed.append((row[4] / seen[row[2]], row))
    chosen = [row for _, row in sorted(weighed, key=lambda pair: -pair[0])[:limit]]
    places = {row[0]: place for place, row in enumerate(chosen, 1)}
    among = connection.read("lookup/links_among", ids=list(places))[0][0]
    return Neighbourhood(
        [Headword(centre.text, lang, centre.degree), *(Headword(*row[1:4]) for row in chosen)],
        [
            *(Edge(0, places[row[0]], round(row[4], 3)) for row in chosen),
            *(Edge(places[one], places[other], round(score, 3)) for one, other, score in among),
        ],
    )
