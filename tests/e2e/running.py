"""A running program, driven through `parisians ctl`."""

import json
import os
import signal

from PIL import Image

import town
from program import AT_NOON, PATIENCE_S, wait_until

SMALL = ("--size", "320x240", "--fps", 20, "--seed", 1, "--set", "view.fullscreen=false",
         "--set", "view.renderer=software")
IN_TOWN = ("--center", town.CENTER, "--camera", "still")


class Running:
    def __init__(self, program, *arguments, state="awake", **environment):
        self._program = program
        self.process = program.start("run", *SMALL, *AT_NOON, *arguments,
                                     **(environment or {"SDL_VIDEODRIVER": "dummy"}))
        os.set_blocking(self.process.stderr.fileno(), False)
        self._log = b""
        self.wait_for(state=state)

    def log(self):
        self._log += self.process.stderr.buffer.read() or b""
        return self._log.decode()

    def ctl(self, *words):
        return self._program.run("ctl", *words).stdout

    def status(self):
        assert self.process.poll() is None, self.log()
        out, _ = self._program.start("ctl", "status").communicate(timeout=PATIENCE_S)
        return json.loads(out or "{}")

    def wait_for(self, condition=lambda status: True, **wanted):
        def look():
            status = self.status()
            return status if status and wanted.items() <= status.items() and condition(status) else None

        return wait_until(look, f"a status with {wanted}")

    def fault(self):
        return self.wait_for(lambda status: status.get("fault"))["fault"]

    def get(self, key):
        return json.loads(self.ctl("get", key))

    def picture(self):
        self.ctl("screenshot", "shot.png")
        with Image.open(self._program.home / "shot.png") as picture:
            return picture.convert("RGB")

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(PATIENCE_S) == 0
        return self.log()
