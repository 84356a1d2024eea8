"""The `slrreport` process: its settings, and then the command line."""

import gc
import io
import os
import signal
import sys

from slrreport.cli import main


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows-1252 has no minus.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # Clean up as after Ctrl-C.
        signal.signal(getattr(signal, name), signal.default_int_handler)
    # Start-up is most of a small job. Idle BLAS threads spin, and imports make little garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    code = main()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    run()
