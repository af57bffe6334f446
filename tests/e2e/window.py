"""The program in a real window, on an X server of the tests' own."""

import contextlib
import json
import os
import select
import subprocess

from PIL import ImageChops, ImageGrab

from program import AT_NOON, PATIENCE_S, wait_until

# The credit creeps along the foot of the picture, so comparisons leave that out.
FOOT_PX = 40


@contextlib.contextmanager
def x_server(*name, size="1024x768"):
    """Yields the name of a new display. Unless it is named, Xvfb picks a free number; it writes it when it is ready."""
    reader, writer = os.pipe()
    command = ["Xvfb", *name, "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writer)
            with open(reader) as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            server.terminate()


def changed_box(a, b):
    """The box about all that differs, or None."""
    return ImageChops.difference(a, b).crop((0, 0, a.width, a.height - FOOT_PX)).getbbox()


def same(a, b):
    return a.size == b.size and changed_box(a, b) is None


class Window:
    def __init__(self, program, display, *arguments, **environment):
        self._display = display
        self._home = program.home
        self.process = program.start("run", "--stats", "stats.json", *AT_NOON, *arguments, DISPLAY=display,
                                     **environment)
        self._id = wait_until(self._find, "the window")
        self.xdotool("windowfocus", "--sync", self._id)
        self.wait_for(lambda picture: picture.getbbox(), "the first frame")

    def xdotool(self, *arguments, check=True):
        assert self.process.poll() is None, self.process.stderr.read()
        return subprocess.run(["xdotool", *map(str, arguments)], env=os.environ | {"DISPLAY": self._display},
                              capture_output=True, text=True, check=check, timeout=PATIENCE_S).stdout.strip()

    def _find(self):
        return self.xdotool("search", "--onlyvisible", "--name", "^Parisians$", check=False)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self._id, x, y)

    def click(self, x, y, button=1):
        self.point(x, y)
        self.xdotool("click", button)

    def resize(self, width, height):
        self.xdotool("windowsize", self._id, width, height)

    def picture(self):
        shape = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self._id).split())
        x, y, width, height = (int(shape[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._display).convert("RGB")

    def wait_for(self, condition, what):
        """Returns the first picture that meets the condition."""
        def look():
            picture = self.picture()
            return picture if condition(picture) else None

        try:
            return wait_until(look, what)
        except AssertionError:
            self.picture().save(self._home / "last.png")
            raise

    def wait_for_picture(self, expected):
        return self.wait_for(lambda picture: same(picture, expected), f"another picture than {self._home}/last.png")

    def wait_for_change(self, before):
        return self.wait_for(lambda picture: not same(picture, before), "the picture to change")

    def next_message(self):
        assert select.select([self.process.stderr], [], [], PATIENCE_S)[0], "gave up waiting for a message"
        return self.process.stderr.readline()

    def quit(self):
        """Presses Esc, and returns the figures of --stats."""
        self.key("Escape")
        return self.figures()

    def figures(self):
        assert self.process.wait(PATIENCE_S) == 0, self.process.stderr.read()
        return json.loads((self._home / "stats.json").read_text(encoding="utf-8"))
