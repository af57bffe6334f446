import contextlib
import datetime
import os
import re
import signal
import socket
import subprocess

import pytest
from PIL import Image

from program import ALL_OUT, NOBODY, PATIENCE_S, ROOT, wait_until
from running import IN_TOWN, Running
from window import same, x_server


@pytest.fixture
def card(parisians):
    folder = parisians.home / "card"
    folder.mkdir()
    return folder


@pytest.fixture
def kiosk(parisians, city, card):
    return lambda *arguments, **more: Running(parisians, "--kiosk", "--card", card, "--city", city, *arguments, **more)


def test_the_card_overrides_the_preset_and_gives_the_names(parisians, kiosk, card):
    (parisians.home / "preset.json").write_text('{"walkers": 5, "view.theme": "classic"}')
    (card / "settings.json.txt").write_text('{\r\n"walkers": 9,\r\n}', encoding="utf-16")
    (card / "names.txt").write_text("Mamie\r\n", encoding="utf-8-sig")
    app = kiosk("--config", "preset.json")
    assert app.status().items() >= {"walkers": 9, "theme": "classic", "fault": None}.items()
    assert app.ctl("follow", "mamie") == "Mamie\n"
    (card / "names.txt").write_text("Papi\n")
    app.wait_for(following="Papi")
    assert app.ctl("follow", "papi") == "Papi\n"


def test_the_card_gives_the_journeys_and_a_wrong_edit_leaves_the_last_good_ones(kiosk, card):
    def save(person, street):
        (card / "journeys.json").write_text('{"stages": {"home": {"kind": "waypoint", "at": "%s"}}, "journeys": '
                                            '{"walk": {"people": ["%s"], "stages": ["home"]}}}' % (street, person))

    save("Mamie", "Rue Haute")
    app = kiosk()
    assert app.ctl("follow", "mamie") == "Mamie\n"
    save("Papi", "Rue Haute")
    app.wait_for(following=None)
    save("Tonton", "Rue Hante")
    assert 'Did you mean "Rue Haute"?' in wait_until(lambda: app.status()["fault"], "the fault")
    assert app.ctl("follow", "papi") == "Papi\n"


@pytest.mark.parametrize("text, hint", [
    ('{\n"walkers": 9,\n"view.rotat": 90}', 'line 3: there is no setting "view.rotat". Did you mean "view.rotate"?'),
    ('{"walkers": 9, "view.theme": "nihgt"}', 'no theme "nihgt"'),
    ('{"walkers": 9, "view.center": "0,0"}', "is outside"),
    ('{"walkers": 9, "names": "absent.txt"}', "absent.txt"),
    ("", "settings.json: it is empty"),
])
def test_a_wrong_card_at_boot_leaves_the_preset_and_says_so(parisians, kiosk, card, text, hint):
    (parisians.home / "preset.json").write_text('{"walkers": 5}')
    (card / "settings.json").write_text(text)
    app = kiosk("--config", "preset.json")
    status = app.status()
    assert status["walkers"] == 5
    assert hint in status["fault"] and "defaults stand in" in status["fault"]
    assert hint in app.log()
    (card / "settings.json").write_text('{"walkers": 9}')
    app.wait_for(walkers=9, fault=None)


def test_settings_are_reloaded_and_a_wrong_file_is_shown_while_the_last_good_ones_stay(parisians, city):
    file = parisians.home / "settings.json"
    view = (*IN_TOWN, *NOBODY)
    app = Running(parisians, "--city", city, *view)
    file.write_text('{"view": {"theme": "night", "rotate": 90, "zoom": 2}}')
    good = parisians.snapshot(city, *view, "--size", "240x320", "--rotate", 0)
    wait_until(lambda: same(app.picture(), good), "the new settings")

    file.write_text('{\n"view.theme": "classic",\n"pase": 3}')
    status = app.wait_for(lambda status: status["fault"])
    assert 'line 3: there is no setting "pase". Did you mean "pace"?' in status["fault"]
    assert (status["theme"], status["width"]) == ("night", 240)
    assert not same(app.picture(), good)
    assert app.stop().count("pase") == 1


