"""Import a kernel's libraries while Quarto is still starting. Not for Windows.

`serve` runs beside one `quarto render`, and ends with it. Quarto starts `claim` as its kernel,
which stands in for a fork of the server, or else becomes an ordinary kernel.

This file is run by its path, since slrreport must first be imported inside the kernel.
"""

import gc
import importlib
import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

# Names a private folder for the server's socket. Set but empty, it turns the head start off.
VARIABLE = "SLRREPORT_KERNELS"
# Not plotly's renderers, which look for the kernel as they load.
LIBRARIES = "ipykernel.kernelapp matplotlib.pyplot pandas plotnine scipy.special nbformat"
# Set by Quarto, Jupyter and the shells between them. Any other might change how a library loads.
HARMLESS_PREFIXES = ("QUARTO_", "DENO_", "JPY_", "JUPYTER_", "SLRREPORT_", "_")
HARMLESS_NAMES = ("PWD", "OLDPWD", "SHLVL")
AS_IN_QUARTO = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYDEVD_DISABLE_FILE_VALIDATION": "1",
}
# macOS's own libraries may crash in a fork. There the server itself becomes the first kernel.
CAN_FORK = sys.platform == "linux"
STREAMS = [0, 1, 2]


def serve(parent: int) -> None:
    folder, server_id = Path(os.environ[VARIABLE]), os.getpid()
    os.environ.update(AS_IN_QUARTO)
    loaded_under = _affecting_libraries(dict(os.environ))
    _set_signals(signal.SIG_IGN)  # It outlives Quarto, to clear up, and its forks need no reaping.
    try:
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(str(folder / "socket"))
            server.listen()
            os.chdir(folder)  # Away from any matplotlibrc.
            _import_libraries()
            claimant = _await_claimant(server, parent)
    finally:
        if os.getpid() == server_id:
            (folder / "socket").unlink(missing_ok=True)
            folder.rmdir()
    if claimant:
        _become_kernel(claimant, loaded_under)
    else:
        os._exit(0)  # Without a tenth of a second to unload the libraries.


def _await_claimant(server: socket.socket, parent: int) -> socket.socket | None:
    """Returns in a fork for each claimant, and in the server once Quarto has ended."""
    while os.getppid() == parent:
        if select.select([server], [], [], 0.05)[0]:
            claimant = server.accept()[0]
            if not CAN_FORK or os.fork() == 0:
                return claimant
            claimant.close()
    return None


def _affecting_libraries(environment: dict[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in environment.items()
        if name not in HARMLESS_NAMES and not name.startswith(HARMLESS_PREFIXES)
    }


def _would_load_alike(
    folder: str, environment: dict[str, str], loaded_under: dict[str, str]
) -> bool:
    paths = environment.get("PYTHONPATH", os.sep).split(os.pathsep)
    looks_in_folder = Path(folder, "matplotlibrc").exists() or not all(map(os.path.isabs, paths))
    return _affecting_libraries(environment) == loaded_under and not looks_in_folder


def _set_signals(handler: signal.Handlers) -> None:
    for number in (signal.SIGCHLD, signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, handler)


def _import_libraries() -> None:
    del sys.path[0]  # This file's folder.
    gc.disable()
    for name in LIBRARIES.split():
        importlib.import_module(name)
    gc.freeze()
    gc.enable()


def _become_kernel(claimant: socket.socket, loaded_under: dict[str, str]) -> None:
    import numpy as np
    import pandas as pd
    from ipykernel.kernelapp import IPKernelApp
    from plotnine import options as plotnine_options

    streams = socket.recv_fds(claimant, 1, len(STREAMS))[1]
    folder, environment, options = json.loads(claimant.makefile().readline())
    if not _would_load_alike(folder, environment, loaded_under):
        return
    _set_signals(signal.SIG_DFL)
    os.setsid()
    os.chdir(folder)
    os.environ.update(environment)
    for stream, number in zip(streams, STREAMS, strict=True):
        os.dup2(stream, number)
    np.random.seed()  # Or every fork would draw the same numbers.
    pd.set_option("display.max_columns", 20)  # pandas took the server for a terminal.
    importlib.reload(plotnine_options)  # They follow the document.
    sys.argv = ["ipykernel_launcher.py", *options]

    def end_with_claimant() -> None:
        with suppress(OSError):
            claimant.recv(1)
        os.killpg(0, signal.SIGKILL)

    claimant.sendall(b"%d" % os.getpid())
    threading.Thread(target=end_with_claimant, daemon=True).start()
    IPKernelApp.launch_instance(options, parent_handle=1)  # With 1 it watches no parent.


def claim(options: list[str]) -> None:
    parent, kernel = os.getppid(), 0
    with socket.socket(socket.AF_UNIX) as server:
        with suppress(OSError, ValueError):
            server.connect(str(Path(os.environ.get(VARIABLE) or os.devnull, "socket")))
            socket.send_fds(server, [b"."], STREAMS)
            server.sendall(
                json.dumps([str(Path.cwd()), dict(os.environ), options]).encode() + b"\n"
            )
            kernel = int(server.recv(20))
        if not kernel:
            os.execv(sys.executable, [sys.executable, "-m", "ipykernel_launcher", *options])
        signal.signal(signal.SIGINT, lambda number, _: os.killpg(kernel, number))
        while os.getppid() == parent and not select.select([server], [], [], 1)[0]:
            pass


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve(int(sys.argv[2]))
    else:
        claim(sys.argv[2:])
