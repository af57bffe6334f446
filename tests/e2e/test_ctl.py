import socket
import stat

import pytest

from piece import IN_TOWN, Piece
from program import NOBODY, wait_until
from window import same


@pytest.fixture
def piece(parisians, city):
    return Piece(parisians, "--city", city, *IN_TOWN, "--walkers", 300)


def test_status_tells_how_it_is_and_the_log_is_quiet(piece):
    status = piece.wait_for(lambda status: status["frames"] > 3)
    assert (status["city"], status["theme"], status["walkers"], status["fault"]) == ("town", "auto", 300, None)
    assert piece.stop() == ""


def test_the_socket_is_for_its_owner_and_group_and_goes_with_the_piece(parisians, piece):
    file = parisians.home / "parisians.sock"
    assert stat.S_IMODE(file.stat().st_mode) == 0o660
    piece.stop()
    assert not file.exists()
    assert "Parisians is not running" in parisians.refuses("ctl", "status")


def test_a_socket_left_by_a_killed_piece_is_taken_over_but_not_a_live_one(parisians, city, piece):
    second = parisians.start("run", "--city", city, "--size", "64x64", "--quit-after", 0, SDL_VIDEODRIVER="dummy")
    assert "another copy" in second.communicate()[1]
    assert piece.status()["walkers"] == 300
    piece.process.kill()
    piece.process.wait()
    assert Piece(parisians, "--city", city, "--walkers", 7).status()["walkers"] == 7


def test_asleep_it_is_black_and_the_world_stands_still(piece):
    piece.ctl("sleep")
    before = piece.wait_for(state="asleep")
    assert piece.picture().getbbox() is None
    after = piece.wait_for(lambda status: status["uptime_s"] > before["uptime_s"] + 0.5)
    assert after["simulated_s"] == before["simulated_s"]
    piece.ctl("wake")
    piece.wait_for(lambda status: status["simulated_s"] > before["simulated_s"], state="awake")
    assert piece.picture().getbbox()


def test_a_screenshot_is_the_picture_in_the_theme_that_was_asked_for(parisians, city):
    view = (*IN_TOWN, *NOBODY)
    piece = Piece(parisians, "--city", city, *view)
    piece.ctl("theme", "night")
    night = parisians.snapshot(city, *view, "--size", "320x240", "--theme", "night")
    wait_until(lambda: same(piece.picture(), night), "the night")
    assert "parchment" in parisians.refuses("ctl", "theme", "nihgt")
    assert piece.status()["theme"] == "night"


def test_follow_finds_a_name_however_it_is_typed(parisians, city):
    (parisians.home / "names.txt").write_text("Zoé Durand\nÉloi Martin\n", encoding="utf-8")
    piece = Piece(parisians, "--city", city, *IN_TOWN, "--walkers", 30, "--names", "names.txt", "--zoom", 0.5)
    assert piece.ctl("follow", "eloi", "MARTIN") == "Éloi Martin\n"
    assert piece.ctl("follow", "Zoe") == "Zoé Durand\n"
    piece.wait_for(following="Zoé Durand", zoom=4)
    assert 'nobody here is called "Zo"' in parisians.refuses("ctl", "follow", "Zo")


@pytest.mark.parametrize("words", [[], ["dance"], ["theme"], ["sleep", "now"], ["follow", "a\nsleep"]])
def test_a_wrong_request_is_a_wrong_call(parisians, words):
    assert parisians.refuses("ctl", *words, status=2)


@pytest.mark.parametrize("request_, reply", [(b"", None), (b"x" * 5000, b"at most"), (b"\xff\xfe\n", b"no request")])
def test_a_silent_or_garbled_client_does_not_stop_the_frames(parisians, piece, request_, reply):
    frames = piece.status()["frames"]
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(parisians.home / "parisians.sock"))
        client.sendall(request_)
        if reply:
            assert reply in client.makefile("rb").read()
        assert piece.wait_for(lambda status: status["frames"] > frames)
