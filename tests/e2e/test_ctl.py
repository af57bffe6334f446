import socket
import stat

import pytest

from program import NOBODY, wait_until
from running import IN_TOWN, Running
from window import same


@pytest.fixture
def app(parisians, city):
    return Running(parisians, "--city", city, *IN_TOWN, "--walkers", 300)


def test_status_tells_how_it_is_and_the_log_is_quiet(app):
    status = app.wait_for(lambda status: status["frames"] > 3)
    assert (status["city"], status["theme"], status["walkers"], status["fault"]) == ("town", "auto", 300, None)
    assert app.stop() == ""


def test_the_socket_is_for_its_owner_and_group_and_goes_with_the_program(parisians, app):
    file = parisians.home / "parisians.sock"
    assert stat.S_IMODE(file.stat().st_mode) == 0o660
    app.stop()
    assert not file.exists()
    assert "Parisians is not running" in parisians.refuses("ctl", "status")


def test_a_socket_left_by_a_killed_program_is_taken_over_but_not_a_live_one(parisians, city, app):
    second = parisians.start("run", "--city", city, "--size", "64x64", "--quit-after", 0, SDL_VIDEODRIVER="dummy")
    assert "another copy" in second.communicate()[1]
    assert app.status()["walkers"] == 300
    app.process.kill()
    app.process.wait()
    assert Running(parisians, "--city", city, "--walkers", 7).status()["walkers"] == 7


def test_asleep_it_is_black_and_the_world_stands_still(app):
    app.ctl("sleep")
    before = app.wait_for(state="asleep")
    assert app.picture().getbbox() is None
    after = app.wait_for(lambda status: status["uptime_s"] > before["uptime_s"] + 0.5)
    assert after["simulated_s"] == before["simulated_s"]
    app.ctl("wake")
    app.wait_for(lambda status: status["simulated_s"] > before["simulated_s"], state="awake")
    assert app.picture().getbbox()


def test_a_screenshot_is_the_picture_in_the_theme_that_was_asked_for(parisians, city):
    view = (*IN_TOWN, *NOBODY)
    app = Running(parisians, "--city", city, *view)
    app.ctl("theme", "night")
    night = parisians.snapshot(city, *view, "--size", "320x240", "--theme", "night")
    wait_until(lambda: same(app.picture(), night), "the night")
    assert "parchment" in parisians.refuses("ctl", "theme", "nihgt")
    assert app.status()["theme"] == "night"


def test_follow_finds_a_name_however_it_is_typed(parisians, city):
    (parisians.home / "names.txt").write_text("Zoé Durand\nÉloi Martin\n", encoding="utf-8")
    app = Running(parisians, "--city", city, *IN_TOWN, "--walkers", 30, "--names", "names.txt", "--zoom", 0.5)
    assert app.ctl("follow", "eloi", "MARTIN") == "Éloi Martin\n"
    assert app.ctl("follow", "Zoe") == "Zoé Durand\n"
    app.wait_for(following="Zoé Durand", zoom=4)
    assert 'nobody here is called "Zo"' in parisians.refuses("ctl", "follow", "Zo")


@pytest.mark.parametrize("words", [[], ["dance"], ["theme"], ["sleep", "now"], ["follow", "a\nsleep"]])
def test_a_wrong_request_is_a_wrong_call(parisians, words):
    assert parisians.refuses("ctl", *words, status=2)


@pytest.mark.parametrize("request_, reply", [(b"", None), (b"x" * 5000, b"at most"), (b"\xff\xfe\n", b"no request")])
def test_a_silent_or_garbled_client_does_not_stop_the_frames(parisians, app, request_, reply):
    frames = app.status()["frames"]
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(parisians.home / "parisians.sock"))
        client.sendall(request_)
        if reply:
            assert reply in client.makefile("rb").read()
        assert app.wait_for(lambda status: status["frames"] > frames)
