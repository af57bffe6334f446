"""State hashes and picture checksums of fixed scenes, so that a change that should alter nothing can prove it.

After a change that is meant to alter them, look at the pictures, and write pins.json again:

    python3 tests/e2e/pins.py
"""

import hashlib
import json
import platform
import subprocess
import tempfile
from pathlib import Path

import releases
import town
from program import ALL_OUT, Program

FILE = Path(__file__).with_name("pins.json")
# The cities are a release's own, so that no change to the bake moves a pin.
RELEASE = "0.3.0"
# Version 0.3's crowd and its share of bicycles.
WANDERING = (*ALL_OUT, "--set", "traffic.bicycles=0.1")
CROWD = ("--walkers", 600, "--vehicles", 30, "--birds", 120, *WANDERING)
LIVES = {
    "wanderers": ("town", 300, "--walkers", 400, "--vehicles", 0, "--birds", 0, *WANDERING),
    "everything": ("town", 900, *CROWD),
    "night": ("town", 300, *CROWD, "--set", "hour=2"),
    "owner's files": ("town", 300, *releases.OWNERS_FILES),
    "packed": ("town", 60, "--walkers", 20000, "--vehicles", 100, *WANDERING),
    "drawn": ("drawn", 300, "--walkers", 50, *WANDERING),
    "morning": ("town", 3600, "--walkers", 1500, "--vehicles", 30, "--set", "hour=7.8"),
    "drawn, at lunch": ("drawn", 900, "--walkers", 200, "--set", "hour=12.5"),
}
PICTURES = {
    "street": ("town", *CROWD, "--zoom", 8, "--theme", "parchment"),
    "relief": ("town", *CROWD, "--zoom", 4, "--set", "hour=9"),
    "relief by night": ("town", *CROWD, "--zoom", 2, "--set", "hour=23"),
    "night": ("town", *CROWD, "--zoom", 4, "--theme", "night"),
    "classic": ("town", *CROWD, "--zoom", 2, "--theme", "classic"),
    "whole": ("town", *CROWD, "--zoom", 0.4),
    "owner's files": ("town", *releases.OWNERS_FILES, "--theme", "theme.json"),
    "drawn": ("drawn", "--walkers", 50, "--zoom", 3, *WANDERING),
    "after school": ("town", "--walkers", 3000, "--zoom", 6, "--set", "hour=16.6"),
}


def state_hash(program, scene):
    city, seconds, *arguments = LIVES[scene]
    return program.simulate(city, "--seed", 1, *arguments, seconds=seconds)["state_hash"]


def picture_checksum(program, scene):
    city, *arguments = PICTURES[scene]
    picture = program.snapshot(city, "--seed", 1, "--seconds", 30, "--size", "640x480", "--center", town.CENTER,
                               "--set", "timezone=Europe/Paris",
                               *arguments)
    return hashlib.sha256(picture.tobytes()).hexdigest()[:16]


def drawing_system():
    """Lettering and curves differ by a shade between versions of these libraries, and between processors."""
    versions = subprocess.run(["pkg-config", "--modversion", "cairo", "pango", "freetype2", "harfbuzz"],
                              capture_output=True, text=True, check=True).stdout.split()
    return "{}, cairo {}, Pango {}, FreeType {}, HarfBuzz {}".format(platform.machine(), *versions)


def main():
    with tempfile.TemporaryDirectory() as home:
        program = Program(Path(home))
        releases.unpack(RELEASE, program.home)
        pins = {"lives": {scene: state_hash(program, scene) for scene in LIVES}, "drawn_with": drawing_system(),
                "pictures": {scene: picture_checksum(program, scene) for scene in PICTURES}}
    FILE.write_text(json.dumps(pins, indent=2) + "\n")


if __name__ == "__main__":
    main()
