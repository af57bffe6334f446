"""The stage in which the program is short of processor time."""

import mmap
import os
import re
import subprocess
import time

from rig import ROOT, Rig

WIDTH, HEIGHT = 1920, 1080
BLOCK_PX = 96


def banner_colours() -> set[bytes]:
    """The plain paper of each theme's panels, as the screen's blue, green and red. A hole has another colour."""
    return {bytes.fromhex(colour)[::-1] for theme in (ROOT / "assets" / "themes").glob("*.json")
            for colour in re.findall(r'"banner": "#(\w{6})', theme.read_text(encoding="utf-8"))}


def has_flat_block(pixels: bytes, banners: set[bytes]) -> bool:
    """Painted paper has a grain, so a block of one colour is a hole in the map, unless it is part of a panel."""
    def is_flat(left: int, top: int) -> bool:
        starts = [4 * (y * WIDTH + left) for y in range(top, top + BLOCK_PX, 4)]
        run = pixels[starts[0]:starts[0] + 4] * BLOCK_PX
        return run[:3] not in banners and all(pixels.startswith(run, start) for start in starts)

    return any(is_flat(left, top) for top in range(0, HEIGHT - BLOCK_PX + 1, BLOCK_PX // 2)
               for left in range(0, WIDTH - BLOCK_PX + 1, BLOCK_PX // 2))


def starved(rig: Rig) -> None:
    """6 minutes of touring from a cold cache, on one core that a busy loop shares: never a hole in the map"""
    one_core = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]
    tour = ("run", "--city", rig.city, "--seed", rig.seed, "--fullscreen")
    banners = banner_colours()
    with rig.display(), subprocess.Popen([*one_core, "sh", "-c", "while :; do :; done"]) as busy_loop:
        try:
            with rig.started(*tour, within=one_core) as app, open(rig.home / "Xvfb_screen0", "rb") as file:
                screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
                samples, holes = [rig.status(app)], []
                while samples[-1]["uptime_s"] < samples[0]["uptime_s"] + 6 * 60:
                    for _ in range(10):
                        time.sleep(0.2)
                        holes.append(has_flat_block(screen[-4 * WIDTH * HEIGHT:], banners))
                    samples.append(rig.status(app))
        finally:
            busy_loop.kill()
    last = samples[-1]
    rig.judge(f"looks at the screen, of {len(holes)}, that found a hole", sum(holes), most=0)
    rig.judge("frames with a hole, by the program's own count", last["frames_with_missing_tile"], most=0)
    # A camera that only waited would show no hole either.
    least_zoom = min(each["zoom"] for each in samples)
    rig.judge("times further out than at the start", samples[0]["zoom"] / least_zoom, least=8)
    for key in ("first_frame_s", "frames", "frames_coarse", "frames_shed", "fps"):
        rig.note(key, last.get(key))
