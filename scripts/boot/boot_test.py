"""The checks of scripts/boot-test, in three boots: boot_test.py ARCHITECTURE SYSTEM_FOLDER RESULTS_FOLDER"""

import contextlib
import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from kiosk import CARD_SETTINGS, LEAST_MAP_COLOURS, SETTINGS, Kiosk, require
from machine import HEIGHT, PATIENCE_S, WIDTH, Disks, Failure, Machine, wait_for
from screendump import Box, Screendump

SLIDER = "flock.wiggle_angle"
GUEST = "Camille"
CONNECTOR = "/sys/class/drm/card*-Virtual-1/status"


def is_night(screen: Screendump) -> bool:
    return screen.brightness() < 0.35 and screen.colours() > LEAST_MAP_COLOURS


def is_console(screen: Screendump) -> bool:
    """Text from the top down. What QEMU shows for a screen that is off is a line of text in the middle."""
    return screen.colours() < 20 and any(screen.row_profile(Box(0, 0, screen.width, screen.height // 4)))


class BootTest:
    def __init__(self, architecture: str, system: Path, results: Path) -> None:
        self.architecture, self.results = architecture, results
        (system / CARD_SETTINGS.lstrip("/")).write_text(json.dumps(SETTINGS))
        self.disks = Disks(system)
        self.checks = 0
        self.saved_value = self.site = self.token = ""

    @contextlib.contextmanager
    def boot(self, name: str, *kernel_words: str, read_only: bool = False) -> Iterator[Kiosk]:
        with Machine(self.architecture, self.disks, self.results / f"{name}.log", *kernel_words,
                     read_only=read_only) as machine:
            machine.await_shell()
            try:
                yield Kiosk(machine)
            except Failure:
                machine.try_shell("parisians ctl status; journalctl --boot --lines 80")
                raise

    @contextlib.contextmanager
    def check(self, kiosk: Kiosk, name: str) -> Iterator[None]:
        """Keeps a screendump of how the check ended."""
        self.checks += 1
        began = time.monotonic()
        try:
            yield
        except Failure as failure:
            raise Failure(f"{name}: {failure}") from failure
        finally:
            kiosk.machine.keep_screendump(self.results / f"{self.checks:02}-{name.replace(' ', '-')}.png")
        print(f"ok     {name} ({time.monotonic() - began:.0f} s)", flush=True)

    def ordinary_boot(self) -> None:
        with self.boot("ordinary") as kiosk:
            self.check_picture(kiosk)
            self.check_pairing(kiosk)
            self.check_taps(kiosk)
            self.check_saving(kiosk)
            self.check_reload(kiosk)
            self.check_watchdog(kiosk)
            kiosk.ctl("theme night")
            # The power goes as soon as this is answered.
            kiosk.phone(f"{self.site}api/people", self.token, {"name": GUEST})

    def check_picture(self, kiosk: Kiosk) -> None:
        machine = kiosk.machine
        with self.check(kiosk, "the picture"):
            require(not is_night(kiosk.await_living_map()), "the map is dark")
            status = kiosk.status()
            require((status["renderer"], status["fault"]) == ("KMSDRM, opengles2", None), f"the status is {status}")
            require(machine.try_shell("dpkg --status libgl1")[0] != 0, "libgl1 is installed, unlike on Pi OS Lite")
            page_bytes = machine.shell("getconf PAGESIZE")
            require(self.architecture != "arm64" or page_bytes == "16384", f"pages are {page_bytes} bytes")

    def check_pairing(self, kiosk: Kiosk) -> None:
        with self.check(kiosk, "pairing"):
            png = self.results / "code.png"
            self.site, _, code = wait_for(lambda: kiosk.code_on_screen(png), "a code on the screen").partition("#")
            self.token = kiosk.phone(f"{self.site}api/pair", "none", {"code": code})["token"]
            wait_for(lambda: not kiosk.code_on_screen(self.results / "paired.png"), "the code to go")
            faults = [each for each in kiosk.phone(f"{self.site}api/health", self.token)["checks"] if not each["ok"]]
            require(all(each["subject"] == "speed" for each in faults), f"the page reports {faults}")

    def check_taps(self, kiosk: Kiosk) -> None:
        with self.check(kiosk, "taps from a tablet"):
            kiosk.require_pan(lambda: kiosk.machine.tap_tablet(0.98 * WIDTH, HEIGHT / 2), rightward=True)
            kiosk.require_pan(lambda: kiosk.machine.tap_tablet(0.02 * WIDTH, HEIGHT / 2), rightward=False)
        with self.check(kiosk, "taps from a single-touch panel"):
            kiosk.require_pan(lambda: kiosk.tap_panel(0.98, 0.5), rightward=True)
            kiosk.require_pan(lambda: kiosk.tap_panel(0.02, 0.5), rightward=False)

    def check_saving(self, kiosk: Kiosk) -> None:
        machine = kiosk.machine
        with self.check(kiosk, "a saved setting"):
            before, usual_value = kiosk.await_rest(), kiosk.ctl(f"get {SLIDER}")
            machine.press_key("u")
            panel = wait_for(lambda: machine.screendump().tall_panel(before), "the tuning panel")
            machine.tap_tablet(*panel.point(0.8, 0.1))
            wait_for(lambda: kiosk.ctl(f"get {SLIDER}") != usual_value, "the first slider to move")
            self.saved_value = kiosk.ctl(f"get {SLIDER}")
            machine.tap_tablet(*panel.point(0.62, 0.925))
            wait_for(lambda: machine.try_shell(f"grep {SLIDER} /var/lib/parisians/choices.json")[0] == 0, "the file")
            journal = machine.shell("journalctl --unit parisians")
            require("ead-only" not in journal and not kiosk.status()["fault"], f"saving failed: {journal}")
        machine.press_key("esc")
        kiosk.await_screen(lambda screen: not screen.tall_panel(before), "Esc to close the panel")

    def check_reload(self, kiosk: Kiosk) -> None:
        machine = kiosk.machine
        with self.check(kiosk, "reload"):
            pid, before = kiosk.pid(), machine.screendump()
            kiosk.edit_card({"view.theme": "classic"})
            machine.shell("systemctl reload parisians")
            kiosk.await_screen(lambda screen: screen.pixels_changed(before) > WIDTH * HEIGHT / 2, "the new theme")
            kiosk.await_rest()
            require((kiosk.pid(), kiosk.ctl(f"get {SLIDER}")) == (pid, self.saved_value), "it lost what it had")
            require(machine.shell("devices keyboard") == "muted", "keys now reach the console behind the picture")
        kiosk.edit_card({})
        machine.shell("sync")

    def check_watchdog(self, kiosk: Kiosk) -> None:
        with self.check(kiosk, "the watchdog"):
            pid = kiosk.pid()
            kiosk.machine.shell(f"kill -STOP {pid}")
            wait_for(lambda: kiosk.pid() not in (pid, "0"), "a new process")
            kiosk.await_living_map()

    def boot_after_power_cut(self) -> None:
        with self.boot("after-power-cut") as kiosk:
            with self.check(kiosk, "a power cut"):
                upright = kiosk.await_living_map()
                require(is_night(upright), "the theme that was chosen is forgotten")
                require(kiosk.ctl(f"get {SLIDER}") == self.saved_value, "the saved setting is forgotten")
                people = kiosk.phone(f"{self.site}api/people", self.token)
                require([person["name"] for person in people] == [GUEST], "the person whom a phone added is forgotten")
                require(not kiosk.code_on_screen(self.results / "paired.png"), "a code shows with a phone paired")
                require(not kiosk.status()["fault"], "it reports a fault")
            with self.check(kiosk, "rotation"):
                kiosk.edit_card({"view.rotate": 90})
                kiosk.await_screen(lambda screen: screen.is_turned_clockwise(upright), "the picture to turn")
                kiosk.require_pan(lambda: kiosk.tap_panel(0.98, 0.5), rightward=True)
            kiosk.edit_card({})
            self.check_renderer_fallback(kiosk)
            self.check_removal(kiosk)

    def check_renderer_fallback(self, kiosk: Kiosk) -> None:
        with self.check(kiosk, "a renderer that draws nothing"):
            folder, pid = "/run/systemd/system/parisians.service.d", kiosk.pid()
            kiosk.machine.shell(f"mkdir {folder} && printf '[Service]\\nEnvironment=SDL_RENDER_DRIVER=opengl\\n' "
                                f">{folder}/opengl.conf && systemctl daemon-reload && kill -SEGV {pid}")
            wait_for(lambda: kiosk.pid() not in (pid, "0"), "a new process")
            kiosk.await_living_map()
            require("The opengl renderer" in (kiosk.status()["fault"] or ""), "the status does not tell of it")

    def check_removal(self, kiosk: Kiosk) -> None:
        machine = kiosk.machine
        with self.check(kiosk, "removal"):
            machine.shell("PATH=$PATH:/usr/sbin dpkg --remove parisians")
            kiosk.await_screen(is_console, "the console")
            wait_for(lambda: machine.try_shell("systemctl is-active getty@tty1")[0] == 0, "a login prompt")
            # The kiosk has crashed once in this boot, which must not have left the keyboard dead.
            require(machine.shell("devices keyboard") == "live", "keys do not reach the console")
            kernel_line = machine.shell("cat /boot/firmware/cmdline.txt")
            require("consoleblank" not in kernel_line, "cmdline.txt is not as it was")
            require(machine.try_shell("systemctl cat parisians")[0] != 0, "the unit is left behind")

    def read_only_boot(self) -> None:
        with self.boot("read-only", "ro", "systemd.mask=systemd-remount-fs.service", "video=Virtual-1:d",
                       read_only=True) as kiosk:
            with self.check(kiosk, "a screen plugged in late"):
                wait_for(lambda: kiosk.machine.try_shell(f"grep disconnected {CONNECTOR}")[0] == 0, "the driver",
                         PATIENCE_S)
                wait_for(lambda: kiosk.status().get("state") == "waiting for a display", "it to wait", PATIENCE_S)
                kiosk.machine.shell(f"echo detect | tee {CONNECTOR}")
                require(not is_night(kiosk.await_living_map()), "the map is dark")
            with self.check(kiosk, "a read-only root"):
                require("only until the next start" in kiosk.ctl("theme night"), "it does not say that it cannot save")
                kiosk.await_screen(is_night, "the new theme")


def main() -> None:
    test = BootTest(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
    try:
        test.read_only_boot()
        test.ordinary_boot()
        test.boot_after_power_cut()
    except (Failure, TimeoutError) as failure:
        sys.exit(f"FAILED {failure}. Screendumps and logs are in {test.results}")
    print(f"All {test.checks} checks hold. Screendumps and logs are in {test.results}")


if __name__ == "__main__":
    main()
