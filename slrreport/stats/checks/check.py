"""The result of one check."""

from dataclasses import dataclass, field
from typing import Literal

from slrreport.stats.inspection import Inspection

Status = Literal["ok", "unsure", "concern", "unknown"]

FEWEST_TO_PASS = 8  # Fewer rows cannot show that their scatter is even, or normal.


@dataclass(frozen=True)
class Check:
    """A verdict and its evidence.

    `status` is "unsure" where there is too little evidence either way, and "unknown" where the
    check cannot be made. `reason` says which pattern was measured, or what was lacking.
    With groups, `groups` names those that have this verdict, and the evidence is the first one's.
    """

    status: Status
    reason: str
    evidence: dict[str, float] = field(default_factory=dict)
    rows: tuple[str, ...] = ()
    name: str = ""
    groups: tuple[str, ...] = ()
    positions: tuple[int, ...] = field(default=(), repr=False)

    @property
    def group(self) -> str:
        """The name of the line that the evidence is about."""
        return self.groups[0] if self.groups else ""


def verdict(is_real: bool, matters: bool, is_striking: bool, p: float) -> Status:
    """What looks striking, or is nearly real, is never called OK. `p` is the adjusted one."""
    if is_real and matters:
        return "concern"
    return "unsure" if is_striking or (matters and p < 0.05) else "ok"


def without_residuals(seen: Inspection) -> Check:
    if not seen.rows.line.residual_norm:
        return Check("unknown", "exact")
    return Check("unknown", "exact_rest" if seen.can_judge else "few_rows")
