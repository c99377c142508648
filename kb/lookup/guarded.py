"""Running Cypher that may only read the graph. It is judged by the plan that Neo4j makes of it, not by its text."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from neo4j.exceptions import Neo4jError

from kb.errors import QueryError
from kb.lookup.query import hints_for, plain_value
from kb.lookup.rows import GuardedResult
from kb.store.connection import Connection

# Operators that Neo4j counts as reading, and that read something other than the graph.
_OUTSIDE = {
    "LoadCSV": "reads a file or an address with LOAD CSV",
    "ProcedureCall": "calls a procedure",
    "Show": "asks about the server",
    "Terminate": "ends transactions",
    "AdministrationCommand": "administers the server",
}
_HARMLESS_PROCEDURES = ("db.labels(", "db.relationshipTypes(", "db.propertyKeys(")
# A subquery that must run lazily, as under CASE, has no operators in the plan. It is in another operator's details,
# as Neo4j prints it again: with its keywords in capitals, and without comments or escapes.
_NESTED = {
    re.compile(r"LOAD CSV"): _OUTSIDE["LoadCSV"],
    re.compile(r"\bCALL\s+[^\s({]"): _OUTSIDE["ProcedureCall"],
}


def run_guarded(
    connection: Connection, query: str, parameters: Mapping[str, Any], seconds: float, most_rows: int
) -> GuardedResult:
    if not query.strip():
        raise QueryError("The query is empty. Write some Cypher, or choose a recipe.")
    if seconds <= 0 or most_rows < 1:
        raise QueryError("The limits on time and rows must be above zero.")
    functions = [name for (name,) in connection.read("lookup/added_functions")]
    # The transaction is read-only as well, and is never committed.
    with connection.session(write=False, fetch_size=most_rows + 1) as session:
        transaction = session.begin_transaction(timeout=seconds)
        try:
            explained = transaction.run(f"EXPLAIN {query}", dict(parameters)).consume()
            if fault := fault_in(explained.query_type, explained.plan, functions):
                raise QueryError(f"This query {fault}. Here a query may only read the graph; use `yamtg query`.")
            result = transaction.run(query, dict(parameters))
            columns, records = list(result.keys()), result.fetch(most_rows + 1)
        except (OverflowError, ValueError, TypeError) as error:
            raise QueryError(f"A parameter has a value that Cypher cannot hold: {error}") from None
        except Neo4jError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise too_slow(seconds) from None
            raise
        transaction.rollback()
    rows = [list(map(plain_value, record)) for record in records[:most_rows]]
    return GuardedResult(columns, rows, len(records) > most_rows, hints_for(query, parameters, rows))


def too_slow(seconds: float) -> QueryError:
    return QueryError(f"The query was stopped at the limit of {seconds:g} s. Narrow it, or add a LIMIT.")


def fault_in(query_type: str | None, plan: Mapping[str, Any] | None, added_functions: Collection[str]) -> str:
    """What a query does besides reading the graph, or ""."""
    if not plan:
        return "has no plan to check"
    for operator in _operators(plan):
        kind, details = operator["operatorType"], str(operator.get("args", {}).get("Details", ""))
        is_harmless = kind.startswith("ProcedureCall") and details.startswith(_HARMLESS_PROCEDURES)
        faults = [fault for start, fault in _OUTSIDE.items() if kind.startswith(start) and not is_harmless]
        faults += [fault for pattern, fault in _NESTED.items() if pattern.search(details)]
        # A plug-in's function can do anything: APOC's run Cypher, and GenAI's call a service.
        bare = details.replace("`", "").lower()
        faults += [f"calls the plug-in function {name}" for name in added_functions if f"{name.lower()}(" in bare]
        if faults:
            return faults[0]
    return "" if query_type == "r" else "writes"


def _operators(plan: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    waiting = [plan]
    while waiting:
        yield (operator := waiting.pop())
        waiting += operator.get("children", ())
