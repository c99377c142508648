"""The five ways of forming a term. A term may have several."""

from kb.text.tokens import token_texts

LEARNED = COMPOUND, NEOCLASSICAL, PREFIX, SUFFIX = "compound", "neoclassical", "prefix", "suffix"
SYNTAGM = "syntagm"
LABELS = (*LEARNED, SYNTAGM)


def words_of(term: str) -> list[str]:
    return [token for token in token_texts(term) if any(map(str.isalnum, token))]


def is_syntagm(term: str) -> bool:
    return len(words_of(term)) > 1
