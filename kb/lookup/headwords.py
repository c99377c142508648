"""Finding terms from what is being typed, in one language or in any."""

from kb.lookup.rows import Headword
from kb.store.connection import Connection
from loaders.text import MAX_TERM_LENGTH, fold, plain

# How many terms are weighed, in alphabetical order. Each costs a few microseconds.
_SCANNED = 600
# One for each way of folding: plain, Turkish, Arabic, Hebrew, Russian.
_FOLDINGS = ("eng", "tur", "ara", "heb", "rus")


def keys_in_any_language(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (fold(text[: MAX_TERM_LENGTH + 1], lang) for lang in _FOLDINGS))))


def starting_with(connection: Connection, prefix: str, lang: str | None, limit: int) -> list[Headword]:
    prefixes = _spellings(prefix, lang) if lang else keys_in_any_language(prefix)
    if prefix.endswith(" "):
        prefixes = [f"{one} " for one in prefixes]
    query = "lookup/starting_with" if lang else "lookup/starting_with_key"
    rows = connection.read(query, prefixes=prefixes, lang=lang, scanned=_SCANNED, limit=limit)[0][0]
    return [Headword(*row) for row in rows]


def _spellings(prefix: str, lang: str) -> list[str]:
    """The index of one language's terms knows case and apostrophes apart."""
    typed = plain(prefix[: MAX_TERM_LENGTH + 1], lang)
    small = fold(typed, lang)
    cased = (typed, small, small.capitalize(), small.title(), small.upper())
    return list({form for one in cased for form in (one, one.replace("'", "’")) if form})


def homographs(connection: Connection, text: str) -> list[Headword]:
    """The richest term of each language that is spelled so, the richest first."""
    rows = connection.read("lookup/homographs", keys=keys_in_any_language(text))[0][0]
    richest: dict[str, Headword] = {}
    for word in sorted(map(Headword._make, rows), key=lambda word: (-word.links, word)):
        if fold(word.text, word.lang) == fold(text, word.lang):
            richest.setdefault(word.lang, word)
    return list(richest.values())
