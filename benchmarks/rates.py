"""How often each check raises a concern on simulated data."""

import numpy as np
from scipy.signal import lfilter

import slrreport as slr
from benchmarks.measure import header, row

SIZES, TRIALS = (30, 300, 30_000), (2000, 1000, 200)


def with_outlier(x, noise):
    noise[-1] += 10 * max(1, len(x) / 30)
    return noise


def drifting(_, noise):
    return lfilter([1], [1, -0.8], noise)


# Each gives the errors, from x between -1 and 1 in time order and from standard normal noise.
FAULTS = {
    "linearity": ("Adds 3x²", lambda x, noise: noise + 3 * x**2),
    "equal_spread": ("SD grows sevenfold along x", lambda x, noise: noise * np.exp(x)),
    "normality": ("Lognormal errors", lambda x, noise: np.exp(noise)),
    "influence": ("The last row is off by n/3 SD", with_outlier),
    "independence": ("AR(1) errors, ρ = 0.8", drifting),
}


def fits(errors, n, trials):
    rng = np.random.default_rng(n)
    for _ in range(trials):
        x = np.sort(rng.uniform(-1, 1, n))
        yield slr.fit(x, x + errors(x, rng.normal(size=n)), x_label="time")


def shares(verdicts):
    return " / ".join(f"{np.mean(found):.1%}" for found in verdicts)


def rates():
    header("Check", "False alarms, 30 / 300 / 30,000 rows", "Fault", "Detected")
    cases = list(zip(SIZES, TRIALS, strict=True))
    clean = [[model.checks for model in fits(lambda _, noise: noise, *case)] for case in cases]
    for name, (fault, errors) in FAULTS.items():
        alarms = ([checks[name].status == "concern" for checks in some] for some in clean)
        found = ([m.checks[name].status == "concern" for m in fits(errors, *c)] for c in cases)
        row(f"`{name}`", shares(alarms), fault, shares(found))
    row("Any", shares([bool(checks.concerns) for checks in some] for some in clean), "", "")

    header("95% interval under AR(1) errors, ρ = 0.8", "Covers the slope, 30 / 300 / 30,000 rows")
    for name in ("slope_estimate", "guarded_slope"):
        intervals = ([getattr(model, name).ci for model in fits(drifting, *case)] for case in cases)
        row(f"`{name}`", shares([low < 1 < high for low, high in some] for some in intervals))
