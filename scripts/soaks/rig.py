"""What every stage works with: the program in a scratch home, and a judge of figures."""

import contextlib
import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
EXECUTABLE = Path(os.environ.get("PARISIANS", ROOT / "build" / "parisians")).resolve()
# Only a failure ever waits this long.
PATIENCE_S = 600

Figures = dict[str, Any]
T = TypeVar("T")


class Failure(Exception):
    """The stage cannot go on."""


def wait_until(condition: Callable[[], T | None], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting for {what}")
        time.sleep(0.1)
    return result


def output_of(command: Sequence[object], **options: Any) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", **options)
    if result.returncode != 0:
        raise Failure(f"{' '.join(words)} ended with {result.returncode}:\n{(result.stdout + result.stderr)[-3000:]}")
    return str(result.stdout)


def anonymous_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return sum(map(int, re.findall(r"^Rss(?:Anon|Shmem):\s*(\d+)", status, re.MULTILINE))) / 1024


class Rig:
    def __init__(self, home: Path, city: Path, seed: int) -> None:
        self.home = home
        self.city = city
        self.seed = seed
        self.environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(home),
                            "PARISIANS_HOME": str(home), "SDL_VIDEODRIVER": "dummy"}
        self.misses = 0

    def note(self, name: str, value: object) -> None:
        print(f"        {name}: {f'{value:.4g}' if isinstance(value, float) else value}", flush=True)

    def judge(self, name: str, value: float, least: float | None = None, most: float | None = None) -> None:
        holds = (least is None or value >= least) and (most is None or value <= most)
        bounds = [f"at {word} {bound:.4g}" for word, bound in (("least", least), ("most", most)) if bound is not None]
        print(f"  {'ok ' if holds else 'OUT'}   {name}: {value:.4g} ({', '.join(bounds)})", flush=True)
        self.misses += not holds

    def judge_memory(self, samples_mb: Sequence[float], most_growth_mb: float) -> None:
        """Caches fill during the first quarter, so the second is the one that the last is held to."""
        if len(samples_mb) < 8:
            raise Failure("it ended too soon for its memory to be sampled")
        quarters = [samples_mb[len(samples_mb) * i // 4:len(samples_mb) * (i + 1) // 4] for i in range(4)]
        medians = [statistics.median(quarter) for quarter in quarters]
        self.note("median MB of memory in each quarter", ", ".join(f"{median:.1f}" for median in medians))
        self.note("most MB", max(samples_mb))
        self.judge("MB of growth from the second quarter to the last", medians[3] - medians[1], most=most_growth_mb)

    def run(self, *arguments: object) -> str:
        return output_of([EXECUTABLE, *arguments], env=self.environment, cwd=self.home)

    @contextlib.contextmanager
    def started(self, *arguments: object, within: Sequence[str] = ()) -> Iterator["subprocess.Popen[bytes]"]:
        with open(self.home / "log.txt", "wb") as log, subprocess.Popen(
                [*within, EXECUTABLE, *map(str, arguments)], env=self.environment, cwd=self.home,
                stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            try:
                yield process
            finally:
                process.kill()

    def log(self) -> str:
        return (self.home / "log.txt").read_text(errors="replace")

    def status(self, app: "subprocess.Popen[bytes]", state: str = "awake") -> Figures:
        """Waits until the program is in that state and, if that is awake, has drawn a frame."""
        def ask() -> Figures | None:
            if app.poll() is not None:
                raise Failure(f"the program ended with {app.returncode}:\n{self.log()}")
            with contextlib.suppress(Failure):
                status: Figures = json.loads(self.run("ctl", "status"))
                if status["state"] == state and (state != "awake" or status["frames"] > 0):
                    return status
            return None

        return wait_until(ask, f"the program to be {state}")

    @contextlib.contextmanager
    def display(self) -> Iterator[None]:
        """An X server of its own, at 1920x1080. Xvfb picks a free number, and writes it when it is ready."""
        reader, writer = os.pipe()
        command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset",
                   "-fbdir", str(self.home)]
        with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
            try:
                os.close(writer)
                with open(reader) as pipe:
                    number = pipe.readline().strip()
                if not number:
                    raise Failure("Xvfb did not start")
                self.environment |= {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
                yield
            finally:
                server.terminate()
