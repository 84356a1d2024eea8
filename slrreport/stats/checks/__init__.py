"""The report card. A concern must be both real and large enough to matter."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, replace
from importlib import import_module

from slrreport.errors import SlrError, quoted
from slrreport.stats.checks.check import Check
from slrreport.stats.inspection import Inspection


@dataclass(frozen=True)
class Checks:
    """The checks, by attribute, by name or in a loop. Each is made by the module of its name."""

    linearity: Check
    equal_spread: Check
    normality: Check
    influence: Check
    independence: Check

    def __iter__(self) -> Iterator[Check]:
        return iter(vars(self).values())

    def __len__(self) -> int:
        return len(fields(self))

    def __getitem__(self, key: str | int) -> Check:
        if isinstance(key, int):
            return list(self)[key]
        if key not in vars(self):
            raise SlrError(f'No check "{key}". Choose one of {quoted(vars(self))}.')
        return vars(self)[key]

    @property
    def is_curved(self) -> bool:
        return self.linearity.status == "concern" and self.linearity.reason == "curve"

    @property
    def concerns(self) -> list[Check]:
        return [check for check in self if check.status == "concern"]


CHECKS = {each.name: import_module(f"{__name__}.{each.name}").check for each in fields(Checks)}


def run_checks(seen: Inspection) -> Checks:
    return Checks(**{name: replace(check(seen), name=name) for name, check in CHECKS.items()})


def over_groups(cards: Mapping[str, Checks]) -> Checks:
    """One concern is a concern. Otherwise the verdict is that of most groups that have one."""
    merged = {}
    for name in CHECKS:
        by_status: dict[str, list[str]] = {"concern": [], "ok": [], "unsure": [], "unknown": []}
        for group, card in cards.items():
            by_status[card[name].status].append(group)
        calm = max(by_status["ok"], by_status["unsure"], key=len)
        groups = by_status["concern"] or calm or by_status["unknown"]
        checks = [cards[group][name] for group in groups]
        rows = tuple(row for check in checks for row in check.rows)
        merged[name] = replace(checks[0], rows=rows, groups=tuple(groups), positions=())
    return Checks(**merged)
