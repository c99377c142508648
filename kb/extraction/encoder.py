"""The optional encoder. It raises the candidates whose meaning is near that of the corpus's main terms."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from kb.errors import InputError
from kb.extraction.arrays import Column, logistic
from kb.extraction.spans import Scored, examples_of
from kb.progress import Progress
from kb.text.numbered import NumberedText

if TYPE_CHECKING:
    from kb.extraction.extracting import Extractor

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Chosen on ACTER's corp, equi and wind. The weights are in logits for each standard deviation.
_NEARNESS_WEIGHT, _NEIGHBOURS_WEIGHT = 0.45, 0.2
_CORE, _NEIGHBOURS = 100, 10
_LEAST_SHARE = 0.3  # of the threshold; a weaker candidate would not reach it
_MOST_ENCODED, _FEWEST_ENCODED = 20_000, 2 * _NEIGHBOURS
_AT_ONCE, _MOST_PIECES = 128, 32


@dataclass
class WithEncoder:
    extractor: "Extractor"
    name: str  # on Hugging Face, or a folder

    @property
    def threshold(self) -> float:
        return self.extractor.threshold

    @cached_property
    def loaded(self) -> tuple[Any, Any]:
        try:
            from transformers import AutoModel, AutoTokenizer, logging

            logging.disable_progress_bar()  # type: ignore[no-untyped-call, unused-ignore]
            name = DEFAULT_ENCODER if self.name == "default" else self.name
            return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, use_safetensors=True).eval()
        except ImportError:
            raise InputError("--encoder needs PyTorch and Transformers: pip install 'yamtg[models]'.") from None
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"Cannot load the encoder {self.name!r} ({cause}). Check its name or folder.") from None

    def score(self, text: NumberedText, min_frequency: int | None, progress: Progress) -> Scored:
        spans, scores = self.extractor.score(text, min_frequency, progress)
        best = np.argsort(-scores, kind="stable")[:_MOST_ENCODED]
        best = best[scores[best] >= _LEAST_SHARE * self.threshold]
        examples = examples_of(spans.among(np.isin(spans.owners, best)))
        if len(rows := examples.owners) < _FEWEST_ENCODED:
            return Scored(spans, scores)
        texts = [text.written(start, end).lower() for start, end in zip(examples.starts, examples.ends, strict=True)]
        scores = scores.copy()
        scores[rows] = rescored(self._encode(texts, progress), scores[rows], np.bincount(spans.owners)[rows])
        return Scored(spans, scores)

    def _encode(self, texts: list[str], progress: Progress) -> Column:
        """Texts of one length go together, so none is padded."""
        with progress.step("Encoding the candidates", len(texts)) as advance:
            tokeniser, model = self.loaded
            import torch

            pieces = tokeniser(texts, truncation=True, max_length=_MOST_PIECES)["input_ids"]
            lengths = np.array(list(map(len, pieces)))
            vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
            for same in (np.flatnonzero(lengths == length) for length in np.unique(lengths)):
                for rows in np.array_split(same, 1 + len(same) // _AT_ONCE):
                    with torch.inference_mode():
                        states = model(input_ids=torch.tensor([pieces[row] for row in rows])).last_hidden_state
                    vectors[rows] = states.mean(dim=1).float().numpy()
                    advance(len(rows))
        return vectors


def rescored(vectors: Column, scores: Column, counts: Column) -> Column:
    vectors = _unit(_unit(vectors) - _unit(vectors).mean(axis=0))
    core = np.argsort(-scores * np.log1p(counts))[: min(_CORE, len(scores) // 4)]
    nearness = vectors @ vectors[core].mean(axis=0)
    of_neighbours = np.zeros(len(scores))
    for rows in np.array_split(np.arange(len(scores)), 1 + len(scores) // 1000):
        likeness = vectors[rows] @ vectors.T
        likeness[np.arange(len(rows)), rows] = -1
        of_neighbours[rows] = scores[np.argpartition(-likeness, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]].mean(axis=1)
    shift = _NEARNESS_WEIGHT * _standard(nearness) + _NEIGHBOURS_WEIGHT * _standard(of_neighbours)
    chances = np.clip(scores, 1e-6, 1 - 1e-6)
    return logistic(np.log(chances / (1 - chances)) + shift)


def _unit(vectors: Column) -> Column:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9))


def _standard(values: Column) -> Column:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9))
