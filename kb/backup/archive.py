"""The backup file: a tar archive in Zstandard, which begins with a description and ends with a SHA-256 sum."""

import hashlib
import io
import json
import os
import struct
import tarfile
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any, NamedTuple

import pyarrow as pa

from kb.errors import InputError
from kb.files import check_free_disk, flush_to_disk, replacing
from kb.progress import Advance, Progress

BACKUP_FORMAT = 1
_DESCRIPTION = "yamtg-backup.json"
# A frame that Zstandard's readers skip, so that `tar` still opens the file.
_TRAILER_START = struct.pack("<II", 0x184D2A50, 5 + 32) + b"yamtg"
_TRAILER_SIZE = len(_TRAILER_START) + 32
_CHUNK = 1 << 20


class Backup(NamedTuple):
    path: str
    created: str
    files: int
    size: int  # of the backup itself, in bytes


def pack(path: Path, files: Mapping[str, Path], progress: Progress) -> Backup:
    """`files` are by their names in the archive."""
    states = {name: file.stat() for name, file in files.items()}
    size = sum(state.st_size for state in states.values())
    # Caches are tied to their sources' times, of which tar would lose the nanoseconds.
    times = {name: state.st_mtime_ns for name, state in states.items()}
    created = datetime.now(UTC).isoformat(timespec="seconds")
    description = json.dumps({"format": BACKUP_FORMAT, "created": created, "size": size, "times": times}).encode()
    with replacing(path) as draft, progress.step(f"Writing {path.name}", size) as advance:
        draft.touch(mode=0o600)  # it holds the server's password
        with pa.output_stream(str(draft), "zstd") as stream, _tar(stream, "w|") as archive:
            archive.addfile(_member(_DESCRIPTION, len(description)), io.BytesIO(description))
            for name, file in files.items():
                with file.open("rb") as content:
                    archive.addfile(_member(name, os.fstat(content.fileno()).st_size), content)
                advance(states[name].st_size)
        with draft.open("rb+") as written:
            written.write(_TRAILER_START + _digest(written, draft.stat().st_size, lambda _: None))
    return Backup(str(path), created, len(files), path.stat().st_size)


def verify(path: Path, progress: Progress) -> Backup:
    """Read it all, and refuse it unless every byte is as it was written."""
    if not path.is_file():
        raise InputError(f"No file {path}. Give the one that `yamtg db backup` wrote.")
    size = max(0, path.stat().st_size - _TRAILER_SIZE)
    with path.open("rb") as stream, progress.step(f"Checking {path.name}", size) as advance:
        stream.seek(size)
        if not (trailer := stream.read()).startswith(_TRAILER_START):
            raise InputError(
                f"{path} is damaged, cut short, or no backup of yamtg's. Nothing was changed; use another."
            )
        stream.seek(0)
        if trailer != _TRAILER_START + _digest(stream, size, advance):
            raise InputError(f"{path} is damaged: its checksum does not match. Nothing was changed; use another copy.")
    with pa.input_stream(str(path), "zstd") as stream, _tar(stream, "r|") as archive:
        said = _description(path, archive)
    return Backup(str(path), said["created"], len(said["times"]), path.stat().st_size)


def unpack(path: Path, folder: Path, progress: Progress) -> None:
    """Of a verified backup. Only plain files are made, and only inside the folder."""
    with pa.input_stream(str(path), "zstd") as stream, _tar(stream, "r|") as archive:
        said = _description(path, archive)
        check_free_disk(folder, said["size"], "Restoring")
        with progress.step(f"Unpacking {path.name}", said["size"]) as advance:
            while member := archive.next():
                content = archive.extractfile(member) if member.isfile() else None
                if not content or member.name not in said["times"] or not _stays_inside(member.name):
                    raise InputError(f"{path} holds {member.name!r}, which no backup of yamtg's does. Use another.")
                target = folder / member.name
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(mode=0o600)
                with target.open("wb") as written:
                    while chunk := content.read(_CHUNK):
                        advance(written.write(chunk))
                flush_to_disk(target)
                os.utime(target, ns=(said["times"][member.name],) * 2)


def _stays_inside(name: str) -> bool:
    kind = PureWindowsPath if os.name == "nt" else PurePosixPath
    return not kind(name).anchor and ".." not in kind(name).parts


def _description(path: Path, archive: tarfile.TarFile) -> dict[str, Any]:
    first = archive.next()
    content = archive.extractfile(first) if first and first.name == _DESCRIPTION else None
    said: dict[str, Any] = json.load(content) if content else {}
    if said.get("format") != BACKUP_FORMAT:
        raise InputError(f"{path} has format {said.get('format')}, and this yamtg reads format 1. Upgrade yamtg.")
    return said


def _tar(stream: IO[bytes], mode: str) -> tarfile.TarFile:
    return tarfile.open(fileobj=stream, mode=mode, bufsize=_CHUNK, copybufsize=_CHUNK)  # type: ignore[call-overload, no-any-return]


def _member(name: str, size: int) -> tarfile.TarInfo:
    member = tarfile.TarInfo(name)
    member.size, member.mode = size, 0o600
    return member


def _digest(stream: IO[bytes], size: int, advance: Advance) -> bytes:
    digest = hashlib.sha256()
    for start in range(0, size, _CHUNK):
        digest.update(stream.read(min(_CHUNK, size - start)))
        advance(_CHUNK)
    return digest.digest()
