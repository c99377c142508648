"""Where a sheet's table starts and what each column holds: from its header, and from what the user says."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kb.errors import InputError, LanguageError
from kb.terminology.document import Layout
from kb.terminology.model import NO_TAG, STATUSES
from kb.terminology.sheets.cells import column_index, column_letters
from kb.terminology.sheets.grids import Grid
from kb.terminology.sheets.headings import ADDED, DEFINITION, IGNORED, NOTE, TERM, Column, other_in, terms_in
from kb.terminology.tags import stored_tag
from loaders.headers import find_header, heading_language, is_comment, is_heading, language_columns
from loaders.languages import Tag, find_tag, tag
from loaders.text import tidy

_ROWS_SEARCHED = 30
_SIDE = r"(?P<side>source|src|target|tgt|trg)?[ _-]?"
_SIDES = {"src": "source", "tgt": "target", "trg": "target"}
_LANGUAGE_HEADING = re.compile(
    rf"{_SIDE}(?:l_code|lang|language|locale|langue|sprache|idioma|tag)(?:[ _-]?(?:code|tag))?", re.I
)
_PAIRED_HEADING = re.compile(rf"{_SIDE}(?:t_term|string|text|term|terme|word|label)?", re.I)
# Headings of terms that do not say the language; the weak ones may as well head a key or a remark.
_TERM_HEADING = re.compile(
    r"(?:(?:source|target|preferred)[ _-]?)?(?:terms?|termes?|t[eé]rminos?|termin[ei]|termos?|words?)|"
    r"benennung|begriff|"
    r"headword|translations?|traductions?|traducci[oó]n|übersetzung|(?:source|target)[ _-]?(?:string|text)|"
    r"(?:skos:)?pref_?label|(?:label|term)[ _@-][a-z]{2}",
    re.I,
)
_WEAK_TERM_HEADING = re.compile("text|label|libell[eé]|name|entry", re.I)
_CODE = re.compile(r"[a-z]{2}(?:[-_]\w+)?", re.I)
_USER_ROLES = (IGNORED, "id", NOTE, DEFINITION, "pos", "broader", "related", "status")


class Table(NamedTuple):
    grid: Grid
    header: int | None  # its index among the rows
    first: int  # the index of the first row that may hold a concept
    headings: list[str]
    columns: dict[int, Column]

    def title(self, index: int) -> str:
        return (self.headings[index] if index < len(self.headings) else "") or f"column {column_letters(index)}"

    def understood_as(self) -> str:
        def role(column: Column) -> str:
            if column.role != TERM:
                return f"{column.role} ({column.tag})" if column.tag.lang else column.role
            if column.language_at is not None:
                return f"terms in the language of {self.title(column.language_at)}"
            return f"{column.tag} ({column.detail})" if column.detail else str(column.tag)

        told = [
            role(column) if self.title(index) == role(column) else f"{self.title(index)} as {role(column)}"
            for index, column in self.columns.items()
            if column.role not in (NOTE, IGNORED, "language", *ADDED[1:])
        ]
        notes = [self.title(index) for index, column in self.columns.items() if column.role == NOTE]
        return ", ".join(told) + (f". Kept as notes: {', '.join(notes)}." if notes else ".")


def table_in(grid: Grid, layout: Layout, path: Path) -> Table:
    """Raises `LanguageError` where the languages cannot be told."""
    table = unchecked_table(grid, layout, path)
    _check(table, _where(grid, path))
    return table


def _where(grid: Grid, path: Path) -> str:
    return f"{path}, sheet {grid.name}," if grid.name else str(path)


def unchecked_table(grid: Grid, layout: Layout, path: Path) -> Table:
    """It may have no column of terms, or one in no language."""
    where = _where(grid, path)
    unheaded = _unheaded_pairs(grid.rows) if layout.header in (None, 0) else {}
    header = None if unheaded else _header(grid, layout)
    first = _first_row(grid.rows) if header is None else header + 1
    headings = [] if header is None else list(map(_heading, grid.rows[header]))
    body = [cells for cells in grid.rows[first:] if any(cells)]
    filled = {index for cells in body for index, cell in enumerate(cells) if cell.strip()}
    table = Table(grid, header, first, headings, {})
    columns = unheaded or _by_headings(table.headings, body[:_ROWS_SEARCHED])
    told = {_index_of(name, table, where): _told(role, name) for name, role in layout.columns.items()}
    _name_languages(columns, layout.langs, sorted(filled), set(told))
    for index in sorted(filled | columns.keys() | told.keys()):
        column = told.get(index) or columns.get(index) or Column(NOTE)
        if column.role == TERM and column.detail and not column.tag.lang:
            column = _beside(column, index, table.columns)
        if column.role == NOTE and not column.detail:
            column = column._replace(detail=table.title(index))
        if index in filled or (column.role == TERM and column.tag.lang) or column.role in ADDED:
            table.columns[index] = column
    _keep_one_id(table, set(told))
    return table


def _heading(cell: str) -> str:
    """Without the full-width forms of an East Asian keyboard, and without a comment's sign."""
    return re.sub(r"^# *(?=.)", "", tidy(unicodedata.normalize("NFKC", cell)))


