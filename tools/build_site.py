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
from pathlib import Path

import site_examples
from course import ONE_DOCUMENT, own_files
from fingerprints import Inputs, stamp
from notebook_pages import NOTEBOOKS, copy_downloads, page

from slrreport.quarto import student

SITE = Path(sys.argv[1])
RECORD = Path(".quarto", f"built{SITE}.json")
QUARTO = shutil.which("quarto") or "quarto"
# A copy of the project could not reach such a file, and no fingerprint would hold it.
OUTSIDE = re.compile(r"""["'(](\.\./\.\.|~|/\w|[A-Z]:[/\\])|["']https?:|\.home\(\)|environ""")


def documents() -> list[Path]:
    """The slowest first, so that both cores finish together."""
    decks = sorted(Path("slides").rglob("[!_.]*.qmd"), key=lambda path: -path.stat().st_size)
    pages = [path for path in Path("notebooks").glob("[!_.]*.qmd") if ".page" not in path.suffixes]
    return [*decks, Path("index.qmd"), *pages, *own_files(NOTEBOOKS)]


def build(job: Path, inputs: Inputs, folder: Path) -> None:
    """In a copy of the project, since two renders in one project get in each other's way."""
    if job.parent == site_examples.FOLDER:
        site_examples.render(job.stem, folder / SITE)
        return
    for path in inputs.of(job):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / path)
    source = job.with_suffix(".page.qmd") if job.suffix == ".ipynb" else job
    if source != job:
        (folder / source).write_text(page(job), encoding="utf-8")
    # A deck and its handout share a kernel, which ends by itself.
    kernel = ["--execute-daemon", "30"] if job.parts[0] == "slides" else ["--no-execute-daemon"]
    with tempfile.TemporaryFile() as log:
        command = [QUARTO, "render", source, *kernel]
        if subprocess.run(command, cwd=folder, stdout=log, stderr=log).returncode:
            log.seek(0)
            sys.exit(f"{log.read().decode(errors='replace')}\n{job} was not built.")


def renewed(job: Path, inputs: Inputs, before: dict) -> dict:
    """What a job was built from, and the files that it gave."""
    fingerprint = inputs.fingerprint(job)
    outputs = before.get("outputs", {})
    is_whole = all(stamp(SITE / name) == then for name, then in outputs.items())
    if before.get("fingerprint") == fingerprint and is_whole:
        return before
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        built = Path(name).resolve() / SITE
        build(job, inputs, built.parent)
        names = [path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()]
        shutil.copytree(built, SITE, dirs_exist_ok=True)
    print(f"Built {job}", flush=True)
    return {"fingerprint": fingerprint, "outputs": {name: stamp(SITE / name) for name in names}}


def main() -> None:
    if SITE.name != "_site":
        os.environ["QUARTO_PROFILE"] = student.PROFILE
    sources = documents()
    inputs = Inputs(sources, QUARTO)
    if any(OUTSIDE.search(inputs.text_of(source)) for source in sources):
        sys.exit(subprocess.run([QUARTO, "render"]).returncode)
    os.environ[ONE_DOCUMENT] = "1"
    jobs = [*sources, *(site_examples.FOLDER / f"{kind}.html" for kind in site_examples.EXAMPLES)]
    before = json.loads(RECORD.read_bytes()) if RECORD.exists() else {}
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        found = pool.map(lambda job: renewed(job, inputs, before.get(str(job), {})), jobs)
        after = dict(zip(map(str, jobs), found, strict=True))
    then, now = (
        {name for job in each.values() for name in job["outputs"]} for each in (before, after)
    )
    for name in then - now:
        (SITE / name).unlink(missing_ok=True)
    copy_downloads(SITE)
    RECORD.parent.mkdir(exist_ok=True)
    draft = RECORD.with_suffix(".part")
    draft.write_text(json.dumps(after))
    draft.replace(RECORD)
    print(f"The site is in {SITE}/")


if __name__ == "__main__":
    main()
