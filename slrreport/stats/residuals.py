"""Every row's residual from its own line: its group's, where there are groups."""

from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from slrreport.stats.line import Floats
from slrreport.stats.model import Fit
from slrreport.stats.sample import Sample
from slrreport.stats.source import Positions


@dataclass(frozen=True)
class Residuals:
    model: Fit

    def _joined(self, path: str) -> np.ndarray:
        parts = [attrgetter(path)(line) for line in self.model.lines]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    @property
    def sample(self) -> Sample:
        """The rows, group after group."""
        parts = [line.sample for line in self.model.lines]
        return parts[0] if len(parts) == 1 else Sample.joined(parts)

    @property
    def weighted(self) -> Floats:
        return self._joined("rows.weighted_residual")

    @property
    def leverage(self) -> Floats:
        return self._joined("rows.leverage")

    @property
    def standardised(self) -> Floats:
        """A row that its line must pass through has none, and counts as zero."""
        values = self._joined("rows.standardised")
        return np.nan_to_num(values) if np.isnan(values).any() else values

    @property
    def decisive(self) -> Positions:
        """The rows that the influence check names."""
        starts = np.cumsum([0, *(line.n for line in self.model.lines)])
        pairs = zip(starts, self.model.lines, strict=False)
        found = [start + at for start, line in pairs for at in line.checks.influence.positions]
        return np.array(found, dtype=np.intp)

    @property
    def notable(self) -> Positions:
        """The decisive rows, then those of greatest Cook's distance; five at most."""
        ranked, start = [], 0
        for line in self.model.lines:
            ranked += [(np.inf, start + at) for at in line.checks.influence.positions]
            top = line.rows.most_influential[:3]
            ranked += zip(line.rows.cooks_distance(top), start + top, strict=True)
            start += line.n
        decisive = sum(distance == np.inf for distance, _ in ranked)
        ranked.sort(key=lambda pair: -np.nan_to_num(pair[0], nan=np.inf))
        positions = list(dict.fromkeys(at for _, at in ranked))
        return np.array(positions[: min(max(decisive, 3), 5)], dtype=np.intp)