def test_sighup_reloads_a_change_that_left_no_trace(parisians, city):
    file = parisians.home / "settings.json"
    file.write_text('{"walkers": 1}')
    app = Running(parisians, "--city", city)
    app.process.send_signal(signal.SIGSTOP)
    stamp = file.stat()
    file.write_text('{"walkers": 2}')
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    app.process.send_signal(signal.SIGCONT)
    app.process.send_signal(signal.SIGHUP)
    assert app.wait_for(walkers=2)["fault"] is None


def test_every_line_of_the_example_is_a_good_setting(parisians, city):
    example = (ROOT / "assets" / "settings.example.json").read_text()
    (parisians.home / "settings.json").write_text(example)
    before = parisians.simulate(city, "--seed", 1)["state_hash"]
    text, lines = re.subn(r'// (?=")', "", example)
    (parisians.home / "settings.json").write_text(text)
    assert lines > 5
    assert parisians.simulate(city, "--seed", 1)["state_hash"] == before


def test_the_manual_lists_the_settings_as_the_program_does(parisians):
    assert parisians.run("settings").stdout in (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")


def test_it_sleeps_by_local_time_and_runs_the_screen_commands(parisians, city):
    there = datetime.datetime.now(datetime.timezone.utc) + datetime.timedelta(hours=9)
    hours = f"{(there.hour - 1) % 24}:00-{(there.hour + 2) % 24}:00"
    switched = parisians.home / "switched"
    app = Running(parisians, "--city", city, "--set", f"sleep.hours={hours}", "--set", "sleep.wake_s=1",
                  "--set", "sleep.off_command=echo off >>switched",
                  "--set", "sleep.on_command=echo on >>switched; false",
                  state="asleep", SDL_VIDEODRIVER="dummy", TZ="JST-9")
    wait_until(switched.exists, "the off command")
    app.ctl("wake")
    wait_until(lambda: switched.read_text().split() == ["off", "on", "off"], "it to wake, and sleep again")
    assert "sleep.on_command failed" in app.stop()


def test_a_click_wakes_it(parisians, city):
    with x_server() as display:
        app = Running(parisians, "--city", city, "--camera", "still", "--set", "sleep.hours=0-24", state="asleep",
                      DISPLAY=display)
        subprocess.run(["xdotool", "mousemove", "512", "384", "click", "1"], env=os.environ | {"DISPLAY": display},
                       check=True)
        assert app.wait_for(state="awake")["following"] is None
        app.stop()


def test_the_watchdog_is_fed_by_the_frame_loop_awake_or_asleep(parisians, kiosk):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(parisians.home / "notify"))
        systemd.settimeout(PATIENCE_S)
        app = kiosk(SDL_VIDEODRIVER="dummy", NOTIFY_SOCKET=str(parisians.home / "notify"))
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        app.ctl("sleep")
        systemd.setblocking(False)
        with pytest.raises(BlockingIOError):
            while systemd.recv(99):
                pass
        systemd.settimeout(PATIENCE_S)
        assert systemd.recv(99) == b"WATCHDOG=1"


def test_it_waits_for_a_display_that_is_not_there_yet(kiosk):
    with x_server() as display:
        pass
    app = kiosk(state="waiting for a display", DISPLAY=display)
    with x_server(display):
        app.wait_for(state="awake")
        assert app.stop().count("waiting for a display") == 1


def test_it_can_be_stopped_while_it_waits(kiosk):
    assert "waiting for a display" in kiosk(state="waiting for a display", LANG="C").stop()


def test_a_suspend_is_not_made_up_for(parisians, city):
    app = Running(parisians, "--city", city, "--pace", 1)
    before = app.status()
    app.process.send_signal(signal.SIGSTOP)
    subprocess.run(["sleep", "2"], check=True)
    app.process.send_signal(signal.SIGCONT)
    after = app.wait_for(lambda status: status["frames"] > before["frames"] + 20)
    assert after["simulated_s"] - before["simulated_s"] < after["uptime_s"] - before["uptime_s"] - 1


