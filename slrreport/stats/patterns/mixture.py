"""One regression under many models of its errors, each weighted by how well it explains them."""

import numpy as np
from scipy import special

from slrreport.stats.line import Floats


class Mixture:
    """Generalised least squares for each error model, with its REML likelihood.

    `grams[k]` holds the whitened cross products of the terms and, last, the response.
    `log_prior` includes each model's own determinant. `floor` is the least variance.
    """

    def __init__(self, grams: Floats, log_prior: Floats, df: int, floor: Floats | float) -> None:
        size = grams.shape[-1]
        # The ridge keeps a term that repeats the others, or an exact fit, from failing.
        root = np.linalg.cholesky(grams + np.eye(size) * (1e-12 * grams + 1e-150))
        self.df = df
        self.root, self.gains = root[:, :-1, :-1], root[:, -1, :-1]
        self.variance = np.maximum(root[:, -1, -1] ** 2 / df, floor)
        log_det = np.log(np.diagonal(self.root, axis1=1, axis2=2)).sum(axis=1)
        self.score = log_prior - log_det - df / 2 * np.log(self.variance)
        shares = np.exp(self.score - self.score.max())
        self.shares = shares / shares.sum()

    def p_of_last(self, terms: int) -> float:
        """The F test that the last terms are zero, averaged over the error models."""
        f = (self.gains[:, -terms:] ** 2).mean(axis=1) / self.variance
        return float(self.shares @ special.fdtrc(terms, self.df, f))

    def combination(self, weights: Floats) -> tuple[Floats, Floats]:
        """For each model and column of `weights`: that sum of coefficients, and its variance."""
        columns = np.broadcast_to(weights, (*self.root.shape[:2], weights.shape[-1]))
        solved = np.linalg.solve(self.root, columns)
        values = np.einsum("kp,kpm->km", self.gains, solved)
        return values, self.variance[:, None] * (solved**2).sum(axis=1)

    def tail(self, margin: Floats, offsets: Floats, scales: Floats) -> Floats:
        """The chance that a value, t-distributed under each model, lies beyond ±margin."""
        below = special.stdtr(self.df, (-margin - offsets) / scales)
        return self.shares @ (below + special.stdtr(self.df, (offsets - margin) / scales))
