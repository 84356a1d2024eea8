"""A kernel with a head start is like any other, and leaves nothing behind."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from support import ACTIVATED, run

from slrreport.quarto import head_start

pytestmark = pytest.mark.posix

STATE = """
import json, os, signal, sys
was_ahead = "scipy.special" in sys.modules
import beside, matplotlib, numpy, pandas, plotly.io, plotnine
state = dict(
    path=sys.path,
    folder=os.getcwd(),
    variables=sorted(n for n in os.environ if not n.startswith(("SLRREPORT_", "QUARTO_FILTER"))),
    matplotlib=repr(dict(matplotlib.rcParams)),
    pandas=repr(vars(pandas.options.display)).lower(),
    plotly=[plotly.io.renderers.default, plotly.io.renderers.render_on_display],
    plotnine=[plotnine.options.figure_size, plotnine.options.dpi],
    signals=repr([signal.getsignal(n) for n in (signal.SIGCHLD, signal.SIGHUP, signal.SIGTERM)]),
)
found = dict(state=state, was_ahead=was_ahead, drawn=numpy.random.rand(), kernel=os.getpid())
json.dump(found, open(os.environ["QUARTO_DOCUMENT_FILE"] + ".json", "w"))
"""


def write(project, name, code=STATE):
    (project / "_quarto.yml").write_text("project: {type: default}\nformat: gfm\nfig-width: 3\n")
    (project / "beside.py").touch()
    (project / name).write_text(f"```{{python}}\n{code}\n```\n")


def rendered(project, **settings):
    run("quarto", "render", "--no-execute-daemon", cwd=project, env=ACTIVATED | settings)
    return [json.loads(path.read_text()) for path in sorted(project.glob("*.json"))]


def eventually(holds):
    for _ in range(200):
        if holds():
            return True
        time.sleep(0.1)
    return False


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_it_is_like_an_ordinary_kernel(tmp_path, tmp_path_factory):
    write(tmp_path, "a.qmd")
    write(tmp_path, "b.qmd")
    scratch = tmp_path_factory.mktemp("t")
    first, second = rendered(tmp_path, TMPDIR=str(scratch))
    assert eventually(lambda: not list(scratch.glob("tmp.*")))
    ordinary = rendered(tmp_path, TMPDIR=str(scratch), SLRREPORT_KERNELS="")[0]
    assert first["was_ahead"] + second["was_ahead"] == 1 + head_start.CAN_FORK
    assert not ordinary["was_ahead"]
    assert first["state"] == second["state"] == ordinary["state"]
    assert first["drawn"] != second["drawn"]


@pytest.mark.parametrize(
    ("name", "line"), [("matplotlibrc", "font.size: 31"), ("_environment", "MATPLOTLIBRC=own.rc")]
)
def test_a_project_s_settings_reach_the_libraries(name, line, tmp_path):
    write(tmp_path, "a.qmd")
    (tmp_path / "own.rc").write_text("font.size: 31")
    (tmp_path / name).write_text(line)
    assert "'font.size': 31" in rendered(tmp_path)[0]["state"]["matplotlib"]


def test_without_forks_the_first_kernel_has_it(tmp_path, tmp_path_factory):
    write(tmp_path, "a.qmd")
    write(tmp_path, "b.qmd")
    folder = tmp_path_factory.mktemp("k")
    code = "import runpy; own = runpy.run_path(%r)['serve']; own.__globals__['CAN_FORK'] = False"
    serve = f"{code % head_start.__file__}; own({os.getpid()})"
    settings = {head_start.VARIABLE: str(folder)}
    with subprocess.Popen([sys.executable, "-c", serve], env=ACTIVATED | settings):
        assert {each["was_ahead"] for each in rendered(tmp_path, **settings)} == {True, False}
    assert not folder.exists()


def test_a_kernel_that_dies_fails_the_render(tmp_path):
    write(tmp_path, "a.qmd", "import os; os._exit(1)")
    done = run("quarto", "render", "--no-execute-daemon", cwd=tmp_path, check=False)
    assert done.returncode and "Kernel died" in done.stderr


def test_a_killed_render_leaves_no_kernel(tmp_path):
    write(tmp_path, "a.qmd", f"{STATE}\nimport time; time.sleep(600)")
    command, found = ["quarto", "render", "--no-execute-daemon"], tmp_path / "a.qmd.json"
    quarto = subprocess.Popen(command, cwd=tmp_path, env=ACTIVATED, start_new_session=True)
    assert eventually(lambda: found.exists() and found.stat().st_size)
    os.killpg(quarto.pid, 9)
    quarto.wait()
    kernel = json.loads(found.read_text())
    assert kernel["was_ahead"] and eventually(lambda: has_ended(kernel["kernel"]))
