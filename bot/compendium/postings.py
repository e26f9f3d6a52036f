"""An inverted index: for each term, the documents that hold it and how strongly."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Weights = Mapping[str, float]


@dataclass(frozen=True)
class Postings:
    size: int = 0
    lists: Mapping[str, tuple[NDArray[np.intp], Scores]] = field(default_factory=dict)

    def plus(self, documents: Sequence[Weights]) -> "Postings":
        """These postings and more. The list of a term that they do not use is shared."""
        added: dict[str, dict[int, float]] = defaultdict(dict)
        for row, document in enumerate(documents, self.size):
            for term, weight in document.items():
                added[term][row] = weight
        lists = dict(self.lists)
        for term, weights in added.items():
            if term in lists:
                weights = dict(zip(*lists[term], strict=True)) | weights
            lists[term] = np.array(list(weights)), np.array(list(weights.values()))
        return Postings(self.size + len(documents), lists)

    def rarity(self, term: str) -> float:
        """BM25's inverse document frequency."""
        count = len(self.lists[term][0]) if term in self.lists else 0
        return log(1 + (self.size - count + 0.5) / (count + 0.5))

    def best(self, readings: Weights) -> Scores:
        """For each document, the weight of its best term times our trust in that reading."""
        scores = np.zeros(self.size)
        for term, trust in readings.items():
            if term in self.lists:
                rows, weights = self.lists[term]
                np.maximum.at(scores, rows, weights * trust)
        return scores
