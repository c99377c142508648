"""Writing a file so that a killed process leaves either the old one or the new one."""

import glob
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kb.errors import HomeError, InputError
from loaders.formulas import guarded


@contextmanager
def replacing(path: Path, *, keep_mode: bool = False) -> Iterator[Path]:
    """A file to write beside `path`, which takes its place if the block ends well."""
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        yield draft
        flush_to_disk(draft)
        if keep_mode and path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def check_free_disk(folder: Path, needed: int, purpose: str) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise HomeError(
            f"{purpose} needs about {_size(needed)} of disk under {folder}, and {_size(free)} is free. "
            "Free some space, or use another disk."
        )


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.0f} MB"


@contextmanager
def explaining_disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise HomeError(f"{cause}: {error.filename or folder}. Check the free disk and the permissions.") from None


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    with replacing(path) as draft, open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        stream.write(content)


def check_destination(path: Path) -> None:
    """Fail before the work, and not after it."""
    if not path.absolute().parent.is_dir() or (path.exists() and not path.is_file()):
        raise InputError(f"Cannot write {path}: it is not a plain file, or its folder does not exist. Check -o.")


def write_json(path: Path, value: object, mode: int = 0o666) -> None:
    write_atomically(path, json.dumps(value, indent=1).encode(), mode)


def read_json(path: Path) -> Any:
    """The value in one of our own files, or None if there is no such file yet."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise HomeError(f"{path} is damaged ({error}). Mend it, or restore it from a copy.") from None


def file_pattern(path: Path) -> str:
    """DuckDB takes a path for a pattern, in which a folder named `terms [old]` would match nothing."""
    return glob.escape(str(path))


def csv_line(cells: Iterable[str], delimiter: str, *, guard: bool = True) -> str:
    """One row without its line end. `guard` keeps a spreadsheet from running a cell as a formula."""
    quoted = []
    for cell in map(guarded, cells) if guard else cells:
        needs_quotes = delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
        quoted.append('"' + cell.replace('"', '""') + '"' if needs_quotes else cell)
    return delimiter.join(quoted)
