"""Datagrams built byte by byte, and a `simulate --realtime` that listens for them."""

import csv
import json
import math
import signal
import socket
import struct

import town
from program import NOBODY, PATIENCE_S, wait_until

HEAD = b"#NpcGhostCmd$" + struct.pack("<iiii", 1000, 0, 0, 0)


def named_packet(*records, pad=b" "):
    """Of (id, model, east, north, up, yaw). The unused records hold rubbish, as they may."""
    body = b"".join(struct.pack("<b", id) + model.ljust(25, pad) + struct.pack("<6f", x, y, z, 3, -4, yaw)
                    for id, model, x, y, z, yaw in records)
    return HEAD + body + (b"\0" + b"\xff" * 49) * (20 - len(records)) + b"\r\n"


def nameless_packet(*records):
    body = b"".join(struct.pack("<h6f", id, x, y, z, 0, 0, yaw) for id, x, y, z, yaw in records)
    return HEAD + body.ljust(520, b"\0") + b"\r\n"


def puppet_rows(file):
    with open(file, encoding="utf-8", newline="") as trace:
        return [row for row in csv.DictReader(trace) if row["kind"] == "puppet"]


def east_and_north(row):
    x, y = town.to_map(float(row["lat"]), float(row["lon"]))
    return x, -y


def check_pose(row, east, north, heading):
    assert math.dist(east_and_north(row), (east, north)) < 0.1
    assert abs((float(row["heading"]) - heading + 180) % 360 - 180) < 1


class Listening:
    """The trace comes through a pipe, so a test waits for what it expects, and never for a time."""

    def __init__(self, program, city, *arguments, listen=0):
        self.process = program.start("simulate", "--city", city, *NOBODY, "--seconds", 3600, "--realtime", "--pace", 1,
                                     "--listen", listen, "--every", 0.05, "--trace", "/dev/stdout", *arguments)
        self.address = self.process.stderr.readline().split()[-1]
        self.port = int(self.address.rpartition(":")[2])
        self.latest = {}
        self._rows = csv.DictReader(self.process.stdout)

    def send(self, *datagrams, source="127.0.0.1"):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
            link.bind((source, 0))
            for datagram in datagrams:
                link.sendto(datagram if isinstance(datagram, bytes) else json.dumps(datagram).encode(),
                            ("127.0.0.1", self.port))

    def wait_for(self, id, condition=lambda row: True):
        """The first row of that puppet from now on that meets the condition."""
        signal.signal(signal.SIGALRM, lambda *_: self.process.kill())
        signal.alarm(PATIENCE_S)
        try:
            for row in self._rows:
                self.latest[row["id"]] = row
                if row["id"] == str(id) and condition(row):
                    return row
        finally:
            signal.alarm(0)
        raise AssertionError(f"gave up waiting for puppet {id}: {self.process.stderr.read()}")

    def stop(self):
        self.process.terminate()
        figures = json.loads(self.process.stdout.read().splitlines()[-1])
        wait_until(lambda: self.process.poll() == 0, "a clean end")
        return figures, self.process.stderr.read()
