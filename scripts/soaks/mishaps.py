"""Stages in which something befalls the program: a kill, a stop, or a disk that takes nothing."""

import random
import shutil
import subprocess
import time

from rig import PATIENCE_S, Failure, Rig


def seconds_to_start(rig: Rig, *arguments: object) -> float:
    """Not as a kiosk, which would hide a damaged city behind the built-in one."""
    with rig.started("run", *arguments) as app:
        status = rig.status(app)
    if status["fault"]:
        raise Failure(status["fault"])
    return float(status["first_frame_s"])


def kills(rig: Rig) -> None:
    """30 kills at random moments in bakes and runs each leave something that starts"""
    dice = random.Random(rig.seed)
    maps = rig.home / "maps"
    small_bake = ("bake", "--place", "sketch", "--radius", 1500)
    # Only the far views are kept on disk.
    far_run = ("--city", rig.city, "--zoom", 0.2, "--camera", "drift", "--theme", "parchment")

    def kill_within(span_s: float, *arguments: object) -> None:
        while True:
            with rig.started(*arguments) as victim:
                time.sleep(dice.uniform(0, span_s))
                if victim.poll() is None:
                    return
            span_s *= 0.9

    span_s = seconds_to_start(rig)
    for _ in range(10):
        shutil.rmtree(maps)
        kill_within(span_s, "run")
        seconds_to_start(rig)
    rig.note("started after each of 10 kills in a first start, which takes seconds", span_s)

    start_s = time.monotonic()
    rig.run(*small_bake)
    span_s, files = time.monotonic() - start_s, len(list((maps / "city").iterdir()))
    for _ in range(10):
        kill_within(span_s, *small_bake)
        seconds_to_start(rig, "--city", maps / "city")
    rig.note("started after each of 10 kills in a bake over a city, which takes seconds", span_s)
    rig.run(*small_bake)
    rig.judge("stray files after the next whole bake", len(list((maps / "city").iterdir())) - files, most=0)

    span_s, kept = seconds_to_start(rig, *far_run) + 3, 0
    for _ in range(10):
        shutil.rmtree(rig.home / "tiles", ignore_errors=True)
        kill_within(span_s, "run", *far_run)
        kept += sum(file.is_file() for file in (rig.home / "tiles").rglob("*"))
        seconds_to_start(rig, *far_run)
    rig.note("started after each of 10 kills in a run, within its first seconds", span_s)
    rig.judge("tiles that those runs had written", kept, least=1)


def seconds_to_stop(rig: Rig, app: "subprocess.Popen[bytes]") -> float:
    start_s = time.monotonic()
    app.terminate()
    if app.wait(PATIENCE_S) != 0:
        raise Failure(f"SIGTERM ended it with {app.returncode}:\n{rig.log()}")
    return time.monotonic() - start_s


def sigterm(rig: Rig) -> None:
    """SIGTERM ends it cleanly within a second, whatever it is doing"""
    def stop(state: str, *arguments: object, after_s: float = 0) -> float:
        with rig.started("run", "--kiosk", "--card", rig.home, *arguments) as app:
            rig.status(app, state)
            time.sleep(after_s)
            return seconds_to_stop(rig, app)

    rig.environment["SDL_VIDEODRIVER"] = "x11"
    rig.judge("seconds, waiting for a display", stop("waiting for a display"), most=1)
    with rig.display():
        rig.judge("seconds, touring", stop("awake", "--city", rig.city, after_s=2), most=1)
        rig.judge("seconds, painting the whole city", stop("awake", "--city", rig.city, "--zoom", 0.05), most=1)
        rig.judge("seconds, asleep", stop("asleep", "--city", rig.city, "--set", "sleep.hours=00:00-12:00,12:00-00:00"),
                  most=1)
        span_s = seconds_to_start(rig)
        for share in (0, 0.2, 0.4, 0.6, 0.8):
            shutil.rmtree(rig.home / "maps", ignore_errors=True)
            rig.judge(f"seconds, {share:.0%} into the first bake", stop("opening the city", after_s=share * span_s),
                      most=1)


def disks(rig: Rig) -> None:
    """It shows a map on a read-only disk, a full one and one that fills, with a baked city and with none"""
    unshare = ["unshare", "--map-root-user", "--mount"]
    trial = subprocess.run([*unshare, "true"], capture_output=True, errors="replace")
    if trial.returncode != 0:
        raise Failure(f"not tried, as this machine refuses a private mount namespace: {trial.stderr.strip()}")
    disk = rig.home / "disk"
    disk.mkdir()
    # As under systemd, the socket has a folder of its own.
    rig.environment |= {"HOME": str(disk), "PARISIANS_HOME": str(disk), "RUNTIME_DIRECTORY": str(rig.home)}
    mounts = {"read-only": 'mount -t tmpfs -o ro none "$HOME"',
              "full": 'mount -t tmpfs -o size=1m none "$HOME" && ! cat /dev/zero >"$HOME/filler" 2>&-',
              "2 MB free": 'mount -t tmpfs -o size=2m none "$HOME"'}
    for name, mount in mounts.items():
        for city in (rig.city, ""):
            with rig.started("run", "--kiosk", "--card", disk, "--zoom", 0.3, "--city", city,
                             within=[*unshare, "sh", "-c", f'{mount} && exec "$@"', "sh"]) as app:
                rig.status(app)
                time.sleep(5)
                rig.run("ctl", "screenshot", "shot.png")
                status = rig.status(app)
                seconds_to_stop(rig, app)
            # A blank screen packs into a few kB.
            rig.judge(f"kB of picture, {name}, {'a baked city' if city else 'no city'}",
                      (rig.home / "shot.png").stat().st_size / 1000, least=200)
            rig.note("notice", status["fault"])
            rig.judge("lines in the log", len(rig.log().splitlines()), most=3)
