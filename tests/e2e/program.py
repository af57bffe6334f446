"""Runs the real executable, away from the user's own settings, cities and display."""

import json
import os
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

ROOT = Path(__file__).resolve().parents[2]
EXECUTABLE = Path(os.environ.get("PARISIANS", ROOT / "build" / "parisians"))
THEMES = sorted(file.stem for file in (ROOT / "assets" / "themes").glob("*.json"))
# Only a failure ever waits this long.
PATIENCE_S = 120
NOBODY = ("--walkers", 0, "--vehicles", 0, "--birds", 0)
# Without a seed each run has other people, and a test could fail by chance. A later --seed replaces this one.
SEEDED = ("--seed", 1)
# Everyone is then out of doors, whatever the hour.
ALL_OUT = ("--set", "life.routines=false")
# A window then has the light and the weather of a snapshot, at whatever hour the tests are run.
AT_NOON = ("--set", "clock=false", "--set", "weather=clear")


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def mean_difference(a, b):
    """Between two pictures, from 0 to 255, in the channel where it is greatest."""
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


class Program:
    def __init__(self, home):
        self.home = home
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(home),
                            "XDG_RUNTIME_DIR": str(home), "PARISIANS_HOME": str(home),
                            "TSAN_OPTIONS": os.environ.get("TSAN_OPTIONS", "")}
        self._started = []

    def start(self, *arguments, **environment):
        process = subprocess.Popen([EXECUTABLE, *map(str, arguments)], cwd=self.home, errors="replace",
                                   env=self.environment | environment, stdin=subprocess.DEVNULL,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self._started.append(process)
        return process

    def stop_all(self):
        for process in self._started:
            with process:
                process.kill()

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        out, errors = process.communicate(timeout=PATIENCE_S)
        assert process.returncode == status, errors
        return subprocess.CompletedProcess(process.args, status, out, errors)

    def refuses(self, *arguments, status=1):
        """Returns the message, which must be on standard error alone."""
        result = self.run(*arguments, status=status)
        assert result.stdout == ""
        return result.stderr

    def simulate(self, city, *arguments, seconds=1):
        return json.loads(self.run("simulate", "--city", city, "--seconds", seconds, *SEEDED, *arguments).stdout)

    def snapshot(self, city, *arguments):
        file = self.home / "snapshot.png"
        self.run("snapshot", "--city", city, "--out", file, *SEEDED, *arguments)
        with Image.open(file) as picture:
            assert picture.format == "PNG"
            return picture.convert("RGB")
