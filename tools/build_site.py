"""Build what `quarto render` builds, but documents side by side, and only those that changed.

The argument is the site's folder: _site, or _student for the student version.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import site_examples
from course import ONE_DOCUMENT, own_files
from fingerprints import Inputs, stamp
from notebook_pages import NOTEBOOKS, copy_downloads, page

from slrreport.charts.output_format import CHARTS
from slrreport.quarto import head_start, student

EXAMPLES = [site_examples.FOLDER / f"{kind}.html" for kind in site_examples.EXAMPLES]
WORKERS = min(os.cpu_count() or 1, 4)
QUARTO = shutil.which("quarto") or "quarto"
# A copy of the project could not reach such a file, and no fingerprint would hold it.
OUTSIDE = re.compile(r"""["'(](\.\./\.\.|~|/\w|[A-Z]:[/\\])|["']https?:|\.home\(\)|environ""")


def documents() -> list[Path]:
    """The slowest first, so that both cores finish together."""
    decks = sorted(Path("slides").rglob("[!_.]*.qmd"), key=lambda path: -path.stat().st_size)
    pages = Path("notebooks").glob("[!_.]*.qmd")
    return [*decks, Path("index.qmd"), *pages, *own_files(NOTEBOOKS)]


def build(job: Path, inputs: Inputs, site: Path) -> list[str]:
    """Gives the names of the files that it added to the site."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        built = Path(name).resolve() / ("_student" if student.is_rendering() else "_site")
        if job in EXAMPLES:
            site_examples.render(job.stem, built)
        else:
            render(job, inputs, built.parent)
        shutil.copytree(built, site, dirs_exist_ok=True)
        print(f"Built {job}", flush=True)
        return [path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()]


def render(job: Path, inputs: Inputs, folder: Path) -> None:
    """In a copy of the project, since two renders in one project get in each other's way."""
    for path in inputs.of(job):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / path)
    Path(CHARTS).mkdir(parents=True, exist_ok=True)
    (folder / CHARTS).parent.mkdir()
    with suppress(OSError):  # Windows may allow no link.
        (folder / CHARTS).symlink_to(Path(CHARTS).resolve())
    run_quarto(job, folder)


def run_quarto(job: Path, project: Path) -> None:
    source = job.with_suffix(".page.qmd") if job.suffix == ".ipynb" else job
    # A deck and its handout share a kernel, which ends by itself.
    kernel = ["--execute-daemon", "30"] if job.parts[0] == "slides" else ["--no-execute-daemon"]
    with tempfile.TemporaryFile() as log, ExitStack() as afterwards:
        if source != job:
            (project / source).write_text(page(job), encoding="utf-8")
            afterwards.callback((project / source).unlink)
        command = [QUARTO, "render", source, *kernel]
        env = os.environ | {ONE_DOCUMENT: "1"}
        if subprocess.run(command, cwd=project, env=env, stdout=log, stderr=log).returncode:
            log.seek(0)
            sys.exit(f"{log.read().decode(errors='replace')}\n{job} was not built.")


def build_all(jobs: list[Path], inputs: Inputs, site: Path) -> list[list[str]]:
    if jobs and head_start.CAN_FORK and head_start.VARIABLE not in os.environ:
        os.environ[head_start.VARIABLE] = tempfile.mkdtemp()  # One for all the renders.
        serve = [sys.executable, head_start.__file__, "serve", str(os.getpid())]
        subprocess.Popen(serve, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(lambda job: build(job, inputs, site), jobs))


def is_current(built: dict | None, fingerprint: str, site: Path) -> bool:
    if not built or built["fingerprint"] != fingerprint:
        return False
    return all(stamp(site / name) == then for name, then in built["outputs"].items())


def add_the_rest(site: Path) -> None:
    """What Quarto does not build by itself."""
    inputs, jobs = Inputs(documents(), QUARTO), []
    for notebook in own_files(NOTEBOOKS):
        if OUTSIDE.search(inputs.text_of(notebook)):
            run_quarto(notebook, Path())
        else:
            jobs.append(notebook)
    build_all([*jobs, *EXAMPLES], inputs, site)
    copy_downloads(site)


def main(site: Path) -> None:
    if site.name != "_site":
        os.environ["QUARTO_PROFILE"] = student.PROFILE
    sources = documents()
    inputs = Inputs(sources, QUARTO)
    if any(OUTSIDE.search(inputs.text_of(source)) for source in sources):
        sys.exit(subprocess.run([QUARTO, "render"]).returncode)
    jobs, record = [*sources, *EXAMPLES], Path(".quarto", f"built{site}.json")
    before = json.loads(record.read_bytes()) if record.exists() else {}
    prints = {job: inputs.fingerprint(job) for job in jobs}
    stale = [job for job in jobs if not is_current(before.get(str(job)), prints[job], site)]
    after = {str(job): before[str(job)] for job in jobs if job not in stale}
    for job, names in zip(stale, build_all(stale, inputs, site), strict=True):
        outputs = {name: stamp(site / name) for name in names}
        after[str(job)] = {"fingerprint": prints[job], "outputs": outputs}
    then, now = (
        {name for job in each.values() for name in job["outputs"]} for each in (before, after)
    )
    for name in then - now:
        (site / name).unlink(missing_ok=True)
    copy_downloads(site)
    record.parent.mkdir(exist_ok=True)
    draft = record.with_suffix(".part")
    draft.write_text(json.dumps(after))
    draft.replace(record)
    print(f"The site is in {site}/")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
