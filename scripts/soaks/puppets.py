"""The stage that times a datagram's way to the screen, and floods the port."""

import itertools
import json
import math
import mmap
import random
import socket
import statistics
import struct
import time
from collections.abc import Callable

from rig import Failure, Rig, anonymous_mb

FRAME_S = 1 / 60
FLOOD_PER_S = 20000


def morai(records: list[bytes], size: int) -> bytes:
    return b"#NpcGhostCmd$" + struct.pack("<4i", 1000, 0, 0, 0) + b"".join(records).ljust(size, b"\0") + b"\r\n"


def good_datagrams(lat: float, lon: float, step: int = 0) -> list[bytes]:
    def pose(id: int) -> bytes:
        return struct.pack("<6f", 8 * id - 160 + math.sin(step / 99), 20, 0, 0, 0, step)

    return [morai([struct.pack("<b25s", id, b"Kia_Niro") + pose(id) for id in range(1, 21)], 1000),
            morai([struct.pack("<h", id) + pose(id) for id in range(21, 41)], 520),
            json.dumps({"id": 50 + step % 20, "name": f"Léa {step % 20}", "kind": "walker", "heading": step,
                        "lat": lat + 4e-5 * (step % 20 - 10), "lon": lon + 1e-4 * math.sin(step / 99)}).encode()]


def bad_datagrams(good: list[bytes], step: int) -> list[bytes]:
    spoilt = [good[0][:-3], b"[" * 1200, good[1][:31] + b"\xff" * 4 + good[1][35:], good[2].replace(b"L", b"\xff"),
              b'{"id":1,"lat":0,"lon":0}', json.dumps([{"id": step * 300 + id, "x": 0, "y": 0} for id in range(300)])
              .encode() if step % 50 == 5 else b""]
    return [spoilt[(step + each) % len(spoilt)] for each in range(3)]


def flood(address: tuple[str, int], lat: float, lon: float, seconds: int, each_second: Callable[[], None]) -> int:
    """From four ports, each under the limit, so that every datagram is decoded."""
    goods = [good_datagrams(lat, lon, step) for step in range(622)]
    datagrams = itertools.cycle([each for step, good in enumerate(goods) for each in good + bad_datagrams(good, step)])
    links = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(4)]
    start_s, sent = time.monotonic(), 0
    while sent < seconds * FLOOD_PER_S:
        time.sleep(0.002)
        while sent < min(time.monotonic() - start_s, seconds) * FLOOD_PER_S:
            links[sent % 4].sendto(next(datagrams), address)
            sent += 1
            if sent % FLOOD_PER_S == 0:
                each_second()
    return sent


def delays_s(rig: Rig, address: tuple[str, int], lat: float, lon: float) -> list[float]:
    """From sending until the X server's own pixels change. A bus jumps to the middle of the screen and away again,
    where no portrait may hide it."""
    with open(rig.home / "Xvfb_screen0", "rb") as file, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        middle = len(screen) - 4 * (1920 * 540 - 960)
        delays = []

        def send(is_there: bool) -> None:
            probe = {"id": "probe", "kind": "bus", "lat": lat + (0 if is_there else 0.004), "lon": lon}
            link.sendto(json.dumps(probe).encode(), address)

        send(True)
        time.sleep(1)
        roof = screen[middle:middle + 4]
        for number in range(200):
            time.sleep(random.uniform(0.06, 0.1))
            sent_s = time.monotonic()
            send(number % 2 == 1)
            while (screen[middle:middle + 4] == roof) != (number % 2 == 1):
                time.sleep(0.0003)
                if time.monotonic() > sent_s + 5:
                    raise Failure("the bus never showed")
            delays.append(time.monotonic() - sent_s)
        return delays


def puppets(rig: Rig) -> None:
    """At 1920x1080 a datagram shows within two frames, and 20,000 a second cost no frames and no memory"""
    with rig.display(), rig.started("run", "--city", rig.city, "--seed", rig.seed, "--size", "1920x1080", "--camera",
                                    "still", "--listen", 0, "--set", "portrait.most=0") as app:
        rig.status(app)
        time.sleep(3)
        first = rig.status(app)
        address = ("127.0.0.1", int(first["listening"].rpartition(":")[2]))
        frames = sorted(delay / FRAME_S for delay in delays_s(rig, address, first["lat"], first["lon"]))
        rig.note("frames from a datagram to its pixels, the median", statistics.median(frames))
        rig.judge("the same, the most of 200", frames[-1], most=2)

        samples_mb: list[float] = []
        before = rig.status(app)
        sent = flood(address, first["lat"], first["lon"], 30, lambda: samples_mb.append(anonymous_mb(app.pid)))
        after = rig.status(app)
    grown = {key: after[key] - before[key] for key in ("frames", "uptime_s", "packets_taken", "packets_dropped")}
    rig.judge("datagrams a second", sent / grown["uptime_s"], least=0.98 * FLOOD_PER_S)
    rig.note("taken, and dropped", f"{grown['packets_taken']}, {grown['packets_dropped']}")
    rig.note("ms of work in a frame, p99", after["frame_ms_p99"])
    rig.judge("frames a second in the flood", grown["frames"] / grown["uptime_s"], least=59.5)
    rig.judge_memory(samples_mb, most_growth_mb=2)
    rig.judge("lines in the log", len(rig.log().splitlines()), most=2)
