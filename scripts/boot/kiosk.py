"""The kiosk in a virtual machine, as an owner sees and works it."""

import json
import shlex
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from machine import PATIENCE_S, Failure, Machine, wait_for
from screendump import Screendump

CARD_SETTINGS = "/boot/firmware/parisians/settings.json"
PAN_S = 3
# A still map, so that only people move, and slow gestures, because the emulator draws about 2 frames a second.
SETTINGS = {"camera.mode": "still", "view.wander_px": 0, "walkers": 300, "seed": 1, "input.edge_tap": True,
            "clock": False, "input.hold_s": 5, "input.pan_s": PAN_S, "input.pan_speed": 100}
# A broken screen has 1 colour, the splash or a console under 1000, and the map tens of thousands.
LEAST_MAP_COLOURS = 5000


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


class Kiosk:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def ctl(self, words: str) -> str:
        return self.machine.shell(f"parisians ctl {words}")

    def status(self) -> dict[str, Any]:
        """Empty while the program does not answer."""
        failed, output = self.machine.try_shell("parisians ctl status")
        return {} if failed else dict(json.loads(output))

    def frames(self) -> int:
        return int(self.status().get("frames", 0))

    def pid(self) -> str:
        return self.machine.shell("systemctl show --value --property MainPID parisians")

    def edit_card(self, changes: dict[str, object]) -> None:
        self.machine.shell(f"echo {shlex.quote(json.dumps(SETTINGS | changes))} >{CARD_SETTINGS}")

    def code_on_screen(self, png: Path) -> str:
        """What a phone's camera would read; empty if there is no QR code."""
        self.machine.keep_screendump(png)
        return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", png],
                              capture_output=True, text=True).stdout.strip()

    def phone(self, url: str, token: str, *body: object) -> Any:
        return json.loads(self.machine.shell(shlex.join(["phone", url, token, *map(json.dumps, body)])))

    def await_screen(self, condition: Callable[[Screendump], object], what: str) -> Screendump:
        def look() -> Screendump | None:
            screen = self.machine.screendump()
            return screen if condition(screen) else None

        return wait_for(look, what)

    def await_living_map(self) -> Screendump:
        """The status only says when to look. A program that draws nothing counts its frames all the same."""
        wait_for(lambda: self.frames() > 10, "the first frames", PATIENCE_S)
        first = self.machine.screendump()
        require(first.colours() > LEAST_MAP_COLOURS, f"the screen shows no map: its colours number {first.colours()}")
        return self.await_screen(lambda screen: screen.pixels_changed(first) > 200, "people to move")

    def await_rest(self) -> Screendump:
        """Returns the screen once the map has stood still over several frames."""
        def look() -> Screendump | None:
            before, frames = self.machine.screendump(), self.frames()
            wait_for(lambda: self.frames() > frames + 5, "more frames")
            after = self.machine.screendump()
            return after if after.shift_px(before) == 0 else None

        return wait_for(look, "the map to rest")

    def require_pan(self, tap: Callable[[], object], rightward: bool) -> None:
        """A tap at an edge takes the camera that way, so the map slides the other."""
        before = self.await_rest()
        tap()
        self.await_screen(lambda screen: screen.shift_px(before) != 0, "the tap to move the map")
        time.sleep(PAN_S)
        shift = self.await_rest().shift_px(before)
        require(shift and (shift < 0) == rightward, f"after the tap the map slid {shift} pixels to the right")

    def tap_panel(self, across: float, down: float) -> None:
        self.machine.shell(f"modprobe uinput && devices tap {self.pid()} {across} {down}")
