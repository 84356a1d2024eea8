"""Seeded data files, and the peers' programs. Each is made once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from benchmarks.measure import WORK

HERE = Path(__file__).parent


def rows(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, 100, n)
    return pd.DataFrame({"x": x.round(4), "y": (3 + 2 * x + rng.normal(0, 9, n)).round(4)})


def write_csv(frame, path):
    csv.write_csv(pa.table(frame), path)


def write_european(frame, path):
    path.write_text("Messwerte;\n\n" + frame.to_csv(sep=";", decimal=",", index=False))


def write_rich(frame, path):
    frame["g"], frame["w"] = [f"site {i % 6}" for i in frame.index], 1 + frame.index % 5
    write_csv(
        frame.assign(t=pd.date_range("2020", periods=len(frame), freq="min").astype(str)), path
    )


def write_visits(frame, path):
    who, visit = divmod(frame.index.to_numpy(), 6)
    own_level = frame.x.to_numpy()[who]
    write_csv(pd.DataFrame({"id": who, "x": visit, "y": frame.y / 20 + visit + own_level}), path)


def write_series(frame, path):
    minutes = pd.date_range("2020", periods=len(frame), freq="min").astype(str)
    write_csv(pd.DataFrame({"x": minutes, "y": (frame.y - 2 * frame.x - 2.9).cumsum()}), path)


def assay(frame):
    """Eighteen standards, and unknowns in the other rows."""
    standards = pd.Series(np.repeat([5.0, 10, 20, 40, 70, 100], 3), frame.index[:18])
    amount = standards.combine_first(frame.x)
    signal = amount / 50 + (frame.y - 2 * frame.x) / 900
    return pd.DataFrame({"x": standards, "y": signal.round(4)})


def write_analytes(frame, path):
    parts = frame.groupby(frame.index % 10)
    write_csv(
        pd.concat((assay(p).assign(analyte=f"A{i}") for i, p in parts), ignore_index=True), path
    )


WRITERS = {
    "groups.csv": lambda f, p: write_csv(f.assign(g=[f"site {i % 100}" for i in f.index]), p),
    "visits.csv": write_visits,
    "series.csv": write_series,
    "power.csv": lambda f, p: write_csv(
        pd.DataFrame({"x": f.x + 1, "y": (f.x + 1) ** 2 * np.exp((f.y - 2 * f.x) / 40)}), p
    ),
    "unknowns.csv": lambda f, p: write_csv(assay(f), p),
    "analytes.csv": write_analytes,
    "clean.csv": write_csv,
    "european.csv": write_european,
    "thousands.csv": lambda f, p: f.assign(y=(100 * f.y).map("{:,.2f}".format)).to_csv(
        p, index=False
    ),
    "rich.csv": write_rich,
    "wide.csv": lambda f, p: write_csv(f.join(pd.DataFrame({f"c{i}": f.x for i in range(198)})), p),
    "book.xlsx": lambda f, p: f.to_excel(p, index=False),
}


def data_file(n, kind="clean.csv"):
    path = WORK / f"{n}-{kind}"
    if not path.exists():
        draft = WORK / f"draft-{kind}"
        WRITERS[kind](rows(n), draft)
        draft.rename(path)
    return path


def prepare_peers():
    """The peers' sources beside their data, and R on PATH."""
    shutil.copytree(HERE / "peers", WORK / "peers", dirs_exist_ok=True)
    shutil.copytree(HERE.parent / "slrreport/data/sets", WORK / "oracle", dirs_exist_ok=True)
    if not (WORK / "r/bin/Rscript").exists():
        manager = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if not manager:
            sys.exit("The benchmarks install R with micromamba, mamba or conda. Install one.")
        options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        packages = ["r-rmarkdown", "r-ggplot2", "r-plotly"]
        subprocess.run([manager, "create", "--prefix", WORK / "r", *options, *packages], check=True)
    os.environ["PATH"] += os.pathsep + str(WORK / "r/bin")
    os.environ["QUARTO_R"] = str(WORK / "r/bin")  # Not another R that is earlier on PATH.
