"""The base forms of words, for the languages that simplemma has."""

from loaders.languages import short_code
from loaders.text import key_of

_CODES = {"hrv": "hbs", "srp": "hbs", "bos": "hbs", "hbs": "hbs"}


class Lemmatiser:
    def __init__(self, lang: str) -> None:
        from simplemma.strategies import DictionaryLookupStrategy
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        self._lang, self._code = lang, _CODES.get(lang) or short_code(lang)
        self._lookup = DictionaryLookupStrategy()
        self.available = self._code in SUPPORTED_LANGUAGES

    def listed(self, word: str) -> str:
        """In lower case; "" for a word that the dictionary lacks."""
        found = self._lookup.get_lemma(word, self._code) if self.available and word else None
        return key_of(found, self._lang) if found else ""

    def lemma(self, word: str) -> str:
        return self.listed(word) or word
