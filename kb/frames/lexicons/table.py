"""The TSV form: a verb, a frame, and any further columns, of which `class` is read."""

import io
from collections.abc import Collection
from pathlib import Path

from kb.errors import InputError
from kb.files import csv_line, write_atomically
from kb.frames.lexicons.model import Entry, Lexicon
from kb.frames.notation import parse_frame
from loaders.files import open_text
from loaders.formulas import unguarded
from loaders.table import Row, guess_delimiter, split_rows
from loaders.text import MAX_TERM_LENGTH, tidy

_HEADINGS = {"verbe": "verb", "lemma": "verb", "verbs": "verb", "cadre": "frame", "frames": "frame", "classe": "class"}
_HEADER_WITHIN = 20


def read_table(path: Path, lang: str) -> Lexicon:
    with open_text(path) as stream:
        text = stream.read()
    rows = [row for row in split_rows(text, _delimiter(text), path) if _has_data(row)]
    lexicon = Lexicon(lang)
    for place, row in enumerate(rows[:_HEADER_WITHIN]):
        if {"verb", "frame"} <= set(_headings(row.cells)):
            lexicon.header, rows = list(map(tidy, row.cells)), rows[place + 1 :]
            break
    headings = _headings(lexicon.header)
    frames: dict[str, str] = {}
    for row in rows:
        cells = list(map(unguarded, row.cells))
        named = dict(zip(headings, map(tidy, cells), strict=False))
        try:
            verb, written = lexicon.lemma(named.get("verb", "")), named.get("frame", "")
            if not (verb and written) or any(map(str.strip, cells[len(headings) :])):
                raise ValueError(f"the row is not {len(headings)} columns with a verb and a frame")
            if len(verb) > MAX_TERM_LENGTH:
                raise ValueError(f"the verb has over {MAX_TERM_LENGTH:,} characters")
            frame = frames.get(written) or frames.setdefault(written, parse_frame(written))
        except ValueError as error:
            raise InputError(
                f"{path}, line {row.line}: {error}. A row reads: donner, a tab, suj obj:sn obja:sn."
            ) from None
        lexicon.rows.setdefault((verb, frame), []).append(cells)
        if verb_class := named.get("class"):
            lexicon.classes.setdefault(verb, set()).add(verb_class)
    return lexicon


def write_table(path: Path, lexicon: Lexicon, entries: Collection[Entry]) -> None:
    """The lexicon's own rows keep their notation and their further columns."""
    headings = _headings(lexicon.header)
    lines = [csv_line(lexicon.header, "\t")]
    for verb, frame in sorted(entries):
        new_row = [{"verb": verb, "frame": frame}.get(heading, "") for heading in headings]
        lines += [csv_line(cells, "\t") for cells in lexicon.rows.get((verb, frame), [new_row])]
    write_atomically(path, "".join(f"{line}\n" for line in lines).encode())


def _delimiter(text: str) -> str:
    # The fuller notation has commas of its own, which would sway the guess.
    tabbed = sum("\t" in line for line in io.StringIO(text))
    return "\t" if 2 * tabbed > text.count("\n") else guess_delimiter(text)


def _headings(cells: list[str]) -> list[str]:
    return [_HEADINGS.get(heading, heading) for heading in (tidy(cell).lower() for cell in cells)]


def _has_data(row: Row) -> bool:
    return any(map(str.strip, row.cells)) and not row.cells[0].startswith("#")
