"""A decision as the policy that a deployed system loads. Nothing in it names a person."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from stand.decision.deploying import deployment
from stand.decision.judge import status_of
from stand.decision.limits import stated_limits
from stand.evaluation.calibration import calibration_of, meanings
from stand.evaluation.evaluation import Evaluation
from stand.jobs.service.marks import sample_of_marks, vectors_of
from stand.jobs.service.policy_record import Deployment, LargerGallery, Model
from stand.metrics.gallery import any_of
from stand.model.decision import ON_FALSE_MATCHES, Code, Decision, Status
from stand.model.figures import OperatingPoint
from stand.model.kinds import Rates
from stand.model.lacks import Lacking
from stand.model.requirements import BEST_QUALITY, Expected, Policy, Requirements, Tender
from stand.model.result import Provenance
from stand.policies.attempts import overall_measure


def deployment_of(decision: Decision, evaluation: Evaluation, asked: Requirements) -> Deployment:
    run, point, policy = evaluation.run, decision.point, decision.policy or Policy()
    assert point and point.threshold is not None and point.far is not None and point.frr is not None
    tested = (
        None if evaluation.comparisons.protocol.pairs is not None else evaluation.enrolled.people
    )
    gallery, limits, plugin = asked.gallery or tested, _limits(asked), run.plugin
    fpir_max = _fpir_max(asked, evaluation, gallery)
    on_false_matches = [check for check in decision.checks if check.code in ON_FALSE_MATCHES]
    return Deployment(
        tested=run.created,
        algorithm=run.algorithm,
        status=decision.status,
        checks={check.code.value: check.status for check in reversed(decision.checks)},
        model=_model(plugin) if plugin else None,
        threshold=point.threshold,
        accept="above" if run.setup.sign > 0 else "below",
        metric=run.setup.metric,
        vector_length=vectors.vectors.shape[1] if (vectors := vectors_of(evaluation)) else None,
        references=decision.references[1] if decision.references else policy.references,
        fuse="mean" if policy.fuse == "mean" else "best",
        rule=policy.rule,
        frames=decision.frames,
        quality_measure=overall_measure(evaluation.frames.protocol.tests)
        if policy.rule == BEST_QUALITY
        else None,
        quality_min={floor.measure: floor.least for floor in policy.gate},
        rates=point.rates,
        gallery=gallery,
        tested_gallery=tested,
        tested_references=decision.references[1] if decision.references else None,
        basis=point.basis,
        far=Expected(point.far, point.far_high or 1, limits[0], point.far_low),
        frr=Expected(point.frr, point.frr_high or 1, limits[1], point.frr_low),
        confidence=asked.bound_confidence,
        proved=all(c.status is Status.PASS and not c.cause for c in on_false_matches),
        independent=bool(run.setup.independent),
        fpir_max=fpir_max,
        require=asked.require,
        larger_galleries=tuple(_larger_galleries(evaluation, asked, point, fpir_max, gallery)),
        scores=meanings(evaluation, asked),
        test_marks=sample_of_marks(evaluation),
        likelihood_ratio=calibration_of(evaluation),
    )


def _model(plugin: Provenance) -> Model:
    preprocessing = {each.name: json.loads(each.value) for each in plugin.preprocessing}
    return Model(plugin.name, plugin.code, tuple(m.value for m in plugin.models), preprocessing)


def _larger_galleries(
    evaluation: Evaluation,
    asked: Requirements,
    point: OperatingPoint,
    fpir_max: float | None,
    gallery: int | None,
) -> Iterator[LargerGallery]:
    """Where the data no longer proves a size, its threshold stays that of the last that it did."""
    if not (fpir_max and gallery):
        return
    terms = Requirements(
        far_max=fpir_max, confidence=asked.bound_confidence, as_measured=asked.as_measured
    )
    with suppress(Lacking):
        for times in (1.5, 2, 5, 10):
            terms = replace(terms, gallery=(size := math.ceil(gallery * times)))
            if not evaluation.counting(terms).is_cheap(fpir_max):
                continue
            if (own := deployment(evaluation, terms)).threshold is None:
                return
            strictest = max(own, point, key=evaluation.level)
            point = evaluation.point(replace(terms, threshold=float(strictest.printed_threshold)))
            assert point.threshold is not None
            is_proved = status_of(point.accepts, fpir_max) is Status.PASS
            yield LargerGallery(size, point.threshold, point.cost, point.basis, is_proved)


def _limits(asked: Requirements) -> tuple[float | None, float | None]:
    """On the point's own two rates."""
    is_by_pair = asked.rates is Rates.PER_PAIR and not asked.gallery
    far, frr = (Code.FMR, Code.FNMR) if is_by_pair else (Code.FPIR, Code.FNIR)
    far_max, frr_max = (
        min((most for code, most in stated_limits(asked).items() if code in codes), default=None)
        for codes in ((Code.FAR, far), (Code.FRR, frr))
    )
    return far_max, frr_max


def _fpir_max(asked: Requirements, evaluation: Evaluation, gallery: int | None) -> float | None:
    """A limit on single pairs allows a search as many chances as it makes comparisons."""
    tender, by_pair = asked.require or Tender(), asked.rates.by_pair and not asked.gallery
    stated = None if asked.far_from_clause else asked.far_max
    searches, pairs = (
        [tender.fpir, None if by_pair else stated],
        [tender.fmr, stated if by_pair else None],
    )
    if gallery:
        each = (
            1
            if evaluation.comparisons.protocol.pairs is not None
            else evaluation.enrolled.references
        )
        searches += [None if far is None else any_of(far, gallery * each) for far in pairs]
    return min((limit for limit in searches if limit is not None), default=None)
