"""A term's translations, the usual one first."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from kb.batches import batches
from kb.lookup.limits import Admits, Limits, admitted_sources, source_names
from kb.lookup.spellings import TERMS_PER_QUERY, Spelling, order_spellings, search_forms
from kb.rows import Translation
from kb.store.connection import Connection
from kb.store.database import Database
from loaders.languages import Tag
from loaders.scripts import named_script, written_in

# For a link that a user wrote without one.
_PLAIN_SCORE = 0.5
# What is found under another spelling than the one meant counts for at most this much.
_OTHER_SPELLING = 0.5
_BATCHES_AHEAD = 2

# By (text, lang): the chance that every path to it is wrong, its degree, and the sources of the paths.
Found = dict[tuple[str, str], list[Any]]


class Answer(NamedTuple):
    translations: list[Translation]
    rows: list[list[Any]]  # the query's, one for each spelling, with the one that was meant first


def translate_all(
    database: Database, texts: Iterable[str], lang: str, targets: Sequence[Tag], limits: Limits
) -> Iterator[tuple[str, list[Translation]]]:
    """Each text with its translations. No targets means every other language."""

    def look_up(batch: list[str]) -> Iterator[tuple[str, list[Translation]]]:
        found = database.use(
            lambda connection: _translate(connection, batch, lang, targets, limits.resolve(connection))
        )
        return zip(batch, found, strict=True)

    # Into every language, a term has a hundred times as many translations.
    waiting = batches(texts, TERMS_PER_QUERY if targets else TERMS_PER_QUERY // 10)
    first = next(waiting, [])
    if (second := next(waiting, None)) is None:
        yield from look_up(first)
        return
    from concurrent.futures import ThreadPoolExecutor

    # The server works on the next batches while this process ranks and prints the last.
    with ThreadPoolExecutor(_BATCHES_AHEAD) as threads:
        pending = deque([threads.submit(look_up, first)])
        for batch in chain([second], waiting):
            pending.append(threads.submit(look_up, batch))
            if len(pending) > _BATCHES_AHEAD:
                yield from pending.popleft().result()
        for future in pending:
            yield from future.result()


def warm_up(connection: Connection) -> None:
    """A server that has just started takes seconds to plan its first look-up."""
    for targets in ([Tag("fra")], []):
        _translate(connection, ["a"], "eng", targets, None)


def _translate(
    connection: Connection, texts: Sequence[str], lang: str, targets: Sequence[Tag], admits: Admits | None
) -> list[list[Translation]]:
    return [answer.translations for answer in answers(connection, "lookup/translate", texts, lang, targets, admits)]


def answers(
    connection: Connection, query: str, texts: Sequence[str], lang: str, targets: Sequence[Tag], admits: Admits | None
) -> list[Answer]:
    """`query` is `lookup/translate`, or one whose rows start as its rows do."""
    stored, keys = search_forms(texts, lang)
    to = [target.lang for target in targets] or None
    rows = connection.read(query, texts=stored, keys=keys, to=to, **{"from": lang})[0][0]
    spellings, by_term = defaultdict(list), {}
    for row in rows:
        spellings[row[0]].append(Spelling(*row[1:4]))
        by_term[row[1]] = row
    order_spellings(connection, stored, spellings, lang)
    results = [Answer([], []) for _ in texts]
    has_script = any(map(named_script, targets))
    for index, its_spellings in spellings.items():
        its_rows = [by_term[spelling.id] for spelling in its_spellings]
        ranked = _ranked(texts[index], [_gather(row[4], row[5], admits) for row in its_rows])
        results[index] = Answer([row for row in ranked if _is_wanted(row, targets)] if has_script else ranked, its_rows)
    return results


def _gather(links: list[list[Any]], shared_meanings: list[list[Any]], admits: Admits | None) -> Found:
    found: Found = {}
    # Only the best shared meaning counts: wordnets made by translation repeat one dictionary's word in every synset.
    for text, lang, degree, ours, our_sources, theirs, their_sources, *_ in shared_meanings:
        sources = admitted_sources([our_sources, their_sources], admits)
        if sources is not None and type(text) is str and type(lang) is str:
            known = found.setdefault((text, lang), [1.0, degree, []])
            known[0] = min(known[0], 1 - _score(ours) * _score(theirs))
            known[2] += sources
    for text, lang, degree, score, stored, *_ in links:
        sources = admitted_sources([stored], admits) if admits else source_names(stored)
        if sources is not None and type(text) is str and type(lang) is str:
            known = found.setdefault((text, lang), [1.0, degree, []])
            known[0] *= 1 - _score(score)
            known[2] += sources
    return found


def _score(stored: object) -> float:
    return min(max(stored, 0), 1) if isinstance(stored, float | int) else _PLAIN_SCORE


def _ranked(query: str, by_spelling: list[Found]) -> list[Translation]:
    scored = {term: (1 - doubt, degree, sources) for term, (doubt, degree, sources) in by_spelling[0].items()}
    for found in by_spelling[1:]:
        scale = 1.0
        if scored and found:
            best, its_best = max(score for score, _, _ in scored.values()), 1 - min(row[0] for row in found.values())
            scale = _OTHER_SPELLING * min(1, best / its_best if its_best else 1)
        for term, (doubt, degree, sources) in found.items():
            scored.setdefault(term, (scale * (1 - doubt), degree, sources))
    # Among equals, the word with more links is the commoner one.
    order = sorted(
        (-round(score, 3), -degree, lang, text, sources) for (text, lang), (score, degree, sources) in scored.items()
    )
    return [Translation(query, text, lang, -score, sorted(set(sources))) for score, _, lang, text, sources in order]


def _is_wanted(row: Translation, targets: Sequence[Tag]) -> bool:
    script = written_in(row.text, row.lang)
    return any(row.lang == tag.lang and (not script or named_script(tag) in ("", script)) for tag in targets)
