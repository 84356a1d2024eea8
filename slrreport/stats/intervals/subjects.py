"""Intervals where rows come in clusters: CR2 with Satterthwaite's degrees of freedom.

After Bell and McCaffrey (2002) and Pustejovsky and Tipton (2018). With orthonormal columns, a
few small sums per cluster are all that it needs.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy import special

from slrreport.stats.intervals.sandwich import Sandwich, basis
from slrreport.stats.intervals.usual import Uncertainty, Way
from slrreport.stats.line import Floats


def cluster_sums(
    columns: Floats, residual: Floats, codes: np.ndarray, count: int
) -> tuple[Floats, Floats]:
    """Each cluster's cross products of the columns, and of the columns with the residuals."""
    grams = [[np.bincount(codes, a * b, count) for a in columns.T] for b in columns.T]
    scores = [np.bincount(codes, a * residual, count) for a in columns.T]
    return np.transpose(grams), np.transpose(scores)


class Clusters:
    def __init__(self, grams: Floats, scores: Floats) -> None:
        values, vectors = np.linalg.eigh(grams)
        slack = 1 - values
        stretch = np.where(slack > 1e-10, 1 / np.sqrt(slack.clip(1e-10)), 0.0)

        def rebuilt(diagonal: Floats) -> Floats:
            return (vectors * diagonal[:, None, :]) @ vectors.transpose(0, 2, 1)

        self.scores = np.einsum("mij,mj->mi", rebuilt(stretch), scores)
        self.own, self.shared = rebuilt(values * stretch**2), rebuilt(values * stretch)

    def of(self, contrasts: Floats) -> Uncertainty:
        """For each row of weights on the columns."""
        variance = np.einsum("ki,ij,kj->k", contrasts, self.scores.T @ self.scores, contrasts)
        sizes = np.abs(contrasts).max(axis=1, keepdims=True)
        units = np.where(sizes > 0, contrasts / np.where(sizes > 0, sizes, 1), 1.0)
        return Uncertainty(np.sqrt(variance.clip(0)), np.array([self._df(unit) for unit in units]))

    def _df(self, contrast: Floats) -> float:
        own, shared = self.own @ contrast @ contrast, self.shared @ contrast
        lengths = (shared**2).sum(axis=1)
        squares = own @ own - 2 * own @ lengths + ((shared.T @ shared) ** 2).sum()
        return max(float((own - lengths).sum() ** 2 / max(squares, 1e-300)), 1.0)

    def hotelling(self, contrasts: Floats, values: Floats) -> tuple[float, float, float] | None:
        """The HTZ test that all `values` are zero: F, its lower degrees of freedom, and p."""
        count = len(contrasts)
        whiten = np.linalg.inv(np.linalg.cholesky(contrasts @ contrasts.T))
        contrasts, values = whiten @ contrasts, whiten @ values
        scores = self.scores @ contrasts.T
        if np.linalg.matrix_rank(scores) < count:
            return None
        shared = contrasts @ self.shared
        overlap = shared @ shared.transpose(0, 2, 1)

        def moments(blocks: Floats) -> float:
            traces = np.trace(blocks, axis1=1, axis2=2)
            return float((blocks**2).sum() + traces @ traces)

        pairs = np.tensordot(shared, shared, axes=(0, 0))
        across = np.einsum("satb,tasb->", pairs, pairs) + (pairs**2).sum()
        total = across - moments(overlap) + moments(contrasts @ self.own @ contrasts.T - overlap)
        eta = count * (count + 1) / total
        if (df := eta - count + 1) <= 0:
            return None
        f = float(values @ np.linalg.solve(scores.T @ scores, values)) * df / eta / count
        return f, df, float(special.fdtrc(count, df, f))


@dataclass(frozen=True, eq=False)
class Subjects(Sandwich):
    """`codes` numbers each row's cluster from zero. A new row is one of a new cluster."""

    codes: np.ndarray
    way: ClassVar[Way] = "subjects"

    @cached_property
    def _clusters(self) -> Clusters:
        rows, count = self.rows, int(self.codes.max()) + 1
        return Clusters(*cluster_sums(basis(rows), rows.unit_residual, self.codes, count))

    def of(self, contrasts: Floats) -> Uncertainty:
        return self._clusters.of(contrasts).times(self.line.residual_norm)

    def own_scatter(self, x: Floats, weight: Floats | float) -> Uncertainty:
        own = super().own_scatter(x, weight)
        return Uncertainty(own.std_error, np.minimum(own.df, self.codes.max()))

    def _of_sum(self, std_errors: Floats) -> float:
        """One subject's rows may all miss on the same side."""
        return float(std_errors.sum())


class Levels(Subjects):
    """Replicates that miss the line together count as one cluster for each x."""

    way = "levels"


class Periods(Subjects):
    """Stretches of time as clusters, where many rows with different x share each time."""

    way = "series"
