"""A virtual machine with no network, worked through QEMU's monitor and a root shell on its serial port."""

import json
import re
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from screendump import Screendump

Found = TypeVar("Found")

WIDTH, HEIGHT = 1024, 600
# Only a failure ever waits this long. With no KVM a boot takes minutes.
PATIENCE_S = 900
EMULATORS = {
    "amd64": ("qemu-system-x86_64 -machine q35 -cpu Westmere", "ttyS0"),
    # The processor of a Pi 5.
    "arm64": ("qemu-system-aarch64 -machine virt -cpu cortex-a76", "ttyAMA0"),
}


class Failure(Exception):
    pass


def wait_for(look: Callable[[], Found | None], what: str, patience_s: float = 240) -> Found:
    deadline = time.monotonic() + patience_s
    while not (found := look()):
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting for {what}")
        time.sleep(2)
    return found


class Disks:
    """A root partition and a vfat boot partition, as on a Pi's card, made from a folder with no loop mounts."""

    def __init__(self, system: Path) -> None:
        self.root, self.boot = system.with_name("root.img"), system.with_name("boot.img")
        self.kernel, self.initrd = (max(system.glob(f"boot/{name}-*")) for name in ("vmlinuz", "initrd.img"))
        firmware = system / "boot/firmware"
        self.kernel_words = (firmware / "cmdline.txt").read_text().split()
        commands: list[list[object]] = [["mkfs.vfat", "-C", self.boot, 65536],
                                        ["mcopy", "-s", "-i", self.boot, *firmware.iterdir(), "::"],
                                        ["mkfs.ext4", "-q", "-d", system, self.root, "3G"]]
        for command in commands:
            subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


class Machine:
    """Leaving the `with` block cuts the power."""

    def __init__(self, architecture: str, disks: Disks, log: Path, *kernel_words: str, read_only: bool = False) -> None:
        emulator, serial_port = EMULATORS[architecture]
        self._folder = disks.root.parent
        self._log = log.open("w", buffering=1)
        self._commands = 0
        command = [*emulator.split(), *"-accel tcg,thread=multi -smp 2 -m 2048 -nodefaults -nic none".split(),
                   "-display", "none", "-kernel", str(disks.kernel), "-initrd", str(disks.initrd), "-append",
                   " ".join([*disks.kernel_words, f"systemd.debug_shell={serial_port}", *kernel_words])]
        for disk in (disks.root, disks.boot):
            command += ["-drive", f"file={disk.name},format=raw,if=virtio,readonly={'on' if read_only else 'off'}"]
        for device in (f"virtio-gpu-pci,xres={WIDTH},yres={HEIGHT}", "virtio-keyboard-pci", "qemu-xhci", "usb-tablet"):
            command += ["-device", device]
        self._serial, their_serial = socket.socketpair()
        monitor, their_monitor = socket.socketpair()
        with their_serial, their_monitor:
            command += ["-chardev", f"socket,id=serial,fd={their_serial.fileno()}", "-serial", "chardev:serial",
                        "-chardev", f"socket,id=qmp,fd={their_monitor.fileno()}", "-mon", "qmp,mode=control"]
            self._qemu = subprocess.Popen(command, cwd=self._folder, stdin=subprocess.DEVNULL,
                                          pass_fds=(their_serial.fileno(), their_monitor.fileno()))
        self._monitor = monitor.makefile("rw")
        self._serial.settimeout(PATIENCE_S)

    def __enter__(self) -> "Machine":
        return self

    def __exit__(self, *_: object) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._log.close()

    def await_shell(self) -> None:
        self._ask("qmp_capabilities")
        self._read_until(r"# $")
        # A plain shell, which does not echo or edit its lines.
        self._serial.sendall(b"stty -echo; PS1= SYSTEMD_PAGER= SYSTEMD_COLORS=0 TERM=dumb exec dash\n")
        time.sleep(2)
        self.shell("true")

    def _ask(self, command: str, **arguments: Any) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True)
        for line in self._monitor:
            reply = json.loads(line)
            if "error" in reply:
                raise Failure(f"QEMU refused {command}: {reply['error']['desc']}")
            if "return" in reply:
                return
        raise Failure("QEMU has ended")

    def _read_until(self, pattern: str) -> re.Match[str]:
        received = b""
        while not (match := re.search(pattern, received.decode(errors="replace").replace("\r", ""), re.DOTALL)):
            more = self._serial.recv(65536)
            if not more:
                raise Failure("QEMU has ended")
            received += more
        self._log.write(match.string)
        return match

    def try_shell(self, command: str) -> tuple[int, str]:
        """Returns the exit status and all the output."""
        self._commands += 1
        self._log.write(f"$ {command}\n")
        self._serial.sendall(f"({command}) </dev/null 2>&1; echo \"<end {self._commands}: $?>\"\n".encode())
        match = self._read_until(rf"\A(.*)<end {self._commands}: (\d+)>\n")
        return int(match[2]), match[1].strip()

    def shell(self, command: str) -> str:
        status, output = self.try_shell(command)
        if status != 0:
            raise Failure(f"`{command}` failed: {output}")
        return output

    def screendump(self) -> Screendump:
        self._ask("screendump", filename="screen.ppm")
        return Screendump(self._folder / "screen.ppm")

    def keep_screendump(self, png: Path) -> None:
        self._ask("screendump", filename=str(png), format="png")

    def press_key(self, key: str) -> None:
        self._ask("send-key", keys=[{"type": "qcode", "data": key}])

    def tap_tablet(self, x_px: float, y_px: float) -> None:
        """The position and the press come in one report, as from a touch panel that poses as a mouse."""
        def button(down: bool) -> dict[str, object]:
            return {"type": "btn", "data": {"button": "left", "down": down}}

        position = [{"type": "abs", "data": {"axis": axis, "value": round(share * 0x7FFF)}}
                    for axis, share in (("x", x_px / WIDTH), ("y", y_px / HEIGHT))]
        self._ask("input-send-event", events=[*position, button(True)])
        time.sleep(0.02)
        self._ask("input-send-event", events=[button(False)])
