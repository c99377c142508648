"""What can go wrong, under one root: `kb.Error`."""

from loaders.errors import Error, InputError, LanguageError

__all__ = [
    "Broken",
    "Error",
    "HomeError",
    "InputError",
    "LanguageError",
    "QueryError",
    "ReadOnly",
    "ServerError",
    "Superseded",
    "TooLarge",
    "Unavailable",
]


class HomeError(Error):
    """The knowledge base's folder or database is not in a state that allows this."""


class ServerError(Error):
    """Neo4j cannot be fetched, started or reached."""


class Unavailable(ServerError):
    """Neo4j is down or read-only, which may pass."""


class ReadOnly(Unavailable):
    """Neo4j takes no writes, as while a build copies users' data out of it."""


class Broken(Unavailable):
    """Neo4j could not write, as on a full disk, and serves nothing until it is started again."""


class Superseded(Unavailable):
    """A build changed the graph while it was being read."""


class QueryError(Error):
    """Neo4j refused a query."""


class TooLarge(QueryError):
    """A transaction needs more memory than the server allows."""
