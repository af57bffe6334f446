"""The world outlives its viewer, and never holds it up."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import town
from broker import Broker
from program import ALL_OUT, ROOT, wait_until
from running import IN_TOWN, Running
from wall import Wall
from window import Window

PASSES = ["commands", "decisions", "legs", "errands", "routines", "proximity", "traffic", "birds", "routes",
          "timetable", "trams"]


@pytest.fixture
def app(parisians, city):
    """A world that is older than any new one could be by the time that a test looks."""
    running = Running(parisians, "--city", city, *IN_TOWN, "--walkers", 20, "--vehicles", 0, "--birds", 0,
                      "--pace", 100)
    running.wait_for(lambda status: status["simulated_s"] > 60)
    running.ctl("set", "pace", 0.1)
    return running


@pytest.mark.parametrize("key, value", [("view.center", "random"), ("tiles.disk_mb", 7), ("tiles.memory_mb", 99),
                                        ("threads", 1), ("walk.radius", 9), ("view.renderer", "auto")])
def test_a_live_key_keeps_the_world(app, key, value):
    app.ctl("set", key, value)
    assert app.get(key) == value
    frames = app.status()["frames"]
    assert app.wait_for(lambda status: status["frames"] > frames, state="awake")["simulated_s"] > 60


@pytest.mark.parametrize("key, value", [("walkers", 21), ("seed", 2), ("company.share", 0.1)])
def test_a_new_population_restarts_the_world(app, key, value):
    app.ctl("set", key, value)
    assert app.status()["simulated_s"] < 60


def test_a_new_centre_moves_the_camera(app):
    lat, lon = map(float, town.CENTER.split(","))
    app.ctl("set", "view.center", f"{lat + 0.0005},{lon}")
    assert app.status()["lat"] == pytest.approx(lat + 0.0005, abs=1e-5)


def test_a_new_renderer_is_refused_while_the_theme_is_broken(parisians, app):
    theme = parisians.home / "own.json"
    shutil.copy(ROOT / "assets" / "themes" / "night.json", theme)
    app.ctl("theme", theme)
    theme.write_text("{")
    assert "own.json" in parisians.refuses("ctl", "set", "view.renderer", "auto")
    frames = app.status()["frames"]
    app.wait_for(lambda status: status["frames"] > frames)


def test_an_overloaded_world_says_so_and_recovers(parisians, city):
    # People indoors cost nothing, so all are out: far too many for one thread of any machine.
    app = Running(parisians, "--city", city, *IN_TOWN, *ALL_OUT, "--walkers", 20000, "--threads", 1, "--pace", 100,
                  "--set", "walk.radius=100")
    slow = app.wait_for(lambda status: status["world_speed"] < 0.5)
    assert slow["overloaded"] and slow["fault"] is None
    app.wait_for(lambda status: status["frames"] > slow["frames"] and status["simulated_s"] > slow["simulated_s"])
    app.ctl("set", "walkers", 20)
    app.wait_for(overloaded=False)


def test_the_passes_of_the_tick_are_named_and_timed(parisians, city, app):
    assert list(app.status()["pass_s"]) == PASSES
    report = json.loads(parisians.run("simulate", "--city", city, "--seconds", 20, "--threads", 1).stdout)
    assert list(report["pass_s"]) == PASSES
    assert 0 < report["pass_s"]["decisions"] < sum(report["pass_s"].values())


def test_the_socket_cannot_ask_for_what_only_the_glass_may(parisians, app):
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(parisians.home / "parisians.sock"))
        client.sendall(b"quit\n")
        assert b"no request" in client.makefile("rb").read()
    assert app.status()["state"] == "awake"


def test_the_page_and_a_broker_with_every_thread_at_work(parisians, city, tmp_path):
    """As the next, under ThreadSanitizer too."""
    broker = Broker(tmp_path).start()
    try:
        wall = Wall(parisians, "--city", city, "--set", f"mqtt.url={broker.url}", "--set", "language=fr").paired()

        def use(number):
            person = wall.api("POST", "people", {"name": f"P{number}", "featured": True})
            wall.report(person, 20 * number, 0)
            wall.api("PATCH", "settings", {"pace": number + 1})
            return [wall.request("GET", f"/api/{path}").status for path in ("status", "screenshot", "health", "backup")]

        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(use, range(4))) == [[200] * 4] * 4
        broker.command("theme", "night")
        wall.wait_for(theme="night")
        wall.api("PUT", "town/map", town.osm_xml().encode())
        assert wall.await_bake()["bake"] == "done"
        wall.stop()
    finally:
        broker.stop()


def test_a_window_with_every_thread_at_work_ends_cleanly(parisians, display, city):
    """.ci/run runs this one under ThreadSanitizer too, which ends the program at the first race."""
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    window = Window(parisians, display, "--city", city, "--size", "480x360", "--center", town.CENTER, "--fps", 20,
                    "--seed", 1, "--walkers", 3000, "--threads", 2, "--listen", f"127.0.0.1:{port}",
                    "--set", "view.renderer=software")

    def status():
        assert window.process.poll() is None, window.process.stderr.read()
        return json.loads(parisians.run("ctl", "status").stdout)

    def live_on():
        before = status()
        wait_until(lambda: (now := status())["simulated_s"] > before["simulated_s"] + 0.5
                   and now["frames"] > before["frames"] + 3, "the world to go on")

    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(json.dumps({"id": "a", "x": 0, "y": 0}).encode(), ("127.0.0.1", port))
    wait_until(lambda: status()["puppets"] == 1, "the puppet")
    window.click(240, 180)
    for key in "f", "v", "r", "minus", "t":
        window.key(key)
        live_on()
    for key, value in ("walk.radius", 20), ("threads", 3), ("view.center", "random"), ("walkers", 500):
        parisians.run("ctl", "set", key, value)
        live_on()
    parisians.run("ctl", "screenshot", "shot.png")
    assert status()["walkers"] == 500
    window.process.terminate()
    assert window.process.wait() == 0, window.process.stderr.read()
