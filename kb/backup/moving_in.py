"""A restore's last step. If it is cut short, the next command that opens the home finishes it."""

import shutil
from pathlib import Path

from kb.home import Home, locked
from kb.progress import Progress


def move_in(home: Home) -> None:
    with locked(home.path / "restore.lock", Progress(), "a restore"):
        if home.restored.exists():
            _move_entries(home.restored, home.path, keeping=home.server.name)


def _move_entries(source: Path, target: Path, keeping: str = "") -> None:
    """The folder named `keeping` holds a lock, so it stays, and its entries are replaced one by one."""
    target.mkdir(mode=0o700, exist_ok=True)
    for entry in sorted(source.iterdir()):
        old = target / entry.name
        if entry.name == keeping:
            _move_entries(entry, old)
        elif entry.name == "lock" or entry.suffix == ".lock":
            entry.unlink()
        else:
            if old.is_symlink():
                old.unlink()
            elif old.is_dir():
                shutil.rmtree(old)
            entry.replace(old)
    source.rmdir()
