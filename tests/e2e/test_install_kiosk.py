"""The kiosk's installer, always against a scratch root."""

import json
import os
import re
import shlex
import shutil
import signal
from pathlib import Path

import pytest

import town
from installed import call, install_into
from program import PATIENCE_S, ROOT, wait_until

KERNEL_LINE = "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait consoleblank=300\n"
UNIT = "etc/systemd/system/parisians.service"
AUTOSTART = "etc/xdg/autostart/parisians-kiosk.desktop"
CARD = "boot/firmware/parisians"
CITY = "var/lib/parisians/maps/city"


class Pi:
    """The tree of a Raspberry Pi 4 on which the program is installed."""

    def __init__(self, root, installed, city, prefix="usr"):
        self.root = root
        self.city = city
        self.installer = shutil.copytree(installed, root / prefix) / "bin" / "parisians-install-kiosk"
        self.write("boot/firmware/cmdline.txt", KERNEL_LINE)
        self.write("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def read(self, path):
        return (self.root / path).read_text()

    def run(self, *arguments, status=0):
        return call(self.installer, "--root", self.root, *arguments, status=status,
                    output="stderr" if status else "stdout")

    def install(self, *arguments):
        return self.run("--city", self.city, *arguments)

    def preset(self):
        return json.loads(self.read("etc/parisians/preset.json").partition("\n")[2])

    def unit(self):
        return dict(re.findall(r"^(\w+)=(.*)", self.read(UNIT), re.MULTILINE))

    def files(self):
        return {str(path.relative_to(self.root)): os.readlink(path) if path.is_symlink() else hash(path.read_bytes())
                for path in self.root.rglob("*") if path.is_symlink() or path.is_file()}

    def add_desktop(self):
        units = self.root / "etc/systemd/system"
        units.mkdir(parents=True)
        (units / "display-manager.service").symlink_to("/lib/systemd/system/lightdm.service")
        (units / "default.target").symlink_to("/lib/systemd/system/graphical.target")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_into(tmp_path_factory.mktemp("installed"))


@pytest.fixture
def pi(tmp_path, installed, city):
    return Pi(tmp_path / "root", installed, city)


@pytest.mark.parametrize("prefix", ["usr", "opt/100% wall"])
def test_systemd_accepts_the_unit(tmp_path, installed, city, prefix):
    pi = Pi(tmp_path / "root", installed, city, prefix)
    pi.install()
    # What the unit leans on, of the system around it.
    pi.write("etc/systemd/system/sysinit.target", "[Unit]\n")
    (pi.root / "bin").mkdir()
    shutil.copy("/bin/true", pi.root / "bin/kill")
    assert call("systemd-analyze", "verify", "--man=no", f"--root={pi.root}", pi.root / UNIT, output="stderr") == ""
    assert os.readlink(pi.root / "etc/systemd/system/multi-user.target.wants/parisians.service") == "/" + UNIT


def test_the_unit_avoids_the_known_traps(pi):
    pi.install()
    unit = pi.unit()
    assert unit.items() >= {"User": "parisians", "Type": "notify", "Restart": "always", "StartLimitIntervalSec": "0",
                            "TTYPath": "/dev/tty1", "StandardInput": "tty", "StandardError": "journal",
                            "RuntimeDirectory": "parisians"}.items()
    # They would apply to a reload too, and let keys through to the console.
    assert not unit.keys() & {"TTYReset", "TTYVHangup", "TTYVTDisallocate"}
    assert int(unit["WatchdogSec"]) > 1
    assert "getty@tty1.service" in unit["Conflicts"].split()
    assert "SDL_VIDEODRIVER=kmsdrm" in unit["Environment"].split()
    assert set(unit["SupplementaryGroups"].split()) == {"video", "render", "input"}
    assert not unit.keys() & {"PrivateDevices", "ProtectClock", "ProtectKernelTunables", "MemoryDenyWriteExecute"}
    assert pi.read("boot/firmware/cmdline.txt") == \
           "console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait consoleblank=0 vt.global_cursor_default=0\n"


def test_the_units_command_shows_the_city_with_the_preset_and_the_card(pi, parisians):
    pi.install("--board", "zero2")
    pi.write(f"{CARD}/settings.json", '{"view.theme": "night", "view.size": "2048x1200", "view.fullscreen": false}')
    program, *words = [f"{pi.root}{word}" if word[0] == "/" else word for word in shlex.split(pi.unit()["ExecStart"])]
    assert Path(program).is_file()
    app = parisians.start(*words, PARISIANS_HOME=str(pi.root / "var/lib/parisians"), SDL_VIDEODRIVER="dummy",
                          RUNTIME_DIRECTORY=str(parisians.home))

    def awake():
        status = json.loads(parisians.start("ctl", "status").communicate(timeout=PATIENCE_S)[0] or "{}")
        return status if status.get("frames") else None

    wanted = {"city": json.loads(pi.read(f"{CITY}/city.json"))["name"], "theme": "night", "fault": None, "width": 1024}
    assert wait_until(awake, "a frame").items() >= wanted.items()
    app.send_signal(signal.SIGTERM)
    assert app.wait(PATIENCE_S) == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_the_city_belongs_to_a_user_who_cannot_log_in(pi):
    pi.install()
    entry = re.search(r"^parisians:.*", pi.read("etc/passwd"), re.MULTILINE)[0].split(":")
    assert entry[6].endswith("nologin")
    assert (pi.root / CITY / "city.json").stat().st_uid == int(entry[2]) != 0


@pytest.mark.parametrize("model, max_size", [
    ("Raspberry Pi 5 Model B Rev 1.0", "2560x1440"), ("Raspberry Pi 400 Rev 1.0", "1920x1080"),
    ("Raspberry Pi Compute Module 4 Rev 1.1", "1920x1080"), ("Raspberry Pi 3 Model B Plus Rev 1.3", "1280x720"),
    ("Raspberry Pi Zero 2 W Rev 1.0", "1024x600"), ("Some other board", "2560x1440")])
def test_the_preset_suits_the_board(pi, parisians, model, max_size):
    pi.write("proc/device-tree/model", model + "\0")
    pi.install()
    assert pi.preset().items() >= {"view.fps": 30, "view.max_size": max_size}.items()
    parisians.simulate(pi.city, "--config", pi.root / "etc/parisians/preset.json")


def test_only_remote_shows_the_code_at_boot(pi):
    pi.install("--remote")
    assert pi.preset()["pairing.at_start"] is True
    pi.install()
    assert not {"pairing.at_start", "remote"} & set(pi.preset())


def test_a_second_run_changes_nothing_and_keeps_the_owners_settings(pi):
    pi.install("--mode", "1024x600")
    pi.write(f"{CARD}/settings.json", '{"pace": 1}')
    before = pi.files()
    assert "write" not in pi.run("--mode", "1024x600")
    pi.install("--mode", "1024x600")
    assert pi.files() == before


def test_a_mode_replaces_the_last_one(pi):
    pi.write("boot/firmware/cmdline.txt", 'rootwait video=HDMI-A-2:800x600 note="two  words"')
    pi.install("--mode", "1024x600")
    pi.install("--mode", "1920x1080@50", "--hdmi", 2)
    assert pi.read("boot/firmware/cmdline.txt") == ('rootwait note="two  words" consoleblank=0 '
                                                    "vt.global_cursor_default=0 video=HDMI-A-2:1920x1080M@50 "
                                                    "vc4.force_hotplug=2")


@pytest.mark.parametrize("arguments", [(), ("--desktop",), ("--uninstall",)])
def test_a_dry_run_changes_nothing(pi, arguments):
    if arguments:
        pi.install()
    before = pi.files()
    assert re.search(r"would (write|remove) .*parisians\.service", pi.run("--dry-run", *arguments))
    assert pi.files() == before


def test_a_dry_run_from_the_checkout_says_that_it_would_build(tmp_path):
    said = call(ROOT / "scripts" / "install-kiosk", "--root", tmp_path, "--dry-run")
    assert "scripts/build" in said and "the built-in Paris" in said
    assert list(tmp_path.iterdir()) == []


def test_uninstalling_puts_back_all_but_the_owners_files(pi):
    pi.add_desktop()
    before = pi.files()
    pi.install("--mode", "1920x1080")
    pi.install()
    assert pi.files()["etc/systemd/system/default.target"].endswith("/multi-user.target")
    for _ in range(2):
        pi.run("--uninstall")
        kept = re.compile(rf"{CARD}/settings.json|{CITY}/.*|etc/(passwd|group|g?shadow|\.pwd\.lock)-?")
        assert {path: content for path, content in pi.files().items() if not kept.fullmatch(path)} == before
    assert (pi.root / CARD / "settings.json").is_file() and (pi.root / CITY / "city.json").is_file()


def test_desktop_autostart_takes_the_place_of_the_service_and_gives_it_back(pi):
    pi.add_desktop()
    pi.install()
    as_service = pi.files()
    pi.run("--desktop")
    assert call("desktop-file-validate", pi.root / AUTOSTART) == ""
    assert UNIT not in pi.files()
    assert pi.files()["etc/systemd/system/default.target"].endswith("/graphical.target")
    assert pi.preset()["city"] == "/" + CITY
    pi.run()
    assert pi.files() == as_service


def test_it_bakes_a_file_whatever_its_name(pi, osm, tmp_path):
    file = shutil.copy(osm, tmp_path / "a $(town); 'b'.osm")
    pi.run("--city", file, "--center", town.CENTER, "--radius", 150)
    assert json.loads(pi.read(f"{CITY}/city.json"))["half_size_m"] == [150, 150]


def test_a_city_that_fails_leaves_the_last_one(pi, own_city, tmp_path):
    pi.install()
    before = pi.files()
    (tmp_path / "wrong.osm").write_text("not a map")
    next(own_city.glob("ground-*")).write_text("damaged")
    for wrong in (tmp_path / "wrong.osm", own_city):
        assert "run this again" in pi.run("--city", wrong, status=1)
        assert pi.files() == before


def test_with_no_boot_partition_the_card_is_in_etc(pi):
    shutil.rmtree(pi.root / "boot")
    assert "consoleblank=0" in pi.install()
    assert pi.unit()["ExecStart"].endswith("--card /etc/parisians")
    assert (pi.root / "etc/parisians/settings.json").is_file()


@pytest.mark.parametrize("arguments", [("--mode", "1920x1080 init=/bin/sh"), ("--board", "pi9"), ("--city", "nowhere")])
def test_a_wrong_call_changes_nothing(pi, arguments):
    before = pi.files()
    assert arguments[0] in pi.run(*arguments, status=2)
    assert pi.files() == before


@pytest.mark.parametrize("prefix", ["home/someone/.local", 'opt/a"b', "opt/a\nUser=root"])
def test_it_refuses_a_program_that_the_service_could_not_run(tmp_path, installed, city, prefix):
    pi = Pi(tmp_path / "root", installed, city, prefix)
    assert "/usr/local" in pi.run(status=1)
    assert UNIT not in pi.files()
