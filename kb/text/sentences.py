"""Cutting text into sentences of tokens (thesis §5.1.1)."""

from collections.abc import Iterator

import regex

from kb.text.tokens import Token, tokenise

Sentence = list[Token]

LINE_END = regex.compile("[\n\r\v\f\x85\u2028\u2029]")
_STOPS = frozenset((".", "!", "?", "…", "...", "؟", "।", "۔"))
FULL_WIDTH_STOPS = frozenset("。！？")
ANY_STOP = _STOPS | FULL_WIDTH_STOPS
CLOSING = regex.compile(r"[\p{Pe}\p{Pf}]")
_FIRST_LETTER = regex.compile(r"\P{L}{0,40}+(\p{L})")


def split_sentences(text: str) -> Iterator[Sentence]:
    """Every token of the text, in order. A line end always ends a sentence."""
    sentence: Sentence = []
    stop = ""  # the one that the sentence has reached, if only closing marks have come since
    for token in tokenise(text):
        if sentence:
            gap = text[sentence[-1].end : token.start]
            if gap not in ("", " ") and LINE_END.search(gap):
                ends = True
            elif stop and (token.text in ANY_STOP or _closes(text, token, stop, gap)):
                stop = token.text if token.text in FULL_WIDTH_STOPS else stop
                sentence.append(token)
                continue
            else:
                ends = bool(stop) and (stop in FULL_WIDTH_STOPS or (bool(gap) and not _goes_on(text, token)))
            if ends:
                yield sentence
                sentence = []
        stop = token.text if token.text in ANY_STOP and not _follows_initial(sentence, token) else ""
        sentence.append(token)
    if sentence:
        yield sentence


def _closes(text: str, token: Token, stop: str, gap: str) -> bool:
    # German closes with “, which opens in Chinese. French puts a space before », which opens in German.
    closing = bool(CLOSING.match(text, token.start))
    if gap:
        return closing and not text[token.end : token.end + 1].isalnum()
    return closing or (token.text == '"' and stop not in FULL_WIDTH_STOPS)


def _goes_on(text: str, token: Token) -> bool:
    letter = _FIRST_LETTER.match(text, token.start)
    return letter is not None and letter[1].islower()


def _follows_initial(sentence: Sentence, token: Token) -> bool:
    return token.text == "." and bool(sentence) and len(sentence[-1].text) == 1 and sentence[-1].text.isupper()
