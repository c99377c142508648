"""Training an extractor by either method."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.extraction.crf.settings import CONTRASTS, FEATURES, CrfSettings
from kb.extraction.lessons import Lesson
from kb.extraction.rows import Trained, Trial
from kb.extraction.saving import Model
from kb.progress import Progress
from kb.text.frequencies import frequency_bands
from kb.text.numbered import NumberedText

THESIS_FOLDS = 10


class CrfPlan(NamedTuple):
    settings: CrfSettings | None
    folds: int | None
    select_features: bool
    general: NumberedText | None


def train(lessons: Sequence[Lesson], plan: CrfPlan | None, progress: Progress) -> tuple[Model, Trained]:
    """With no plan, the default extractor."""
    model: Model
    coverage = None
    if plan:
        model, found, trials = _train_crf(lessons, plan, progress)
    else:
        from kb.extraction.boosting import train_trees

        model, found, coverage, trial = train_trees(lessons, progress)
        trials = [trial]
    tokens, terms = sum(len(one.text) for one in lessons), sum(len(set(one.terms)) for one in lessons)
    return model, Trained("", "crf" if plan else "trees", tokens, terms, found, model.threshold, coverage, trials, "")


def _train_crf(lessons: Sequence[Lesson], plan: CrfPlan, progress: Progress) -> tuple[Model, int, list[Trial]]:
    from kb.extraction.crf.training import Trainer

    settings = plan.settings or CrfSettings()
    features = settings.features
    if features == CrfSettings.features:
        features = FEATURES if plan.select_features else features
        if not plan.general and not all(frequency_bands(lesson.text.lang) for lesson in lessons):
            features = tuple(name for name in features if name not in CONTRASTS)
    trainer = Trainer(lessons, settings, plan.general, progress)
    trials: list[Trial] = []
    if plan.select_features:
        features, trials = trainer.select(features, plan.folds or THESIS_FOLDS)
    elif plan.folds is not None:
        with progress.step("Cross-validating", plan.folds) as advance:
            trials = trainer.cross_validate(features, plan.folds, advance)
    model, trial = trainer.train(features)
    return model, trainer.found, trials or [trial]
