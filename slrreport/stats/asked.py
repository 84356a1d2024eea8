"""What was asked of a fit, worked out once: predictions, periods ahead, and unknowns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from slrreport.errors import SlrError
from slrreport.stats.calibration import Calibration
from slrreport.stats.doubts import Answers, Doubt, calibrations_of, predictions_of
from slrreport.stats.inverse import NO_UNKNOWNS, excess_scatter, readings_of, single_readings
from slrreport.stats.model import Fit
from slrreport.stats.rhythm import next_times
from slrreport.stats.totals import grand_total, seasonal_total
from slrreport.stats.weights import weight_rule

# Replicates disagree where they scatter more than the standards do, and by this share of their x.
DISAGREEMENT = 0.05


@dataclass(frozen=True, eq=False)
class Unknown:
    """A sample. `answer` is its row of `guarded_calibrate`, and `singly` the x of each reading."""

    group: str
    name: str
    readings: tuple[float, ...]
    flags: tuple[str, ...]
    answer: Any = None
    singly: tuple[float, ...] = ()
    doubt: Doubt | None = None

    @property
    def has_result(self) -> bool:
        return bool(self.answer) and "disagree" not in self.flags

    @property
    def needs_care(self) -> bool:
        return bool(self.flags or self.doubt or self.answer.extrapolation)


@dataclass(frozen=True, eq=False)
class Asked:
    given: Fit
    predict: Sequence[Any] = ()
    calibrate: Any = ()
    ahead: int | None = None

    @cached_property
    def model(self) -> Fit:
        """In a calibration, the unknowns are not rows that were left out."""
        given = self.given
        if self.calibrate is not True or not given.unknowns:
            return given
        return replace(given, missing=np.setdiff1d(given.missing, given.unknowns.places))

    @property
    def reads_off(self) -> bool:
        return bool(np.size(self.calibrate)) and self.calibrate is not False

    @property
    def is_calibration(self) -> bool:
        x, y = self.model.x, self.model.y
        return self.reads_off and x.kind == y.kind == "number" and not (x.is_time or y.is_time)

    @cached_property
    def times_ahead(self) -> list[Any]:
        return [] if self.ahead is None else next_times(self.model, self.ahead)

    @property
    def wanted(self) -> list[Any]:
        """Every x to predict at."""
        given = np.ravel(self.predict) if np.ndim(self.predict) != 1 else self.predict
        return [*given, *self.times_ahead]

    @cached_property
    def predictions(self) -> list[Answers]:
        return predictions_of(self.model, self.wanted) if self.wanted else []

    @cached_property
    def totals(self) -> dict[str | None, pd.Series]:
        """Of the periods ahead, by group. None stands for all groups together."""
        if not (times := self.times_ahead):
            return {}
        totals: dict[str | None, pd.Series] = {
            name: line.guarded_total(times) for name, line in self.model.named_lines.items()
        }
        if (whole := grand_total(self.model, times, list(totals.values()))) is not None:
            totals[None] = whole
        return totals

    def with_season(self, group: str | None) -> float | None:
        """What the season makes of one of the `totals`, if it matters."""
        lines = [line for name, line in self.model.named_lines.items() if group in (None, name)]
        return seasonal_total(lines, self.times_ahead)

    @cached_property
    def calibrations(self) -> dict[str, Calibration]:
        lines = self.model.named_lines.items() if self.is_calibration else []
        if flat := next((f'"{name}"' for name, line in lines if not line.slope), None):
            which = f" of group {flat}" if len(lines) > 1 else ""
            raise SlrError(f"The line{which} is flat, so a reading says nothing about x.")
        return {name: Calibration(line) for name, line in lines}

    @property
    def calibration(self) -> Calibration | None:
        """If there is just one."""
        return self.calibrations.get("")

    @cached_property
    def unknowns(self) -> list[Unknown]:
        if not self.reads_off:
            return []
        model = self.model
        found = [u for each in calibrations_of(model, self.calibrate) for u in self._read(each)]
        if self.calibrate is not True:
            return found
        single = single_readings(model.unknowns)
        groups = model.unknown_groups if len(model.groups) > 1 else [""] * len(single)
        read = {(unknown.group, unknown.name): unknown for unknown in found}
        rest: dict[tuple[str, str], list[float]] = {}
        for key, reading in zip(zip(groups, single.index, strict=True), single, strict=True):
            rest.setdefault(key, []).extend([] if np.isnan(reading) else [reading])
        if not rest and not self.is_calibration:
            raise SlrError(NO_UNKNOWNS)
        for key, own in rest.items():
            if key not in read:
                flag = "no_standards" if own else "no_reading"
                read[key] = Unknown(*key, tuple(model.y.to_numbers(np.array(own))), (flag,))
        return [read[key] for key in rest]

    def _read(self, answers: Answers) -> list[Unknown]:
        line, calibration = answers.line, self.calibrations.get(answers.group)
        readings = readings_of(self.calibrate, line.y, line.unknowns)
        excess = excess_scatter(line.judgement.intervals, readings, weight_rule(line.sample))
        single: dict[Any, list[float]] = {}
        is_named = self.calibrate is True
        pairs = single_readings(line.unknowns).dropna() if is_named else readings["mean"]
        for name, reading in pairs.items():
            single.setdefault(name, []).append(reading)
        found, rows = [], answers.table.itertuples()
        for row, doubt, fold in zip(rows, answers.doubts, excess, strict=True):
            own = np.array(single[row.Index])
            singly = line.x.to_numbers(line.line.x_for(own))
            flags = calibration.flags(row.x, row.extrapolation) if calibration else []
            if fold > 1 and singly.std(ddof=1) > DISAGREEMENT * abs(singly.mean()):
                flags = ["disagree"]
            name, values = row.Index if is_named else "", line.y.to_numbers(own)
            found.append(
                Unknown(answers.group, name, tuple(values), tuple(flags), row, tuple(singly), doubt)
            )
        return found

    @property
    def shows_remedy(self) -> bool:
        """A calibration chooses its weights by recovery, and has no second opinion on them."""
        remedy = self.model.assessment.remedy
        if not self.is_calibration:
            return True
        return bool(remedy and not (remedy.change.weights and not remedy.change.exclude))

    def check(self) -> None:
        """A value that cannot be used fails now, and not in the middle of a document."""
        _ = self.predictions, self.calibrations, self.unknowns
