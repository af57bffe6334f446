"""What owners do to a running program by accident. It must carry on, say what is wrong, and recover by itself."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess

import pytest
from PIL import Image

import town
from program import NOBODY, PATIENCE_S, mean_difference, wait_until
from running import IN_TOWN, Running
from window import same, x_server

VIEW = (*IN_TOWN, *NOBODY)
RESTLESS = ("--walkers", 3000, "--pace", 30)


@pytest.fixture(scope="module")
def village_osm(tmp_path_factory):
    """The town with another name, and no river."""
    file = tmp_path_factory.mktemp("osm") / "village.osm"
    file.write_text(town.osm_xml().replace('k="natural"', 'k="note"'), encoding="utf-8")
    return file


def bake(parisians, osm, folder):
    parisians.run("bake", osm, "--center", town.CENTER, "--radius", 200, "--out", folder)
    return folder


def test_a_city_copied_over_the_running_one_is_taken_up(parisians, city, own_city, village_osm):
    app = Running(parisians, "--city", own_city, *RESTLESS)
    village = bake(parisians, village_osm, parisians.home / "village")
    for source, name in ((city, "town"), (village, "village"), (city, "town"), (city, "town")):
        subprocess.run(["cp", "-r", f"{source}/.", own_city], check=True, timeout=PATIENCE_S)
        frames = app.wait_for(city=name, fault=None, state="awake")["frames"]
        app.wait_for(lambda status: status["frames"] > frames + 5)


def test_a_copy_that_stops_half_way_leaves_the_city_on_show(parisians, city, own_city):
    app = Running(parisians, "--city", own_city, *RESTLESS)
    for file in own_city.glob("*-*"):
        os.truncate(file, 0)
    assert "The city on the screen stays" in app.fault()
    before = app.status()
    app.wait_for(lambda status: status["simulated_s"] > before["simulated_s"] + 30, city="town")
    shutil.copytree(city, own_city, dirs_exist_ok=True)
    app.wait_for(fault=None)


def test_a_city_baked_again_under_the_program_is_taken_up(parisians, own_city, village_osm):
    view = (*VIEW, "--zoom", 1)
    app = Running(parisians, "--city", own_city, *view)
    bake(parisians, village_osm, own_city)
    expected = parisians.snapshot(own_city, *view, "--size", "320x240")
    app.wait_for(city="village", fault=None)
    wait_until(lambda: same(app.picture(), expected), "the new map")


@pytest.mark.parametrize("spoil", [lambda file: file.write_text(""), lambda file: file.write_text("\ufeff \r\n"),
                                   lambda file: file.write_bytes(bytes(64)), lambda file: file.unlink()])
def test_settings_that_a_failed_save_has_emptied_stay_in_force(parisians, city, spoil):
    file = parisians.home / "settings.json"
    file.write_text(f'{{"city": "{city}", "walkers": 7}}')
    app = Running(parisians)
    before = app.status()
    spoil(file)
    assert "settings.json" in app.fault() and "last good settings stay" in app.fault()
    app.wait_for(lambda status: status["simulated_s"] > before["simulated_s"], city="town", walkers=7)
    file.write_text(f'{{"city": "{city}"}}')
    app.wait_for(lambda status: status["walkers"] != 7, fault=None)


@pytest.mark.parametrize("key, name, text", [
    ("names", "names.txt", "name;featured\nMamie;yes\n"),
    ("journeys", "journeys.json", '{"stages": {"home": {"kind": "waypoint", "at": "Rue Haute"}}, '
                                  '"journeys": {"walk": {"people": ["Mamie"], "stages": ["home"]}}}')])
def test_people_whose_file_a_failed_save_has_emptied_stay(parisians, city, key, name, text):
    file = parisians.home / name
    file.write_text(text)
    app = Running(parisians, "--city", city, "--set", f"{key}={name}")
    file.write_text("")
    assert name in app.fault()
    assert app.ctl("follow", "mamie") == "Mamie\n"
    file.write_text(text)
    app.wait_for(fault=None)


@pytest.mark.parametrize("spoil", [lambda file: file.write_text("{"), lambda file: file.write_text(""),
                                   lambda file: file.unlink()])
@pytest.mark.parametrize("spoilt", ["mine.json", "under.json"])
def test_a_broken_theme_is_a_fault_until_it_is_mended(parisians, city, spoil, spoilt):
    themes = parisians.home / "themes"
    themes.mkdir()
    texts = {"mine.json": '{"base": "under"}', "under.json": '{"streets.pavement": "#f00"}'}
    for name, text in texts.items():
        (themes / name).write_text(text)
    app = Running(parisians, "--city", city, *VIEW, "--theme", "mine")
    spoil(themes / spoilt)
    fault = app.fault()
    assert spoilt.removesuffix(".json") in fault and "last good theme stays" in fault
    (parisians.home / "settings.json").write_text('{"pace": 3}')
    wait_until(lambda: app.get("pace") == 3, "the reload")
    assert app.status()["fault"] == fault
    (themes / spoilt).write_text(texts[spoilt])
    app.wait_for(fault=None)


@pytest.mark.parametrize("clients", [4, 40])
def test_clients_that_never_read_their_screenshots_shut_nobody_out(parisians, city, clients):
    app = Running(parisians, "--city", city, *VIEW, "--size", "640x480")
    with contextlib.ExitStack() as stack:
        deaf = [stack.enter_context(socket.socket(socket.AF_UNIX)) for _ in range(clients)]
        for client in deaf:
            client.connect(str(parisians.home / "parisians.sock"))
            client.sendall(b"screenshot\n")
        assert '"awake"' in app.ctl("status")
        # The status did not wait for them to be dropped: the last can still read its whole picture.
        assert len(deaf[-1].makefile("rb").read()) > 640 * 480 * 4


@pytest.mark.parametrize("cap, size", [([], (5760, 1080)), (["--set", "view.max_size=1920x1080"], (3326, 624))])
def test_three_screens_side_by_side_are_capped_by_their_pixels(parisians, city, cap, size):
    with x_server(size="5760x1080") as display:
        app = Running(parisians, "--city", city, *VIEW, "--zoom", 1, "--fullscreen", *cap, DISPLAY=display)
        app.wait_for(lambda status: status["frames"] > 2, width=size[0], height=size[1])
        log = app.stop()
    assert log.count("drawn at 3326x624 and enlarged, because view.max_size") == log.count("\n") == len(cap) // 2


@pytest.mark.parametrize("name, kind", [("p.jpg", "JPEG"), ("p.JPEG", "JPEG"), ("p.PNG", "PNG"), ("p", "PNG")])
def test_a_picture_has_the_format_that_its_name_says(parisians, city, name, kind):
    view = (*VIEW, "--size", "320x240", "--theme", "parchment")
    parisians.run("snapshot", "--city", city, *view, "--out", name)
    with Image.open(parisians.home / name) as picture:
        assert picture.format == kind
        assert mean_difference(picture.convert("RGB"), parisians.snapshot(city, *view)) < 3


@pytest.mark.parametrize("words, formats", [
    (["snapshot", "--out", "p.svg"], [".png", ".jpg"]),
    (["record", "--seconds", 1, "--out", "p.svg"], [".mp4", ".gif"]),
    (["run", "--stats", "p.svg"], [".json"]),
    (["simulate", "--seconds", 1, "--trace", "p.svg"], [".csv"]),
    (["ctl", "screenshot", "p.svg"], [".png", ".jpg"])])
def test_a_format_that_is_not_written_is_refused_with_those_that_are(parisians, city, words, formats):
    message = parisians.refuses(*words, *([] if words[0] == "ctl" else ["--city", city]), status=2)
    assert all(ending in message for ending in formats)
    assert not (parisians.home / "p.svg").exists()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_bake_stops_without_finishing_the_stage_that_it_is_in(parisians, osm, own_city, stop):
    before = {file.name: file.read_bytes() for file in own_city.iterdir()}
    process = parisians.start("bake", osm, "--center", town.CENTER, "--radius", 15000, "--out", own_city)
    assert any("Paving" in line for line in process.stderr)
    process.send_signal(stop)
    assert process.wait(PATIENCE_S) == 1
    assert "stopped" in process.stderr.read()
    assert {file.name: file.read_bytes() for file in own_city.iterdir()} == before


def test_a_bake_stops_even_in_a_step_that_never_ends(parisians, osm):
    """Its settings come from a pipe that stays open and empty."""
    pipe = parisians.home / "slow.json"
    os.mkfifo(pipe)
    process = parisians.start("bake", osm, "--config", pipe, "--out", "out")

    def open_once_read():
        with contextlib.suppress(OSError):
            return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
        assert process.poll() is None, process.stderr.read()

    with open(wait_until(open_once_read, "the bake to read its settings"), "wb"):
        process.send_signal(signal.SIGTERM)
        assert process.wait(PATIENCE_S) == 1
    assert "stopped" in process.stderr.read()
    assert not (parisians.home / "out").exists()
