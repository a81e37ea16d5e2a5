"""Weigh pieces of evidence against each other: a small logistic regression."""

from collections.abc import Mapping, Sequence
from math import exp

Evidence = Mapping[str, float]
_ROUNDS = 300
_PULL = 0.3  # towards 0, so that rare evidence is not trusted too far


def fit(examples: Sequence[tuple[Evidence, bool]]) -> dict[str, float]:
    """The weights under which `score` is the log of the odds for yes."""
    weights = dict.fromkeys(examples[0][0], 0.0)
    scores = [0.0] * len(examples)
    columns = {
        name: [(at, each[name], yes) for at, (each, yes) in enumerate(examples) if each[name]]
        for name in weights
    }
    for _ in range(_ROUNDS):
        for name, column in columns.items():
            slope, curve = -_PULL * weights[name], _PULL
            for at, value, yes in column:
                slope += value * (yes - 1 / (1 + exp(-scores[at])))
                curve += value * value / 4
            weights[name] += slope / curve
            for at, value, _ in column:
                scores[at] += value * slope / curve
    return {name: round(weight, 2) for name, weight in weights.items()}


def score(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return sum(value * weights[name] for name, value in evidence.items())