def test_a_machine_that_cannot_keep_up_sheds_drawing_and_slows_the_world(parisians, city):
    # The crowd is too much for the world's thread, and the screen for the one that draws.
    app = Running(parisians, "--city", city, *ALL_OUT, "--walkers", 800000, "--pace", 100, "--threads", 1,
                  "--fps", 240, "--size", "3840x2160")
    status = app.wait_for(lambda status: status["frames_shed"] > 20)
    assert status["simulated_s"] < status["frames"] / status["fps"] * 100 * 0.9


def test_with_a_damaged_city_and_nowhere_to_write_the_centre_of_paris_stands_in(parisians, own_city, card):
    next(own_city.glob("ground-*")).write_bytes(b"dust and more dust")
    for name in ("maps", "tiles"):
        (parisians.home / name).touch()  # Not even root can make a folder here.
    app = Running(parisians, "--kiosk", "--card", card, "--city", own_city, "--center", "10,10", "--zoom", 0.5)
    status = app.status()
    assert status["city"] == "Paris"
    assert "ground-" in status["fault"] and "built-in Paris stands in" in status["fault"]
    assert status["walkers_in_view"] > 0


def test_a_damaged_kept_tile_is_painted_again(parisians, city):
    view = (*IN_TOWN, *NOBODY, "--zoom", 0.5, "--theme", "parchment")
    expected = parisians.snapshot(city, *view, "--size", "320x240")

    def whole_tiles():
        tiles = []
        for tile in parisians.home.glob("tiles/*.png"):
            with contextlib.suppress(FileNotFoundError):  # The program removes a damaged one.
                tiles += [tile] if tile.stat().st_size > 5000 else []
        return tiles

    for _ in range(2):
        app = Running(parisians, "--city", city, *view)
        wait_until(lambda: same(app.picture(), expected), "the map")
        wait_until(whole_tiles, "a tile to be kept")
        app.stop()
        for tile in whole_tiles():
            tile.write_bytes(tile.read_bytes()[:5000])


@pytest.mark.parametrize("degrees, turn", [(90, Image.ROTATE_270), (180, Image.ROTATE_180), (270, Image.ROTATE_90)])
def test_a_snapshot_is_turned_clockwise(parisians, city, degrees, turn):
    upright = parisians.snapshot(city, *IN_TOWN, "--seed", 1, "--size", "300x200" if degrees == 180 else "200x300")
    turned = parisians.snapshot(city, *IN_TOWN, "--seed", 1, "--size", "300x200", "--rotate", degrees)
    assert turned.tobytes() == upright.transpose(turn).tobytes()


def test_the_doctor_finds_nothing_wrong_with_a_sound_set_up(parisians, city):
    with x_server() as display:
        doctor = parisians.start("doctor", "--city", city, DISPLAY=display)
        report = doctor.communicate(timeout=PATIENCE_S)[0]
    assert doctor.returncode == 0, report
    subjects = {line.split()[1] for line in report.splitlines() if line.startswith("ok ")}
    assert subjects >= {"display", "renderer", "input", "fonts", "city", "settings"}


def test_the_doctor_gives_each_fault_its_cure(parisians, own_city):
    next(own_city.glob("places-*")).unlink()
    (parisians.home / "settings.json").write_text('{"pase": 1}')
    (parisians.home / "odd.json").write_text('{"lettering.font": "No Such Face"}')
    report = parisians.run("doctor", "--city", own_city, "--set", "view.theme=odd.json", status=1).stdout
    faults = {line.split()[1]: line for line in report.splitlines() if line.startswith("FAULT")}
    assert 'Did you mean "pace"' in faults["settings"]
    assert "bake the city again" in faults["city"]
    assert "lettering.font" in faults["fonts"]
    assert "Connect a screen" in faults["display"] or "adduser" in faults["display"]
