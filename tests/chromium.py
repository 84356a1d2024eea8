"""The browser for the tests. Run this file to install one where there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-quic", "--no-first-run"]


def on_system():
    return os.environ.get("SLRREPORT_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )


def launch(playwright):
    """Without a path, Playwright starts its own."""
    return playwright.chromium.launch(executable_path=on_system(), args=QUIET)


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for step in (["update"], ["install", "--yes", "--no-install-recommends", "chromium"]):
            subprocess.run(["apt-get", "-qq", *step], env=environment, stdout=subprocess.DEVNULL)
    if not on_system():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__" and not on_system():
    install()
