"""Something to start from, for a concept whose every candidate is a copy or was rejected."""

from collections import Counter
from collections.abc import Iterator

from kb.coining.candidates import Candidate, Draft, headed
from kb.coining.lessons import Lessons
from kb.completion.phrases.grammar import NOUN
from kb.completion.phrases.language import evenly

_HEADS = 5
_PHRASES_SAMPLED = 2000
_ORIGIN = "for want of anything better"


def last_resorts(lessons: Lessons, draft: Draft) -> Iterator[Candidate]:
    """The term respelled however unlikely that is, under a common head noun, or between quotation marks."""
    field, term = lessons.field, draft.entry.term
    target, definition = field.target, field.usage.definitions[draft.entry.definition]
    texts = list(map(target.spelled, lessons.spellings(field.source.key(term)))) if term.islower() else []
    heads = [*definition.places][:_HEADS] or [head for head, _ in _openers(lessons).most_common(_HEADS)]
    texts += [headed(lessons, head, term) if term else target.spelled(head) for head in heads]
    texts.append(f"{term} (?)" if term else draft.entry.definition[:100])
    return (Candidate(text, target.key(text), origin=_ORIGIN) for text in texts)


def _openers(lessons: Lessons) -> Counter[str]:
    target = lessons.field.target
    listed = (key.partition(" ")[0] for key in evenly(target.phrases, _PHRASES_SAMPLED))
    return lessons.openers or Counter(word for word in listed if target.pos(word) == NOUN and len(word) > 2)
