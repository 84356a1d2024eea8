"""How often the intervals hold and the checks raise a concern, on seeded simulated data."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

import slrreport as slr
from benchmarks.measure import header, row

TRIALS = 2000


def runs(make, trials=TRIALS):
    rng = np.random.default_rng(1)
    return np.array([make(rng) for _ in range(trials)])


def share(found):
    return f"{np.mean(found):.1%}"


def drift(rng, n, rho):
    return lfilter([1], [1, -rho], rng.normal(size=n + 100))[100:]


def covers(table, kind, value):
    return (table[f"{kind}_lower"] < value) & (value < table[f"{kind}_upper"])


def holds(model, truth, at, new):
    """For the usual and the guarded way: the slope, the mean and a new row at each x, x from y."""
    ways = [
        (model.slope_estimate, model.predict, model.calibrate),
        (model.guarded_slope, model.guarded_predict, model.guarded_calibrate),
    ]
    found = []
    for slope, predict, calibrate in ways:
        table, back = predict(at), calibrate(new[-1:]).iloc[0]
        found.append(
            [
                slope.ci[0] < 1 < slope.ci[1],
                covers(table, "confidence", truth).iloc[-1],
                *covers(table, "prediction", new),
                back.lower < at[-1] < back.upper,
            ]
        )
    return found


def series(rho, n=30):
    def run(rng):
        x = 1990.0 + np.arange(n + 3)
        y = x + drift(rng, n + 3, rho)
        return holds(slr.fit(x[:n], y[:n]), x[[n, -1]], x[[n, -1]], y[[n, -1]])

    return run


def seasonal(n, rho):
    def run(rng):
        months = pd.date_range("2012", periods=n + 3, freq="MS")
        trend = (months - months[0]).days.to_numpy() / 100
        wave = 6 * np.sin(months.month.to_numpy() * np.pi / 6 + rng.uniform(0, 7))
        y = trend + wave + drift(rng, n + 3, rho)
        model = slr.fit(months[:n], y[:n])
        (low, high), total = model.guarded_slope.ci, model.guarded_total(months[n:])
        each = covers(model.guarded_predict(months[n:]), "prediction", y[n:])
        return low < 0.01 < high, each.mean(), total.lower < y[n:].sum() < total.upper

    return run


def compounding(rho):
    """The slope to hold is that of the line through the expected values."""
    years = 1960 + np.arange(84) / 4
    mean = np.exp(0.17 * (years - 1960)) * np.tile([1.0, 1.03, 1.1, 0.85], 21)
    truth = np.polyfit(years, mean, 1)[0]

    def run(rng):
        model = slr.fit(years, mean * (1 + 0.09 * drift(rng, 84, rho) * np.sqrt(1 - rho**2)))
        return [
            low < truth < high for low, high in (model.slope_estimate.ci, model.guarded_slope.ci)
        ]

    return run


def proportional(n):
    def run(rng):
        x, at = rng.uniform(1, 10, n), np.array([1.5, 9.5])
        model = slr.fit(x, x * rng.normal(1, 0.1, n))
        return holds(model, at, at, at * rng.normal(1, 0.1, 2))

    return run


def skewed_fan(n):
    def run(rng):
        x, at = rng.exponential(0.25, n), np.array([0.05, 0.5])
        model = slr.fit(x, x + 0.3 * np.exp(2 * x) * rng.normal(size=n))
        return holds(model, at, at, at + 0.3 * np.exp(2 * at) * rng.normal(size=2))

    return run


def subjects(rng):
    x, who, at = np.tile(np.arange(6.0), 9), np.arange(9).repeat(6), np.array([0.0, 5.0])
    y = x + rng.normal(size=9)[who] + x * rng.normal(0, 0.3, 9)[who] + rng.normal(0, 0.3, 54)
    model = slr.fit({"x": x[:48], "y": y[:48], "id": who[:48]}, "x", "y")
    return holds(model, at, at, y[[48, -1]])


def clean(x_of):
    def run(rng):
        x = x_of(rng)
        model = slr.fit(x, x + rng.normal(size=len(x)))
        return np.ptp(model.guarded_slope.ci) / np.ptp(model.slope_estimate.ci)

    return run


def coverage():
    header(
        "Usual / guarded 95% interval", "Slope", "Mean", "New row, near", "New row, far", "x from y"
    )
    cases = {
        "Series of 30, independent": series(0),
        "Series of 30, correlation 0.5": series(0.5),
        "Series of 30, correlation 0.8": series(0.8),
        "Series of 300, correlation 0.8": series(0.8, 300),
        "Random walk of 30": series(1),
        "Scatter in proportion to x, 30 rows": proportional(30),
        "Scatter in proportion to x, 300 rows": proportional(300),
        "Skewed x and a steep fan, 15 rows": skewed_fan(15),
        "Skewed x and a steep fan, 40 rows": skewed_fan(40),
        "8 subjects, 6 visits": subjects,
    }
    for name, make in cases.items():
        rates = runs(make).mean(axis=0)
        row(name, *(f"{usual:.0%} / {guarded:.0%}" for usual, guarded in rates.T))
    header(
        "Guarded 95% interval, with a season", "Slope", "One of the next 3 months", "Their total"
    )
    for n, rho in ((24, 0), (24, 0.5), (24, 0.8), (48, 0.5)):
        rates = runs(seasonal(n, rho)).mean(axis=0)
        row(f"{n} months, correlation {rho}", *(f"{rate:.0%}" for rate in rates))
    header("84 quarters of compound growth, with a season", "Usual / guarded average slope")
    for rho in (0, 0.3, 0.6):
        row(f"Correlation {rho}", "{:.0%} / {:.0%}".format(*runs(compounding(rho)).mean(axis=0)))
    header("Clean data, 30 rows", "Width against the usual interval: mean", "Median")
    spacings = {
        "Random x": lambda rng: rng.uniform(1, 10, 30),
        "Evenly spaced x": lambda rng: np.arange(1.0, 31),
        "Calendar years": lambda rng: np.arange(1990.0, 2020),
    }
    for name, x_of in spacings.items():
        widths = runs(clean(x_of))
        row(name, f"{widths.mean():.2f}", f"{np.median(widths):.2f}")


def with_outlier(rng, x):
    noise = rng.normal(size=len(x))
    noise[-1] += 10 * max(1, len(x) / 30)
    return noise


# Each gives the errors for x between -1 and 1, in order.
FAULTS = {
    "linearity": ("Adds 3x²", lambda rng, x: rng.normal(size=len(x)) + 3 * x**2),
    "equal_spread": ("SD grows sevenfold", lambda rng, x: rng.normal(size=len(x)) * np.exp(x)),
    "normality": ("Lognormal errors", lambda rng, x: rng.lognormal(size=len(x))),
    "influence": ("The last row is off by n/3 SD", with_outlier),
    "independence": ("Correlation 0.8", lambda rng, x: drift(rng, len(x), 0.8)),
}


SPACINGS = {
    "random": lambda rng, n: np.sort(rng.uniform(-1, 1, n)),
    "even": lambda rng, n: np.linspace(-1, 1, n),
    "lognormal": lambda rng, n: rng.lognormal(size=n),
}


def concerns(errors, n, groups=1, spacing="random"):
    def run(rng):
        x = SPACINGS[spacing](rng, n * groups)
        group = np.arange(len(x)) % groups if groups > 1 else None
        checks = slr.fit(x, x + errors(rng, x), group=group).checks
        return [check.status == "concern" for check in checks]

    return runs(run, TRIALS if n * groups <= 100 else TRIALS // 4)


def alarms():
    def normal(rng, x):
        return rng.normal(size=len(x))

    header("Clean data", *(f"`{name}`" for name in FAULTS), "Any")
    designs = {f"{n:,} rows": (n,) for n in (6, 12, 30, 300, 30_000)}
    designs |= {"30 rows, evenly spaced": (30, 1, "even")}
    designs |= {f"{n} rows, lognormal x": (n, 1, "lognormal") for n in (8, 10)}
    designs |= {f"20 groups of {n}": (n, 20) for n in (6, 30)}
    for name, design in designs.items():
        found = concerns(normal, *design)
        row(name, *map(share, found.T), share(found.any(axis=1)))
    header("Check", "Fault", "Found in 30 rows", "In 300")
    for i, (name, (fault, errors)) in enumerate(FAULTS.items()):
        spacing = "even" if name == "independence" else "random"
        found = (concerns(errors, n, spacing=spacing)[:, i] for n in (30, 300))
        row(f"`{name}`", fault, *map(share, found))


def comparisons():
    def independent(count, n, fold):
        def run(rng, extra):
            x, group = rng.uniform(0, 4, count * n), np.arange(count * n) % count
            noise = rng.normal(size=len(x)) * fold ** (group / (count - 1))
            return slr.fit(x, 5 * extra * x * (group == 0) + noise, group=group)

        return run

    def series(shared, sizes):
        def run(rng, extra):
            years, common = np.arange(1990, 2020), shared * drift(rng, 30, 0.8)
            y = np.array([size * (common + drift(rng, 30, 0.5)) for size in sizes])
            y[0] += extra * years
            group = np.arange(len(y)).repeat(30)
            return slr.fit(np.tile(years, len(y)), y.ravel(), group=group)

        return run

    def differ(make, extra):
        return share(runs(lambda rng: make(rng, extra).comparison.slopes.differ, TRIALS // 4))

    header("Slopes are said to differ", "If they are equal", "If one is not")
    designs = {
        "3 groups of 15": independent(3, 15, 1),
        "20 groups of 6, whose scatter differs sevenfold": independent(20, 6, 7),
        "20 such groups of 4": independent(20, 4, 7),
        "3 series of 30 with a shared drift": series(3, [1, 1, 1]),
        "3 series of 30, one ten times as noisy": series(0, [1, 1, 10]),
        "5 series of 30 that swing together, 1 to 60 in size": series(1, [1, 1.5, 4, 15, 60]),
    }
    for name, make in designs.items():
        row(name, differ(make, 0), differ(make, 0.2))


def rates():
    coverage()
    alarms()
    comparisons()
