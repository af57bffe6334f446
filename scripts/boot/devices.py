#!/usr/bin/env python3
"""Runs inside the virtual machine, to do what QEMU cannot do from outside.

    devices tap PID X Y     plugs in a single-touch panel, and taps it once PID reads it. X and Y run from 0 to 1
    devices keyboard        prints whether keys reach the first console: "live" or "muted"
"""

import contextlib
import fcntl
import os
import struct
import sys
import time
from pathlib import Path

# From linux/uinput.h, linux/input-event-codes.h and linux/kd.h.
UI_DEV_CREATE, UI_DEV_SETUP, UI_ABS_SETUP = 0x5501, 0x405C5503, 0x401C5504
UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_ABSBIT = 0x40045564, 0x40045565, 0x40045567
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
BTN_TOUCH, ABS_X, ABS_Y, ABS_PRESSURE = 0x14A, 0, 1, 0x18
KDGKBMODE, K_OFF = 0x4B44, 4

NAME = "Single-touch panel"
# An ADS7846 reads 12 bits.
GREATEST_READING = 4095


def is_read_by(pid: str) -> bool:
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(OSError):
            if Path("/sys/class/input", descriptor.readlink().name, "device/name").read_text().strip() == NAME:
                return True
    return False


def tap(pid: str, across: float, down: float) -> None:
    panel = os.open("/dev/uinput", os.O_WRONLY)
    for request, code in ((UI_SET_EVBIT, EV_KEY), (UI_SET_EVBIT, EV_ABS), (UI_SET_KEYBIT, BTN_TOUCH)):
        fcntl.ioctl(panel, request, code)
    for axis in (ABS_X, ABS_Y, ABS_PRESSURE):
        fcntl.ioctl(panel, UI_SET_ABSBIT, axis)
        fcntl.ioctl(panel, UI_ABS_SETUP, struct.pack("H6i", axis, 0, 0, GREATEST_READING, 0, 0, 0))
    fcntl.ioctl(panel, UI_DEV_SETUP, struct.pack("4H80sI", 0, 0, 0, 0, NAME.encode(), 0))
    fcntl.ioctl(panel, UI_DEV_CREATE)
    deadline = time.monotonic() + 60
    while not is_read_by(pid):
        if time.monotonic() > deadline:
            sys.exit("The kiosk did not open the panel.")
        time.sleep(0.5)

    def report(*events: tuple[int, int, int]) -> None:
        os.write(panel, b"".join(struct.pack("llHHi", 0, 0, *event) for event in (*events, (EV_SYN, 0, 0))))

    time.sleep(2)
    report((EV_KEY, BTN_TOUCH, 1), (EV_ABS, ABS_X, round(across * GREATEST_READING)),
           (EV_ABS, ABS_Y, round(down * GREATEST_READING)), (EV_ABS, ABS_PRESSURE, 200))
    time.sleep(0.02)
    report((EV_KEY, BTN_TOUCH, 0), (EV_ABS, ABS_PRESSURE, 0))
    # Unplugging the panel would discard what a slow frame has not read yet.
    time.sleep(8)


def keyboard() -> str:
    console = os.open("/dev/tty1", os.O_RDONLY | os.O_NOCTTY)
    return "muted" if struct.unpack("i", fcntl.ioctl(console, KDGKBMODE, bytes(4)))[0] == K_OFF else "live"


if __name__ == "__main__":
    if sys.argv[1] == "tap":
        tap(sys.argv[2], float(sys.argv[3]), float(sys.argv[4]))
    else:
        print(keyboard())
