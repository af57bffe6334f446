"""The stages that load the page's server, time a change's way to the screen, and kill the program while it saves."""

import contextlib
import http.client
import itertools
import json
import mmap
import random
import socket
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

from rig import PATIENCE_S, Failure, Figures, Rig, anonymous_mb

REQUESTS_PER_S = 200
STALLED = 50
LOAD_S = 120
CLIENTS = 20
WINDOW = ("--size", "1920x1080", "--remote", 0)


class Phone:
    def __init__(self, rig: Rig) -> None:
        link = urlsplit(rig.run("ctl", "pair").strip())
        self.port, self.token = link.port or 0, ""
        self.token = self.call("POST", "pair", {"code": link.fragment})["token"]

    def send(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        """On a connection of its own, which is the costliest way."""
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)) as link:
            link.request(method, path, None if body is None else json.dumps(body),
                         {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"})
            reply = link.getresponse()
            return reply.status, reply.read()

    def call(self, method: str, path: str, body: object = None) -> Any:
        status, reply = self.send(method, f"/api/{path}", body)
        if status != 200:
            raise Failure(f"{method} {path} gave {status}: {reply!r}")
        return json.loads(reply)


@contextlib.contextmanager
def stalled_connections(port: int) -> Iterator[None]:
    """Each stops in the middle of a head or of a body, and is opened again when the server drops it."""
    starts = [b"GET / HTTP/1.1\r\nHost: loc",
              b"POST /api/pair HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999\r\n\r\n{"]
    is_over = threading.Event()

    def stall(number: int) -> None:
        while not is_over.is_set():
            with socket.create_connection(("127.0.0.1", port)) as link, contextlib.suppress(OSError):
                link.sendall(starts[number % 2])
                link.recv(1)

    with ThreadPoolExecutor(STALLED) as pool:
        for number in range(STALLED):
            pool.submit(stall, number)
        try:
            yield
        finally:
            is_over.set()


def request_of(number: int, person: Figures, here: Figures) -> tuple[str, str, object]:
    """Of each 200: a change of a setting, a search, four pictures, 20 fixes, and the rest reads and refusals."""
    fix = f"id={person['tracker_token']}&lat={here['lat'] + 2e-5 * (number // 200 % 40)}&lon={here['lon']}"
    if number % 200 == 1:
        return "PATCH", "/api/settings", {"ghost.fade_s": 20 + number // 200 % 2}
    if number % 200 == 101:
        return "GET", "/api/find?q=rue+sain", None
    if number % 50 == 3:
        return "GET", "/api/screenshot", None
    paths = ["/api/status", "/api/status", "/api/status", "/api/status", "/api/settings", "/api/people", "/",
             "/page/main.js", f"/api/osmand?{fix}", "/api/osmand?id=wrong"]
    return "GET", paths[number % len(paths)], None


@contextlib.contextmanager
def started_on_the_city(rig: Rig, *flags: str) -> Iterator[tuple["subprocess.Popen[bytes]", Figures]]:
    """A window whose broker is absent, with its first status."""
    with rig.started("run", "--city", rig.city, "--seed", rig.seed, *WINDOW, *flags,
                     "--set", "mqtt.url=mqtt://127.0.0.1:1") as app:
        yield app, rig.status(app)


def under_load(rig: Rig, name: str, *flags: str) -> list[float]:
    """Judges the answers and the frames of one run, and returns its memory in MB at each second."""
    with started_on_the_city(rig, *flags) as (app, here):
        phone = Phone(rig)
        person = phone.call("POST", "people", {"name": name, "featured": True})
        time.sleep(3)
        before, start_s = rig.status(app), time.monotonic()

        def ask(number: int) -> tuple[bool, float]:
            time.sleep(max(0.0, start_s + number / REQUESTS_PER_S - time.monotonic()))
            method, path, body = request_of(number, person, here)
            sent_s = time.monotonic()
            return phone.send(method, path, body)[0] == (401 if "wrong" in path else 200), time.monotonic() - sent_s

        samples_mb, answers = [], []
        with stalled_connections(phone.port):
            with ThreadPoolExecutor(CLIENTS) as pool:
                for number, answer in enumerate(pool.map(ask, range(LOAD_S * REQUESTS_PER_S))):
                    answers.append(answer)
                    if number % REQUESTS_PER_S == 0:
                        samples_mb.append(anonymous_mb(app.pid))
            after = rig.status(app)
    spent_s = after["uptime_s"] - before["uptime_s"]
    rig.judge("requests a second", len(answers) / spent_s, least=0.98 * REQUESTS_PER_S)
    rig.judge("wrong answers", sum(not is_right for is_right, _ in answers), most=0)
    rig.note("ms to answer, p99", 1000 * statistics.quantiles([wait_s for _, wait_s in answers], n=100)[-1])
    rig.note("ms of work in a frame, p99", after["frame_ms_p99"])
    rig.judge("frames a second", (after["frames"] - before["frames"]) / spent_s, least=59.5)
    rig.judge("frames drawn with less", after["frames_shed"] - before["frames_shed"], most=0)
    rig.judge("lines in the log", len(rig.log().splitlines()), most=2)
    return samples_mb


def left_alone(rig: Rig, *flags: str) -> list[float]:
    """The memory in MB, at each second, of a run like that of `under_load` with no requests."""
    with started_on_the_city(rig, *flags) as (app, _status):
        time.sleep(3)
        samples_mb = []
        for _ in range(LOAD_S):
            samples_mb.append(anonymous_mb(app.pid))
            time.sleep(1)
    return samples_mb


def requests(rig: Rig) -> None:
    """200 requests a second, with 50 stalled connections and an absent broker, cost no frames and no memory"""
    with rig.display():
        # A moving camera is the harder case for the frames, but it fills the cache of tiles for many minutes, and that
        # would hide a leak. The `tour` stage judges that cache.
        rig.note("most MB with a drifting camera", max(under_load(rig, "Léa", "--camera", "drift")))
        still = ("--camera", "still", "--set", "clock=false")
        loaded_mb, idle_mb = under_load(rig, "Hugo", *still), left_alone(rig, *still)
    # The world's own memory grows in its first minutes, with or without requests.
    rig.note("MB in the first second and the last, with no requests", f"{idle_mb[0]:.1f}, {idle_mb[-1]:.1f}")
    rig.note("the same under load, whose excess follows", f"{loaded_mb[0]:.1f}, {loaded_mb[-1]:.1f}")
    rig.judge_memory([loaded - idle for loaded, idle in zip(loaded_mb, idle_mb)], most_growth_mb=2)


def changes(rig: Rig) -> None:
    """From a phone's request until the X server's pixels show it, each kind of change takes under a second"""
    with rig.display(), rig.started("run", "--city", rig.city, "--seed", rig.seed, *WINDOW, "--camera", "still",
                                    "--set", "clock=false", "--set", "weather=clear", "--set", "portrait.most=0",
                                    "--zoom", 1) as app, open(rig.home / "Xvfb_screen0", "rb") as file:
        screen = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        here = rig.status(app)
        place = f"{here['lat']},{here['lon']}"
        phone = Phone(rig)

        def patch(top: int) -> bytes:
            """120 rows of 200 pixels, about the middle column."""
            starts = (len(screen) - 4 * (1920 * (1080 - row) - 860) for row in range(top, top + 120))
            return b"".join(screen[start:start + 800] for start in starts)

        def timed(name: str, top: int, method: str, path: str, body: object) -> Any:
            # People and vehicles pass all the time, so a change is more pixels than they ever alter.
            least_bytes = 2500
            time.sleep(8)
            before, sent_s = patch(top), time.monotonic()
            reply = phone.call(method, path, body)
            while sum(abs(a - b) > 24 for a, b in zip(patch(top), before)) < least_bytes:
                if time.monotonic() > sent_s + 10:
                    raise Failure(f"{name} never showed")
                # Comparing without a pause would take a whole core from the tile painters that are being timed.
                time.sleep(0.03)
            rig.judge(f"seconds to show {name}", time.monotonic() - sent_s, most=1)
            return reply

        pin = timed("a pin", 430, "POST", "pins", {"name": "The place where we first met", "at": place})
        timed("its removal", 430, "DELETE", f"pins/{pin['id']}", None)
        phone.call("PATCH", "settings", {"hour": 3})
        person = timed("a person, at home", 430, "POST", "people",
                       {"name": "Léa Martin de la Tour", "home": place, "age": 6, "featured": True})
        timed("their removal", 430, "DELETE", f"people/{person['id']}", None)
        timed("a message", 20, "POST", "message", {"text": "Dinner is ready"})
        timed("a theme", 430, "PATCH", "settings", {"view.theme": "classic"})
        timed("sleep", 430, "POST", "sleep", None)
        timed("waking", 430, "POST", "wake", None)
        timed("a theme in relief", 430, "PATCH", "settings", {"view.theme": "relief-night"})
        phone.call("PATCH", "settings", {"hour": 12, "view.theme": "relief"})
        timed("the weather", 430, "PATCH", "settings", {"weather": "snow"})


def saves(rig: Rig) -> None:
    """30 kills in the middle of saves lose no change that was confirmed"""
    dice = random.Random(rig.seed)
    numbers = itertools.count(1)
    phone: Phone | None = None
    confirmed = {"people": 0, "settings": 0}
    count = lost = drafts = 0
    for _ in range(31):
        with rig.started("run", "--city", rig.city, "--remote", 0, "--walkers", 500) as app:
            status = rig.status(app)
            if phone is None:
                phone = Phone(rig)
                phone.call("POST", "people", {"name": "Léa", "household": "0"})
                phone.call("PATCH", "settings", {"camera.idle_s": 1})
            phone.port = int(status["remote"].rpartition(":")[2])
            found = {"people": int(phone.call("GET", "people")[0]["household"]),
                     "settings": phone.call("GET", "settings")["camera.idle_s"]}
            lost += bool(status["fault"]) + sum(found[kind] < confirmed[kind] for kind in found)

            def save_until_killed(own: Phone, kind: str) -> int:
                made = 0
                with contextlib.suppress(OSError, http.client.HTTPException):
                    for number in numbers:
                        if kind == "people":
                            own.call("PATCH", "people/1", {"household": str(number)})
                        else:
                            own.call("PATCH", "settings", {"camera.idle_s": number})
                        confirmed[kind], made = number, made + 1
                return made

            with ThreadPoolExecutor(2) as pool:
                made = [pool.submit(save_until_killed, phone, kind) for kind in confirmed]
                time.sleep(dice.uniform(0.2, 0.8))
                # Half of the kills wait until a file is half written.
                until_s = time.monotonic() + dice.choice((0, 2))
                while time.monotonic() < until_s and not list(rig.home.glob(f"*.{app.pid}.part")):
                    continue
                app.kill()
            count += sum(each.result() for each in made)
            drafts += any(rig.home.glob(f"*.{app.pid}.part"))
    rig.note("changes confirmed", count)
    rig.note("kills that left a file half written", drafts)
    rig.judge("changes lost, or faults at the next start", lost, most=0)
