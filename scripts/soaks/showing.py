"""Stages that watch the program on a display."""

import os
import subprocess
import time
from pathlib import Path

from rig import Rig


def tour(rig: Rig) -> None:
    """20 real minutes of touring at the defaults: flat memory and a quiet log"""
    with rig.display(), rig.started("run", "--city", rig.city, "--seed", rig.seed, "--fullscreen") as app:
        samples = [rig.status(app)]
        while samples[-1]["uptime_s"] < samples[0]["uptime_s"] + 20 * 60:
            time.sleep(5)
            samples.append(rig.status(app))
    for key in ("walkers", "frames", "fps", "frame_ms_p50", "frame_ms_p99", "frames_shed", "simulated_s"):
        rig.note(key, samples[-1][key])
    rig.judge("places seen", len({(round(each["lat"], 2), round(each["lon"], 2)) for each in samples}), least=3)
    # What is in use swings by a few tiles of 3.4 MB with each shot.
    rig.judge_memory([each["rss_anon_mb"] for each in samples], most_growth_mb=15)
    rig.judge("lines in the log", len(rig.log().splitlines()), most=2)


def processor_s(app: "subprocess.Popen[bytes]") -> float:
    user, system = Path(f"/proc/{app.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def cpu(rig: Rig) -> None:
    """The share of a core at the defaults with a still camera at 1920x1080, and asleep"""
    with rig.display(), rig.started("run", "--city", rig.city, "--seed", rig.seed, "--fullscreen", "--camera",
                                    "still") as app:
        def measure(state: str) -> tuple[float, float]:
            rig.status(app, state)
            time.sleep(10)
            before, before_s = rig.status(app, state), processor_s(app)
            time.sleep(30)
            after, after_s = rig.status(app, state), processor_s(app)
            span_s = after["uptime_s"] - before["uptime_s"]
            return 100 * (after_s - before_s) / span_s, (after["frames"] - before["frames"]) / span_s

        share, fps = measure("awake")
        rig.note("size", "{width}x{height}".format(**rig.status(app)))
        rig.judge("% of a core, awake", share, most=35)
        # A machine that is busy with something else drops frames, which would flatter the share.
        rig.judge("frames a second meanwhile", fps, least=57)
        rig.run("ctl", "sleep")
        rig.judge("% of a core, asleep", measure("asleep")[0], most=2)
