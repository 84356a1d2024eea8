"""One line's verdicts, and the intervals that follow from them."""

from dataclasses import dataclass

from slrreport.stats.checks import Checks, run_checks
from slrreport.stats.inspection import Inspection
from slrreport.stats.intervals import intervals_for
from slrreport.stats.intervals.usual import Intervals


@dataclass(frozen=True, eq=False)
class Judgement:
    seen: Inspection
    checks: Checks
    intervals: Intervals

    @classmethod
    def of(cls, seen: Inspection, level: float) -> Judgement:
        return cls(seen, run_checks(seen), intervals_for(seen, level))
