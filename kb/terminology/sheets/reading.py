"""From a sheet's rows to concepts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from kb.errors import InputError, LanguageError
from kb.terminology.document import Document, Languages, Layout
from kb.terminology.identity import with_ids
from kb.terminology.merging import merge
from kb.terminology.model import (
    ACCEPTED,
    ADMITTED,
    NO_TAG,
    PREFERRED,
    REJECTED,
    Concept,
    Label,
    Note,
    Proposed,
    status_named,
    with_statuses,
)
from kb.terminology.provisional import read_from_file
from kb.terminology.recognising import WORKBOOK_MARKS
from kb.terminology.sheets.adding import Placed, write_back
from kb.terminology.sheets.cells import BETWEEN_NOTES, split_terms
from kb.terminology.sheets.columns import Table, UnnamedLanguage, table_in
from kb.terminology.sheets.grids import Grid, Text, read_text, read_workbook
from kb.terminology.sheets.headings import ADDED, DEFINITION, NOTE, TERM, Column
from kb.terminology.wordnets.reading import SYNSET_ID
from loaders.files import head, plain_name
from loaders.languages import Tag
from loaders.pos import part_of_speech
from loaders.text import tidy

_DECISIONS = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok", "oui", "ja", "sí", "si", "1", "true", "✓"), ACCEPTED),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n", "non", "nein", "0", "false", "✗"), REJECTED),
}
_TYPED_LINK = re.compile(r"(?:([a-z_]+): )?(.+)", re.S)
_OF_TERM = re.compile(r"“(.+?)”: (.+)", re.S)


def read_grids(path: Path, layout: Layout) -> tuple[Text | None, list[Grid]]:
    text = None if head(path).startswith(WORKBOOK_MARKS) else read_text(path, layout)
    return text, [text.grid()] if text else read_workbook(path)


def read_sheets(path: Path, layout: Layout) -> Document:
    text, grids = read_grids(path, layout)
    tables, warnings = tables_in(grids, layout, path)
    languages = Languages(path, layout)
    rows = [(table, index) for table in tables for index in _concept_rows(table, text, path)]
    read = [(row, concept) for row in rows if (concept := _Row(*row, layout, languages, path).concept())]
    concepts = _grouped([concept for _, concept in read], [table for (table, _), _ in read])
    named, duplicates = with_ids(concepts, [table.grid.place(index) for (table, index), _ in read], path)
    placed = [Placed(table, index, concept) for ((table, index), _), concept in zip(read, named, strict=True)]
    concepts = _with_linked_ids(merge(named))
    understood = [f"{table.grid.name}: " * (len(tables) > 1) + table.understood_as() for table in tables]
    return Document(
        path,
        _format(text, path),
        concepts,
        f"Read {len(concepts):,} concept{'s' * (len(concepts) != 1)}, with {' '.join(understood)}",
        warnings + duplicates + languages.warnings(concepts),
        [one.tag for table in tables for one in table.columns.values() if one.role == TERM and one.tag.lang],
        partial(write_back, path, text, grids, placed),
        ["csv", "tsv", "xlsx"],
    )


def _format(text: Text | None, path: Path) -> str:
    if not text:
        return "xlsx"
    # One column has no delimiter, and takes the one that its name promises.
    is_wide = any(len(row.cells) > 1 for row in text.rows)
    is_tsv = text.delimiter == "\t" if is_wide else not plain_name(path).lower().endswith(".csv")
    return "tsv" if is_tsv else "csv"


def tables_in(grids: Sequence[Grid], layout: Layout, path: Path) -> tuple[list[Table], list[str]]:
    """Of a workbook, each visible sheet that is a glossary."""
    if layout.sheet and grids[0].name:
        if not (chosen := [grid for grid in grids if grid.name.lower() == layout.sheet.lower()]):
            names = ", ".join(grid.name for grid in grids)
            raise InputError(f"{path} has no sheet {layout.sheet!r}. --sheet takes one of: {names}.")
        return [table_in(chosen[0], layout, path)], []
    tables, refusals = [], {}
    for grid in grids:
        if not grid.hidden and any(map(any, grid.rows)):
            try:
                tables.append(table_in(grid, layout, path))
            except UnnamedLanguage:
                raise
            except LanguageError as refusal:
                refusals[grid.name] = refusal
    if refusals and not tables:
        raise next(iter(refusals.values()))
    # --langs would make a glossary of any sheet, a page of instructions too.
    kept = [table for table in tables if table.header is not None] or tables[:1]
    left = [grid.name for grid in grids if any(map(any, grid.rows)) and all(grid is not one.grid for one in kept)]
    return kept, [f"Not read in {path}: {', '.join(left)}. --sheet reads one of them."] if left else []


def _concept_rows(table: Table, text: Text | None, path: Path) -> Iterator[int]:
    rows, width = table.grid.rows, len(table.headings)
    for index in range(table.first, len(rows)):
        cells = rows[index]
        if not any(cells) or (cells[0].startswith("# ") and not any(cells[1:])):
            continue
        if text and table.header is not None and any(map(str.strip, cells[width:])):
            raise InputError(
                f"{path}, {table.grid.place(index)} has {len(cells)} cells, and the header has {width}. Put quotes "
                f"around the cell that holds a {text.delimiter!r}, or add a heading."
            )
        if table.header is None or cells != rows[table.header]:
            yield index


class _Row:
    def __init__(self, table: Table, index: int, layout: Layout, languages: Languages, path: Path) -> None:
        self._table, self._index, self._layout, self._languages, self._path = table, index, layout, languages, path
        self._cells = cells = table.grid.rows[index]
        self._said: dict[str, list[tuple[Column, str]]] = defaultdict(list)
        for at, column in table.columns.items():
            if at < len(cells) and (cell := cells[at].strip()):
                self._said[column.role].append((column, cell))
        self._notes: list[Note] = []

    def concept(self) -> Concept | None:
        said = self._said
        labels = with_statuses(self._terms())
        id = tidy(said["id"][0][1]) if said["id"] else ""
        if not (labels or id or any(note.kind != "status" for note in self._notes)):
            return None
        proposing = said["proposed"] or said["decision"]
        pos = ""
        for _, cell in said["pos"]:
            if not (pos := pos or part_of_speech(cell)):
                self._notes.append(Note("partOfSpeech", cell))
        for column, cell in said[NOTE]:
            for text in cell.replace("\r\n", "\n").split(BETWEEN_NOTES):
                about = _OF_TERM.fullmatch(text)
                self._notes.append(
                    Note(column.detail, about[2] if about else text, column.tag, about[1] if about else "")
                )
        definitions = tuple(
            Label(column.tag, tidy(text), PREFERRED if role == DEFINITION else ADMITTED)
            for role in (DEFINITION, "scope")
            for column, cell in said[role]
            for text in cell.split(BETWEEN_NOTES)
        )
        links = [_TYPED_LINK.fullmatch(link) for _, cell in said["related"] for link in split_terms(cell)]
        return Concept(
            id,
            labels,
            tuple(dict.fromkeys(parent for _, cell in said["broader"] for parent in split_terms(cell))),
            pos,
            id if SYNSET_ID.fullmatch(id) else "",
            tuple(dict.fromkeys(definitions)),
            related=tuple(dict.fromkeys((link[1] or "related", link[2]) for link in links if link)),
            notes=tuple(dict.fromkeys(self._notes)),
            proposals=tuple({one[:2]: one for one in self._proposals()}.values()) if proposing else (),
            ili=said["ili"][0][1] if said["ili"] else "",
            has_id=bool(id),
        )

    def _terms(self) -> Iterator[tuple[Tag, str, str]]:
        statuses = {}
        for column, cell in self._said["status"]:
            # With several languages in a row, a status that names none is that of the row's work.
            if status_named(cell) and (column.tag.lang or self._has_one_column_of_terms()):
                statuses[column.tag] = status_named(cell)
            else:
                self._notes.append(Note("status", cell, column.tag))
        for column, cell in self._said[TERM]:
            written = "" if column.language_at is None else "".join(self._cells[column.language_at :][:1]).strip()
            tag = column.tag if column.language_at is None else self._languages.of(written)
            for text in split_terms(cell, self._layout.separators):
                if tag:
                    yield tag, text, column.detail or statuses.get(tag) or statuses.get(NO_TAG, "")
                else:
                    self._notes.append(self._languages.set_aside(written, text))

    def _has_one_column_of_terms(self) -> bool:
        return sum(column.role == TERM for column in self._table.columns.values()) == 1

    def _proposals(self) -> Iterator[Proposed]:
        for column in {one[1:]: one for one, _ in (*self._said["proposed"], *self._said["decision"])}.values():
            cells = {role: cell for role in ADDED for other, cell in self._said[role] if other[1:] == column[1:]}
            written = cells.get("decision", "")
            if written and written.lower() not in _DECISIONS:
                raise InputError(
                    f"{self._path}, {self._table.grid.place(self._index)} has the decision {written!r}. Write yes or "
                    f"no. A term of your own goes in the column {column.tag} (proposed), with yes beside it."
                )
            decision = _DECISIONS.get(written.lower(), "")
            first = split_terms(cells.get("proposed", ""))
            for text in first:
                yield read_from_file(column.tag, text, cells.get("confidence", ""), cells.get("reason", ""), decision)
            for text in split_terms(cells.get("alternatives", "")):
                if text not in first:
                    yield read_from_file(column.tag, text, "")


def _grouped(concepts: list[Concept], tables: Sequence[Table]) -> list[Concept]:
    """Where a row is a pair or a term, the rows of one id, or else of one source term, are parts of one concept."""
    in_parts = {id(table): any(one.language_at is not None for one in table.columns.values()) for table in tables}
    if not any(in_parts.values()):
        return concepts
    keys = [
        (concept.id or repr((concept.labels[:1], concept.pos))) if in_parts[id(table)] else f"\n{index}"
        for index, (concept, table) in enumerate(zip(concepts, tables, strict=True))
    ]
    whole = {one.id: one for one in merge(one._replace(id=key) for one, key in zip(concepts, keys, strict=True))}
    joined = {key: whole[key]._replace(id=concept.id) for concept, key in zip(concepts, keys, strict=True)}
    return [joined[key] for key in keys]


def _with_linked_ids(concepts: list[Concept]) -> list[Concept]:
    """People name a parent by one of its terms as often as by its id."""
    ids = {concept.id for concept in concepts}
    if all(ids.issuperset((*one.broader, *(id for _, id in one.related))) for one in concepts):
        return concepts
    named = defaultdict(set)
    for concept in concepts:
        for label in concept.labels:
            named[label.text.lower()].add(concept.id)

    def linked(written: str) -> str:
        return written if written in ids or len(named[written.lower()]) != 1 else min(named[written.lower()])

    return [
        one._replace(
            broader=tuple(map(linked, one.broader)), related=tuple((type, linked(id)) for type, id in one.related)
        )
        for one in concepts
    ]
