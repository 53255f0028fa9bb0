"""A decision as the policy that a deployed system loads. Nothing in it names a person."""

import json
from contextlib import suppress

from stand.analysis.calibration import calibration_of
from stand.analysis.evaluation import Evaluation
from stand.analysis.thresholds.curves import larger_galleries, usual_points
from stand.metrics.gallery import any_of
from stand.model.decision import Decision
from stand.model.deployment import Deployment, LargerGallery, Meaning, Model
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
    fpir_max, larger = _fpir_max(asked, evaluation, gallery), []
    with suppress(Lacking):
        larger = larger_galleries(evaluation, fpir_max, gallery) if fpir_max and gallery else []
    strictest = max if run.setup.sign > 0 else min
    return Deployment(
        tested=run.created,
        algorithm=run.algorithm,
        status=decision.status,
        checks={check.code.value: check.status for check in reversed(decision.checks)},
        model=_model(plugin) if plugin else None,
        threshold=point.threshold,
        accept="above" if run.setup.sign > 0 else "below",
        metric=run.setup.metric,
        references=policy.references,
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
        basis=point.basis,
        far=Expected(point.far, point.far_high or 1, limits[0]),
        frr=Expected(point.frr, point.frr_high or 1, limits[1]),
        fpir_max=fpir_max,
        require=asked.require,
        larger_galleries=tuple(
            LargerGallery(
                each.gallery, strictest(each.threshold, point.threshold), each.cost, each.basis
            )
            for each in larger
            if each.gallery and each.threshold is not None
        ),
        scores=meanings(usual_points(evaluation, asked)),
        likelihood_ratio=calibration_of(evaluation),
    )


def _model(plugin: Provenance) -> Model:
    preprocessing = {each.name: json.loads(each.value) for each in plugin.preprocessing}
    return Model(plugin.name, plugin.code, tuple(m.value for m in plugin.models), preprocessing)


def meanings(points: list[OperatingPoint]) -> tuple[Meaning, ...]:
    found = {
        point.threshold: Meaning(
            float(point.printed_threshold), point.far, point.far_high, point.basis
        )
        for point in points
        if point.far is not None and point.far_high is not None
    }
    return tuple(found.values())


def _limits(asked: Requirements) -> tuple[float | None, float | None]:
    """On the point's own two rates."""
    tender = asked.require or Tender()
    far, frr = tender.fpir, tender.fnir
    if asked.rates is Rates.PER_PAIR and not asked.gallery:
        far, frr = tender.fmr, tender.fnmr
    fars = far, None if asked.clauses_set_far else asked.far_max
    lowest = [
        min((x for x in both if x is not None), default=None)
        for both in (fars, (frr, asked.frr_max))
    ]
    return lowest[0], lowest[1]


def _fpir_max(asked: Requirements, evaluation: Evaluation, gallery: int | None) -> float | None:
    """A limit on single pairs allows a search as many chances as it makes comparisons."""
    tender, by_pair = asked.require or Tender(), asked.rates.by_pair and not asked.gallery
    stated = None if asked.clauses_set_far else asked.far_max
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
