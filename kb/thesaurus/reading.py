"""Reading a corpus once, into a file of word numbers, so that memory follows the vocabulary."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from kb.conllu import is_conllu, read_words, total_size
from kb.documents.reading import Document, document_files, read_documents
from kb.errors import InputError
from kb.progress import Progress
from kb.text.numbered import Ids, NumberedText, number_text, word_of

EDGE = 0  # the number that stands between sentences
_CHARACTERS_AT_ONCE = 2**24
_TOKENS_AT_ONCE = 2**20
_PASSAGE_CHARACTERS = 2000
_SAMPLE_PASSAGES = 1000  # at most, and at least half as many: 170,000 to 350,000 words
_FILES_EXAMINED = 20

Word = tuple[str, str]  # in lower case; and its tag, where the corpus has tags


class Sample:
    """Passages from all over a text whose length is not known beforehand."""

    def __init__(self) -> None:
        self.passages: list[str] = []
        self.is_whole = True
        self._stride, self._seen = 1, 0

    def add(self, text: str) -> None:
        start = 0
        while start < len(text):
            end = start + _PASSAGE_CHARACTERS
            end = text.find(" ", end, end + _PASSAGE_CHARACTERS) + 1 or end
            if self._seen % self._stride == 0:
                self.passages.append(text[start:end])
            if len(self.passages) > _SAMPLE_PASSAGES:
                self.passages, self._stride, self.is_whole = self.passages[::2], 2 * self._stride, False
            start, self._seen = end, self._seen + 1


class Corpus:
    def __init__(self, lang: str, spill: IO[bytes]) -> None:
        self.lang = lang
        self.is_tagged = False
        self.numbers: dict[Word, int] = defaultdict(count(1).__next__, {("", ""): EDGE})
        self.counts: NDArray[np.int64] = np.zeros(1, np.int64)
        # A capital means something only inside a sentence.
        self.openings: Counter[int] = Counter()  # how many sentences each word starts
        self.spellings: Counter[tuple[int, str]] = Counter()  # elsewhere, where it is not written as its key
        self.sample = Sample()
        self._spill = spill
        self._sizes: list[int] = []

    @property
    def tokens(self) -> int:
        return int(self.counts[1:].sum())

    def chunks(self) -> Iterator[Ids]:
        """Each starts and ends with `EDGE`."""
        self._spill.seek(0)
        for size in self._sizes:
            yield np.frombuffer(self._spill.read(size), np.int32)

    def add(self, ids: Ids, sentence_starts: NDArray[np.int64]) -> None:
        ids = np.insert(ids, sentence_starts, EDGE)
        counts = np.bincount(ids, minlength=len(self.numbers))
        counts[: len(self.counts)] += self.counts
        self.counts = counts
        edges = sentence_starts + np.arange(len(sentence_starts))
        cuts = np.unique([*edges[np.searchsorted(edges, np.arange(0, len(ids), _TOKENS_AT_ONCE))], edges[-1]])
        for start, end in pairwise(cuts):
            self._sizes.append(self._spill.write(ids[start : end + 1].tobytes()))


def read_corpus(paths: Sequence[Path], lang: str, spill: IO[bytes], progress: Progress) -> Corpus:
    corpus = Corpus(lang, spill)
    # Looking into each of many thousand documents would take as long as reading them.
    some = islice((file for path in paths for file in chain([path], path.rglob("[!.]*"))), _FILES_EXAMINED)
    if any(map(is_conllu, filter(Path.is_file, some))):
        _read_tagged(corpus, document_files(paths, []), progress)
    else:
        for documents in _gathered(read_documents(paths, progress), corpus.sample):
            _add_text(corpus, number_text(documents, lang))
    if not corpus.tokens:
        raise InputError(f"The corpus is empty: there are no words in {', '.join(map(str, paths[:3]))}.")
    return corpus


def _gathered(documents: Iterable[Document], sample: Sample) -> Iterator[list[Document]]:
    gathered, size = [], 0
    for document in documents:
        if document.text.count("\t_\t", 0, _PASSAGE_CHARACTERS) > 3 and is_conllu(Path(document.name)):
            raise InputError(f"{document.name} is CoNLL-U, and other files are raw text. Give only one kind.")
        sample.add(document.text)
        gathered.append(document)
        if (size := size + len(document.text)) > _CHARACTERS_AT_ONCE:
            yield gathered
            gathered, size = [], 0
    if gathered:
        yield gathered


def _add_text(corpus: Corpus, text: NumberedText) -> None:
    numbers = np.array([corpus.numbers[word, ""] for word in text.words], np.int32)
    corpus.add(numbers[text.ids], text.sentence_starts)
    inner = np.bincount(np.delete(text.form_ids, text.sentence_starts[:-1]), minlength=len(text.forms))
    corpus.openings.update(numbers[text.ids[text.sentence_starts[:-1]]].tolist())
    for form, word, uses in zip(text.forms, text.word_of_form.tolist(), inner.tolist(), strict=True):
        if uses and form != text.words[word]:
            corpus.spellings[int(numbers[word]), form] += uses


def _read_tagged(corpus: Corpus, files: list[Path], progress: Progress) -> None:
    corpus.is_tagged = True
    tagged = [file for file in files if is_conllu(file)]
    if others := sorted(set(files) - set(tagged)):
        progress.warn(f"The corpus is CoNLL-U, so {len(others):,} other files are left out, such as {others[0]}.")
    with progress.step("Reading the corpus", total_size(tagged)) as advance:
        for file in tagged:
            for place, words in enumerate(read_words(file, advance)):
                if not place and not (words.has("lemma") and words.has("upos")):
                    raise InputError(f"{file} has no lemmas or no parts of speech. Tag it, or give its raw text.")
                lemmas, tags = words.column("lemma"), words.column("upos")
                keys = [word_of(lemma, corpus.lang) for lemma in lemmas.values]
                pairs, codes = np.unique(lemmas.codes * len(tags.values) + tags.codes, return_inverse=True)
                numbers = []
                for pair, uses in zip(pairs.tolist(), np.bincount(codes).tolist(), strict=True):
                    lemma, tag = divmod(pair, len(tags.values))
                    numbers.append(corpus.numbers[keys[lemma], tags.values[tag]])
                    if lemmas.values[lemma] != keys[lemma]:
                        corpus.spellings[numbers[-1], lemmas.values[lemma]] += uses
                corpus.add(np.array(numbers, np.int32)[codes], words.starts)
                written = np.array([f"{lemma} " for lemma in lemmas.values], object)[lemmas.codes]
                corpus.sample.add("".join(np.insert(written, words.starts[1:], "\n")))