def _header(grid: Grid, layout: Layout) -> int | None:
    rows = grid.rows
    if layout.header is not None:
        if layout.header and layout.header not in grid.lines:
            raise InputError(f"There is no row {layout.header} to be the header. Check --header.")
        return grid.lines.index(layout.header) if layout.header else None
    named = find_header(rows)
    for index, cells in enumerate(rows[: _ROWS_SEARCHED if named is None else named]):
        headings = [tidy(cell) for cell in cells if cell.strip()]
        known = [one for one in headings if _TERM_HEADING.fullmatch(one) or is_heading(one) or _is_paired(one)]
        alone = len(headings) == 1 and (named is not None or any(len(set(row) - {""}) > 1 for row in rows[index:][:5]))
        telling = len(known) > 1 or 2 * len(known) > len(headings) or any(map(_TERM_HEADING.fullmatch, known))
        if known and telling and not alone and not is_comment(cells) and (index <= _first_row(rows) or len(known) > 1):
            return index
    if named is None and _first_row(rows):
        # A header may be written as a comment: `# en,fr`.
        cells = rows[last := _first_row(rows) - 1]
        if cells and len(language_columns([cells[0].lstrip("# "), *cells[1:]], [])) > 1:
            return last
    if named is not None and layout.langs:
        found = {one.lang for one in language_columns(rows[named], rows[named + 1 :]).values()}
        given = {tag(one).lang for one in layout.langs if one.strip() not in (IGNORED, "")}
        # "no,non" only looks like a header, and a list of terms may well have "English" in it.
        is_term = found.isdisjoint(given) and not any(map(is_heading, rows[named]))
        if len(found) == 1 and (is_term or (named > _first_row(rows) and len(rows[named]) == 1)):
            return None
    return named


def _is_paired(heading: str) -> bool:
    return bool(_LANGUAGE_HEADING.fullmatch(heading) or _PAIRED_HEADING.fullmatch(heading))


def _first_row(rows: Sequence[Sequence[str]]) -> int:
    """Past comments, and past a title that an empty row sets off from a wider table."""
    counts = [0 if is_comment(cells) else sum(bool(cell.strip()) for cell in cells) for cells in rows[:_ROWS_SEARCHED]]
    wide = next((index for index, count in enumerate(counts) if count > 1), 0)
    if wide and not counts[wide - 1] and sum(counts[:wide]) <= 3:
        return wide
    return next((index for index, count in enumerate(counts) if count), 0)


def _by_headings(headings: Sequence[str], body: Sequence[Sequence[str]]) -> dict[int, Column]:
    languages = language_columns(headings, body)
    columns = {
        index: column
        for index, heading in enumerate(headings)
        if (column := terms_in(heading)) and (index in languages or not heading_language(heading))
    }
    tags = {column.tag for column in columns.values() if column.tag.lang}
    columns |= _paired(headings, body)
    lowered = [heading.lower() for heading in headings]
    for index, heading in enumerate(headings):
        if index in columns or not heading:
            continue
        facing = lowered[index] in ("source", "target") and {"source", "target"} <= set(lowered)
        weak = len(tags) < 2 and _WEAK_TERM_HEADING.fullmatch(heading)
        columns[index] = Column(TERM) if _TERM_HEADING.fullmatch(heading) or facing or weak else other_in(heading, tags)
    return columns


def _paired(headings: Sequence[str], body: Sequence[Sequence[str]]) -> dict[int, Column]:
    """The columns whose cells name a language, each with the column of terms that it speaks for."""

    def side(match: re.Match[str]) -> str:
        return _SIDES.get(written := (match["side"] or "").lower(), written)

    languages, columns = {}, {}
    for index, heading in enumerate(headings):
        if named := _LANGUAGE_HEADING.fullmatch(heading):
            values = [cells[index] for cells in body if index < len(cells) and cells[index].strip()]
            if 2 * sum(find_tag(value) is not None for value in values) > len(values):
                languages[side(named)] = index
    for index, heading in enumerate(headings):
        if heading and (named := _PAIRED_HEADING.fullmatch(heading)) and side(named) in languages:
            columns[index] = Column(TERM, language_at=languages[side(named)])
            columns[languages.pop(side(named))] = Column("language")
    return columns


def _unheaded_pairs(rows: Sequence[Sequence[str]]) -> dict[int, Column]:
    """Rows such as `cat,chat,EN,FR`, of which the first would pass for a header."""
    rows = [cells for cells in rows[:_ROWS_SEARCHED] if any(cells) and not is_comment(cells)]
    if len(rows) < 2 or any(len(cells) != 4 for cells in rows):
        return {}
    codes = [at for at in range(4) if all(_CODE.fullmatch(cells[at]) and find_tag(cells[at]) for cells in rows)]
    if len(codes) != 2:
        return {}
    terms = zip((at for at in range(4) if at not in codes), codes, strict=True)
    return {at: Column(TERM, language_at=code) for at, code in terms} | dict.fromkeys(codes, Column("language"))


