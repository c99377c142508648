"""The node that says that a database is ours, in which format, and what the last build left in it."""

from typing import NamedTuple

import cypher
from kb.errors import HomeError, ServerError
from kb.store.connection import Connection

STORE_FORMAT = 1
RESTORING = "restoring"  # stands for the format while a backup is loaded
OLDEST_NEO4J = (5, 26)  # the first with labels and types as parameters


class Marker(NamedTuple):
    build: str | None  # its snapshot's name; None before the first build, and after one that was cut short
    home: str | None  # the id of the home that built it
    links: int  # how many there were then, users' included


def read_marker(connection: Connection) -> Marker | None:
    for stored_format, build, home, links in connection.read("store/marker"):
        if stored_format == RESTORING:
            raise HomeError("A restore into this database is under way or was cut short. Wait, or restore again.")
        if stored_format != STORE_FORMAT:
            raise HomeError(
                f"The database has format {stored_format}, and this yamtg reads format {STORE_FORMAT}. Upgrade yamtg."
            )
        return Marker(build, home, links or 0)
    return None


def check_writable(connection: Connection, *, adopt: bool) -> Marker | None:
    """The marker, if there is one yet. Refuses a database that is someone else's."""
    marker = read_marker(connection)
    if not marker and not adopt and connection.read("store/any_node"):
        raise HomeError(
            f"The database at {connection.login.address} holds data that is not yamtg's. Add --adopt to write beside "
            "that data, or choose another with NEO4J_URI or NEO4J_DATABASE."
        )
    return marker


def claim(connection: Connection, *, adopt: bool) -> None:
    """Give the database our marker and indexes, unless it has them."""
    if not check_writable(connection, adopt=adopt):
        create_schema(connection)
        connection.write("store/claim", format=STORE_FORMAT)


def create_schema(connection: Connection) -> None:
    version = connection.read("store/version")[0][0]
    if tuple(int(number) for number in version.partition("-")[0].split(".")[:2]) < OLDEST_NEO4J:
        raise ServerError(f"The server is Neo4j {version}, and yamtg needs 5.26 or later. Upgrade the server.")
    for statement in cypher.load("store/schema").split(";\n"):
        if statement.strip():
            connection.execute(statement)
