"""The JSON object that --report prints."""

import json
import math
from typing import Any, get_args

import numpy as np

from core.arrays import Floats
from core.decisions.confusion import Metric
from core.decisions.prevalence import at_prevalence, best_threshold_at
from core.decisions.threshold import Ranking, theoretical_threshold
from core.logistic import sigmoid
from core.model.dataset import Dataset
from core.model.polynomial import Model
from core.scene.frame import Frame
from core.scene.history import HELD_OUT, LOSS, NORM, OBJECTIVE


def report(frame: Frame) -> str:
    """Whatever does not exist, or is not finite, is null."""
    scene, data, measures = frame.scene, frame.scene.data, frame.iterate.measures.tolist()
    has_loss = frame.has.loss and frame.n_training > 0
    fields = {
        "rows_used": len(data),
        "rows_skipped": data.skipped,
        "features": data.feature_names,
        "terms": scene.problem.term_names,
        "label": data.label_name or None,
        "positive": data.class_names[1],
        "negative": data.class_names[0],
        "method": scene.settings.method,
        "steps": scene.step,
        "stop_reason": frame.stop_reason,
        **_weights(frame.model, data),
        "weight_norm": measures[NORM],
        "loss": frame.whole_loss(measures[LOSS]) if has_loss else None,
        "objective": frame.whole_loss(measures[LOSS]) + measures[OBJECTIVE] - measures[LOSS] if has_loss else None,
        "threshold": scene.threshold if frame.has.probabilities else None,
        **_decisions(frame, frame.training_ranking),
        "costs": dict(zip(("false_alarm", "miss"), scene.costs, strict=True)),
        "theoretical_threshold": theoretical_threshold(scene.costs),
        "best_threshold": _best_thresholds(frame),
        "at_prevalence": _at_prevalence(frame),
        "cutoffs": [value for value, _ in frame.cutoffs()] if data.n_features == 1 else None,
        "prediction": _prediction(frame),
        "held_out": _held_out(frame),
        "separation": frame.diagnosis.geometry.separation if frame.diagnosis else None,
        "optimum": _optimum(frame),
        "max_margin": _weights(scene.problem.model(frame.max_margin.theta), data) if frame.max_margin else None,
        "least_squares": _weights(line, data) if (line := frame.least_squares()) else None,
        "safe_learning_rate": frame.diagnosis.safe_rate if frame.diagnosis else None,
    }
    return json.dumps(_finite(fields), indent=2)


def _best_thresholds(frame: Frame) -> dict[str, float] | None:
    ranking = frame.training_ranking
    if not (frame.has.probabilities and len(ranking)):
        return None
    youden = ranking.best_threshold("youden") if ranking.has_both else math.nan
    return {"cost": ranking.best_threshold(frame.scene.costs), "f1": ranking.best_threshold("f1"), "youden": youden}


def _at_prevalence(frame: Frame) -> dict[str, float] | None:
    ranking, prevalence, costs = frame.training_ranking, frame.scene.prevalence, frame.scene.costs
    if prevalence is None or not ranking.has_both:
        return None
    shares = at_prevalence(ranking.confusion(frame.cut), prevalence)
    threshold = best_threshold_at(prevalence, ranking.prevalence, costs) if frame.has.probabilities else math.nan
    return {
        "prevalence": prevalence,
        "precision": float(shares.ratio("precision")),
        "npv": float(shares.ratio("npv")),
        "accuracy": float(shares.ratio("accuracy")),
        "cost_per_case": float(shares.cost_per_case(costs)),
        "theoretical_threshold": threshold,
    }


def _prediction(frame: Frame) -> dict[str, Any] | None:
    if not (case := frame.case):
        return None
    return {
        "z": case.z,
        "p": float(sigmoid(case.z)) if frame.has.probabilities else None,
        "class": int(case.is_class_1),
    }


def _held_out(frame: Frame) -> dict[str, Any] | None:
    if not frame.n_held_out:
        return None
    loss = frame.whole_loss(float(frame.iterate.measures[HELD_OUT]), held_out=True) if frame.has.loss else None
    return {"rows": frame.n_held_out, "loss": loss, **_decisions(frame, frame.held_out_ranking)}


def _optimum(frame: Frame) -> dict[str, Any] | None:
    if not (optimum := frame.optimum):
        return None
    data, loss = frame.scene.data, frame.whole_loss(optimum.loss)
    origin, holds = np.zeros(data.n_features), optimum.model and optimum.model.raw_powers_hold(data.x)
    uncertainty = optimum.uncertainty if holds else None
    return {
        **(_weights(optimum.model, data) if optimum.model else dict.fromkeys(("bias", "weights", "centred"))),
        "loss": loss,
        "objective": loss + optimum.objective - optimum.loss,
        "deviance": optimum.deviance if math.isfinite(loss) else None,
        "standard_errors": _named(uncertainty.standard_errors(origin)) if uncertainty else None,
        "odds_ratios": optimum.odds_ratios(origin).tolist() if holds else None,
    }


def _named(coefficients: Floats) -> dict[str, Any]:
    return {"bias": float(coefficients[0]), "weights": coefficients[1:].tolist()}


def _weights(model: Model, data: Dataset) -> dict[str, Any]:
    raw = _named(model.coefficients) if model.raw_powers_hold(data.x) else {"bias": None, "weights": None}
    return raw | {"centred": {"origin": data.round_centre.tolist(), **_named(model.centred_on(data.round_centre))}}


def _decisions(frame: Frame, ranking: Ranking) -> dict[str, Any]:
    counts = ranking.confusion(frame.cut)
    return {
        "confusion": {cell: int(getattr(counts, cell)) for cell in ("tp", "fp", "tn", "fn")},
        **{metric: float(counts.ratio(metric)) for metric in get_args(Metric)},
        "auc": ranking.auc,
        "average_precision": ranking.average_precision,
        "brier": ranking.brier if frame.has.probabilities else None,
        "total_cost": float(counts.cost(frame.scene.costs)),
    }


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: _finite(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_finite(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
