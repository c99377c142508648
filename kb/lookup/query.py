"""Running a user's Cypher."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from neo4j.graph import Node, Path, Relationship

from kb.errors import QueryError
from kb.rows import QueryResult
from kb.store.connection import Connection
from loaders.languages import find_language

_LANGUAGE_TEST = re.compile(r"\blang\w*\s*(?::|=|\bIN\b)\s*(\[[^\]]*\]|'[^']*'|\"[^\"]*\"|\$\w+)", re.I)
_QUOTED = re.compile(r"['\"]([^'\"]{2,40})['\"]")


def run_query(connection: Connection, query: str, parameters: Mapping[str, Any], *, write: bool) -> QueryResult:
    if not query.strip():
        raise QueryError("The query is empty. Give Cypher, a file of it, or - to read it from standard input.")
    with connection.session(write=write) as session:
        # Not in a transaction of ours, so that CALL … IN TRANSACTIONS works.
        try:
            result = session.run(query, dict(parameters))  # type: ignore[arg-type, unused-ignore]
        except (OverflowError, ValueError, TypeError) as error:
            raise QueryError(f"A parameter has a value that Cypher cannot hold: {error}") from None
        columns = list(result.keys())
        rows = QueryResult(columns, [dict(zip(columns, map(plain_value, record), strict=True)) for record in result])
        rows.changes = {name: count for name, count in vars(result.consume().counters).items() if name[0] != "_"}
    rows.hints = hints_for(query, parameters, (row.values() for row in rows))
    return rows


def hints_for(query: str, parameters: Mapping[str, Any], rows: Iterable[Iterable[Any]]) -> list[str]:
    """Why a query may have found nothing."""
    return [] if any(map(any, rows)) else list(dict.fromkeys(_language_hints(query, parameters)))


def plain_value(value: Any) -> Any:
    """Nodes, links and paths as their properties, so that rows outlive the connection and go into JSON."""
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [dict(value.start_node), *(part for link, node in steps for part in (link.type, dict(node)))]
    if isinstance(value, Node | Relationship | dict):
        return {key: plain_value(item) for key, item in value.items()}
    return [plain_value(item) for item in value] if isinstance(value, list) else value


def _language_hints(query: str, parameters: Mapping[str, Any]) -> Iterator[str]:
    for tested in _LANGUAGE_TEST.findall(query):
        value = parameters.get(tested[1:]) if tested.startswith("$") else _QUOTED.findall(tested)
        for written in value if isinstance(value, list) else [value]:
            if isinstance(written, str) and (stored := find_language(written)) and stored != written:
                yield f"Languages are stored as ISO 639-3 codes: write '{stored}' for '{written}'."
