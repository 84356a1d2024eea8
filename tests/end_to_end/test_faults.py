"""Whatever goes wrong, the cause is named, the earlier output stays, and nothing is left."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support import ACTIVATED, slrreport

from slrreport import SlrError
from slrreport.quarto.destination import replacing

RENDER = [
    sys.executable,
    "-m",
    "slrreport",
    "render",
    "orange",
    "--x",
    "age",
    "--y",
    "circumference",
]

pytestmark = pytest.mark.posix


@pytest.fixture
def folder(tmp_path):
    (tmp_path / ".tmp").mkdir()
    (tmp_path / "deck.html").write_text("earlier")
    return tmp_path


def start(folder, *more, **options):
    environment = ACTIVATED | {"TMPDIR": str(folder / ".tmp")}
    command = [*RENDER, "-o", "deck.html", *more]
    return subprocess.Popen(
        command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True, **options
    )


def running_in(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd().startswith(str(folder / ".tmp")):
                found.append(process)
    return found


def assert_untouched(folder):
    assert psutil.wait_procs(running_in(folder), timeout=2)[1] == []
    assert (folder / "deck.html").read_text() == "earlier"
    assert sorted(path.name for path in folder.rglob("*")) == [".tmp", "deck.html"]


def once_quarto_runs(folder, **options):
    process = start(folder, **options)
    while not running_in(folder):
        assert process.poll() is None
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt(name, folder):
    process = once_quarto_runs(
        folder, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    process.send_signal(getattr(signal, name))
    assert process.communicate()[1].endswith("Error: Interrupted. Nothing was written.\n")
    assert process.returncode == 130
    assert_untouched(folder)


def test_a_kill_leaves_the_earlier_output_and_no_process(folder):
    process = once_quarto_runs(folder)
    process.kill()
    process.communicate()
    assert psutil.wait_procs(running_in(folder), timeout=60)[1] == []
    assert (folder / "deck.html").read_text() == "earlier"
    assert sorted(os.listdir(folder)) == [".tmp", "deck.html"]  # noqa: PTH208


def test_a_killed_quarto(folder):
    process = once_quarto_runs(folder)
    os.killpg(os.getpgid(running_in(folder)[0].pid), signal.SIGKILL)
    assert "Quarto failed" in process.communicate()[1]
    assert_untouched(folder)


@pytest.mark.parametrize("room", [100_000, 2_000_000])
def test_a_disk_that_fills(room, folder):
    import resource

    process = start(
        folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    message = process.communicate()[1]
    assert (process.returncode, "Traceback" in message) == (2, False)
    assert any(cause in message for cause in ("too large", "size limit", "disk is full"))
    assert_untouched(folder)


def test_two_renders_at_once(folder):
    processes = [start(folder, "--title", title) for title in ("One", "Two")]
    assert [(process.communicate(), process.returncode)[1] for process in processes] == [0, 0]
    deck = (folder / "deck.html").read_text(encoding="utf-8")
    assert ("<title>One" in deck) != ("<title>Two" in deck)
    assert "slr-plotly" in deck
    assert deck.rstrip().endswith("</html>")


def test_a_read_only_output(folder):
    (folder / "deck.html").chmod(0o444)
    assert "is read-only" in start(folder).communicate()[1]
    assert_untouched(folder)


def test_the_input_is_never_the_output(folder):
    (folder / "link.html").symlink_to("deck.html")
    done = slrreport("render", "deck.html", "-o", "link.html", cwd=folder, check=False)
    assert "is the data file" in done.stderr


def test_bad_input_stops_a_render(folder):
    assert 'No column "nope"' in start(folder, "--group", "nope").communicate()[1]
    assert_untouched(folder)


def test_an_output_that_another_program_holds_open(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError  # As Windows does.

    monkeypatch.setattr(Path, "replace", refuse)
    with (
        pytest.raises(SlrError, match="Close the program"),
        replacing(folder / "deck.html") as draft,
    ):
        draft.write_text("new")
    assert_untouched(folder)
