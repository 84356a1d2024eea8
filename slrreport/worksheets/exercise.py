"""One sheet's exercise, worked as by hand from the very decimals that the student sees."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property


@dataclass(frozen=True)
class Exercise:
    """`asked` is the position of the row whose residual is wanted, and `new_x` where to predict."""

    rows: tuple[tuple[Decimal, Decimal], ...]
    asked: int
    new_x: Decimal

    @cached_property
    def totals(self) -> list[Decimal]:
        return [sum(column, Decimal()) for column in zip(*self.rows, strict=True)]

    @cached_property
    def means(self) -> list[Decimal]:
        return [total / len(self.rows) for total in self.totals]

    @cached_property
    def working(self) -> list[tuple[Decimal, ...]]:
        """For each row: the two deviations, the square of x's, their product, the square of y's."""
        deviations = ((x - self.means[0], y - self.means[1]) for x, y in self.rows)
        return [(u, v, u * u, u * v, v * v) for u, v in deviations]

    @cached_property
    def sums(self) -> list[Decimal]:
        """Sxx, Sxy and Syy."""
        return [sum(column, Decimal()) for column in zip(*self.working, strict=True)][2:]

    @property
    def slope(self) -> Decimal:
        return self.sums[1] / self.sums[0]

    def at(self, x: Decimal) -> Decimal:
        return self.means[1] + self.sums[1] * (x - self.means[0]) / self.sums[0]

    @property
    def intercept(self) -> Decimal:
        return self.at(Decimal())

    @property
    def prediction(self) -> Decimal:
        return self.at(self.new_x)

    @property
    def residual(self) -> Decimal:
        x, y = self.rows[self.asked]
        return y - self.at(x)

    @property
    def q(self) -> Decimal:
        """The sum of squared residuals."""
        sxx, sxy, syy = self.sums
        return syy - sxy * sxy / sxx

    @property
    def r_squared(self) -> Decimal:
        return 1 - self.q / self.sums[2]

    @property
    def sigma(self) -> Decimal:
        return (self.q / (len(self.rows) - 2)).sqrt()

    @property
    def std_error(self) -> Decimal:
        return self.sigma / self.sums[0].sqrt()

    def interval(self, t: Decimal) -> tuple[Decimal, Decimal]:
        return self.slope - t * self.std_error, self.slope + t * self.std_error

    @property
    def is_workable(self) -> bool:
        """The line rises or falls, and the row that is asked about lies visibly off it."""
        return bool(self.slope) and self.q > 0 and abs(self.residual) > self.sigma / 4
