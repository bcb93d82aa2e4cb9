"""The JSON object that --report prints."""

import json
import math
from typing import Any, get_args

from core.arrays import Floats
from core.decisions.threshold import Metric, Ranking, theoretical_threshold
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
        "loss": measures[LOSS] if has_loss else None,
        "objective": measures[OBJECTIVE] if has_loss else None,
        "threshold": scene.threshold if frame.has.probabilities else None,
        **_decisions(frame, frame.training_ranking),
        "costs": dict(zip(("false_alarm", "miss"), scene.costs, strict=True)),
        "theoretical_threshold": theoretical_threshold(scene.costs),
        "best_threshold": _best_thresholds(frame),
        "held_out": _held_out(frame),
        "separation": frame.diagnosis.geometry.separation if frame.diagnosis else None,
        "optimum": _optimum(frame),
        "max_margin": _weights(scene.problem.model(frame.max_margin.theta), data) if frame.max_margin else None,
        "safe_learning_rate": frame.diagnosis.safe_rate if frame.diagnosis else None,
    }
    return json.dumps(_finite(fields), indent=2)


def _best_thresholds(frame: Frame) -> dict[str, float] | None:
    if not (frame.has.probabilities and frame.n_training):
        return None
    ranking = frame.training_ranking
    return {"cost": ranking.best_threshold(frame.scene.costs), "f1": ranking.best_threshold(None)}


def _held_out(frame: Frame) -> dict[str, Any] | None:
    if not frame.n_held_out:
        return None
    loss = float(frame.iterate.measures[HELD_OUT]) if frame.has.loss else None
    return {"rows": frame.n_held_out, "loss": loss, **_decisions(frame, frame.held_out_ranking)}


def _optimum(frame: Frame) -> dict[str, Any] | None:
    if not (optimum := frame.optimum):
        return None
    return {**_weights(optimum.model, frame.scene.data), "loss": optimum.loss, "objective": optimum.objective}


def _weights(model: Model, data: Dataset) -> dict[str, Any]:
    def named(coefficients: Floats) -> dict[str, Any]:
        return {"bias": float(coefficients[0]), "weights": coefficients[1:].tolist()}

    raw = named(model.coefficients) if model.raw_powers_hold(data.x) else {"bias": None, "weights": None}
    return raw | {"centred": {"origin": data.round_centre.tolist(), **named(model.centred_on(data.round_centre))}}


def _decisions(frame: Frame, ranking: Ranking) -> dict[str, Any]:
    counts = ranking.confusion(frame.cut)
    return {
        "confusion": {cell: int(getattr(counts, cell)) for cell in ("tp", "fp", "tn", "fn")},
        **{metric: float(counts.ratio(metric)) for metric in get_args(Metric)},
        "auc": ranking.auc,
        "average_precision": ranking.average_precision,
        "total_cost": float(counts.cost(frame.scene.costs)),
    }


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity."""
    if isinstance(value, dict):
        return {key: _finite(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_finite(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