def _name_languages(columns: dict[int, Column], langs: Sequence[str], filled: list[int], told: set[int]) -> None:
    """--langs names the columns of terms that have no language, or picks among those that have, or goes by place."""
    if not langs or any(column.language_at is not None for column in columns.values()):
        return
    given = [None if written.strip() in (IGNORED, "") else _tag(written) for written in langs]
    terms = [index for index, column in sorted(columns.items()) if column.role == TERM and index not in told]
    main = [index for index in terms if not columns[index].detail]
    unnamed = [index for index in main if not columns[index].tag.lang]
    named = {columns[index].tag for index in terms} - {NO_TAG}
    fresh = [one for one in given if one and not any(one in (other, Tag(other.lang)) for other in named)]
    if all(given) and not fresh and not unnamed:
        for index in terms:
            if (own := columns[index].tag).lang and own not in given and Tag(own.lang) not in given:
                columns[index] = Column(NOTE)
        return
    if all(given) and len(fresh) == len(unnamed):
        places, given = unnamed, list(fresh)
    elif all(given) and len(given) == len(main):
        places = main
    else:
        # Empty columns to the left of a table do not count, unless every column is named.
        start = filled[0] if filled and all(given) else 0
        places = filled if all(given) and len(filled) == len(given) else list(range(start, start + len(given)))
        columns.update(dict.fromkeys(main, Column(NOTE)))
    for index, one in zip(places, given, strict=True):
        if one and columns.get(index, Column(NOTE)).role not in ADDED:
            columns[index] = Column(TERM, one)


def _tag(written: str) -> Tag:
    tag(written)
    return stored_tag(written)


def _index_of(name: str, table: Table, where: str) -> int:
    lowered = [heading.lower() for heading in table.headings]
    if (name := tidy(name)).lower() in lowered:
        return lowered.index(name.lower())
    index = int(name) - 1 if name.isdecimal() else column_index(name) if re.fullmatch("[A-Z]{1,2}", name) else -1
    if not 0 <= index < max(map(len, table.grid.rows), default=0):
        headings = f" Its headings are: {', '.join(filter(None, table.headings))}." if table.headings else ""
        raise LanguageError(f"{where} has no column {name!r}. --column takes a heading, letter or number.{headings}")
    return index


def _told(written: str, name: str) -> Column:
    role, _, language = written.strip().partition(":")
    own = _tag(language) if language else NO_TAG
    if role in (*STATUSES, TERM):
        return Column(TERM, own, "" if role == TERM else role)
    if role in _USER_ROLES:
        return Column(role, own)
    if not find_tag(written):
        raise InputError(f"--column {name} takes a language or one of: {', '.join((*_USER_ROLES, *STATUSES))}.")
    return Column(TERM, _tag(written))


def _beside(column: Column, index: int, before: dict[int, Column]) -> Column:
    """Synonyms that name no language are in that of the terms to their left."""
    terms = [other for at, other in before.items() if at < index and other.role == TERM]
    return terms[-1]._replace(detail=column.detail) if terms else column


def _keep_one_id(table: Table, told: set[int]) -> None:
    def precedence(index: int) -> tuple[bool, bool, bool]:
        heading = table.title(index).lower()
        return index not in told, heading in ("uri", "iri"), heading == "concept"

    for index in sorted((index for index, one in table.columns.items() if one.role == "id"), key=precedence)[1:]:
        table.columns[index] = Column(NOTE, NO_TAG, table.title(index))


def _check(table: Table, where: str) -> None:
    terms = {index: column for index, column in table.columns.items() if column.role == TERM}
    if not terms:
        raise LanguageError(
            f"{where} has no header that names a language, such as en, French or label_de. Add one, or name the "
            "columns' languages with --langs, as in --langs en,fr (- for a column without terms)."
        )
    lacking = {index: one for index, one in terms.items() if not one.tag.lang and one.language_at is None}
    unnamed = [table.title(index) for index in [index for index, one in lacking.items() if not one.detail] or lacking]
    if unnamed:
        raise UnnamedLanguage(
            f"{where} has terms under {' and '.join(unnamed)}, and does not say in which known language. Name it with "
            f"--langs {','.join(['LANG'] * len(unnamed))} or --column '{unnamed[0]}=LANG'; "
            f"--column '{unnamed[0]}=note' reads the column as notes."
        )


class UnnamedLanguage(LanguageError):
    """The sheet is a glossary all the same, and must not be passed over."""


@lru_cache(maxsize=1024)
def is_note_heading(heading: str) -> bool:
    """Whether a column so headed is read as notes, whatever the others."""
    column = _by_headings([heading], []).get(0)
    return column is not None and column.role == NOTE and not _is_paired(heading) and not heading.startswith("#")
