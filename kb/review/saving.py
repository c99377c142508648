"""A large terminology's standings in the home, which spares the next process seconds of reading."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from kb.files import write_atomically
from kb.home import Home
from kb.terminology.store.reading import Stored
from loaders.languages import Tag

FORMAT = 1


class Saved(msgspec.Struct):
    format: int
    stamp: str
    mark: str
    ids: list[str]
    methods: list[str]
    table: bytes


def load(home: Home, stored: Stored, tag: Tag) -> Saved | None:
    with suppress(OSError, msgspec.DecodeError):
        saved = msgspec.msgpack.decode(_path(home, stored.name, tag).read_bytes(), type=Saved)
        return saved if (saved.format, saved.stamp) == (FORMAT, stored.stamp) else None
    return None


def save(home: Home, stored: Stored, tag: Tag, saved: Saved) -> None:
    """Reviewing must work in a home that cannot be written to."""
    with suppress(OSError):
        home.create()
        (path := _path(home, stored.name, tag)).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, msgspec.msgpack.encode(saved))


def forget(home: Home, name: str) -> None:
    shutil.rmtree(_folder(home, name), ignore_errors=True)


def _folder(home: Home, name: str) -> Path:
    return home.path / "queues" / hashlib.sha256(name.encode()).hexdigest()[:16]


def _path(home: Home, name: str, tag: Tag) -> Path:
    return _folder(home, name) / f"{'-'.join(tag)}.msgpack"
