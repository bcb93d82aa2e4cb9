"""The JSON object that --report prints."""

import json
import math
from typing import Any, get_args

from core.decisions.threshold import Metric, Ranking, theoretical_threshold
from core.model.features import Model
from core.scene.frame import Frame
from core.scene.history import HELD_OUT, LOSS, NORM, OBJECTIVE


def report(frame: Frame) -> str:
    scene, diagnosis, measures = frame.scene, frame.diagnosis, frame.iterate.measures.tolist()
    data, graded, ranking = scene.data, scene.settings.probabilistic, frame.moment.training_ranking
    has_loss, optimum = graded and frame.run.trainable, frame.optimum
    margin = diagnosis.geometry.max_margin if diagnosis else None
    held_out = {
        "rows": len(frame.run.design.held_out_y),
        "loss": measures[HELD_OUT] if graded else None,
        **_decisions(frame, frame.moment.held_out_ranking),
    }
    fields = {
        "rows_used": len(data),
        "rows_skipped": data.skipped,
        "features": data.feature_names,
        "terms": scene.problem.term_names,
        "positive": data.class_names[1],
        "negative": data.class_names[0],
        "method": scene.settings.method,
        "steps": scene.step,
        "stop_reason": frame.stop_reason,
        **_weights(frame.moment.model),
        "weight_norm": measures[NORM],
        "loss": measures[LOSS] if has_loss else None,
        "objective": measures[OBJECTIVE] if has_loss else None,
        "threshold": scene.threshold if graded else None,
        **_decisions(frame, ranking),
        "costs": dict(zip(("false_alarm", "miss"), scene.costs, strict=True)),
        "theoretical_threshold": theoretical_threshold(scene.costs),
        "best_threshold": {"cost": ranking.best_threshold(scene.costs), "f1": ranking.best_threshold(None)}
        if has_loss
        else None,
        "held_out": held_out if frame.has_held_out else None,
        "separation": diagnosis.geometry.separation if diagnosis else None,
        "optimum": {**_weights(optimum.model), "loss": optimum.loss, "objective": optimum.objective}
        if optimum
        else None,
        "max_margin": _weights(scene.problem.model(margin.theta)) if margin else None,
        "safe_learning_rate": diagnosis.safe_rate if diagnosis else None,
    }
    return json.dumps(_finite(fields), indent=2)


def _weights(model: Model) -> dict[str, Any]:
    bias, *weights = model.coefficients.tolist()
    return {"bias": bias, "weights": weights}


def _decisions(frame: Frame, ranking: Ranking) -> dict[str, Any]:
    counts = ranking.confusion(frame.cut)
    return {
        "confusion": {cell: int(getattr(counts, cell)) for cell in ("tp", "fp", "tn", "fn")},
        **{metric.lower(): float(counts.ratio(metric)) for metric in get_args(Metric)},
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
