"""Has a released program write its own files, and notes all that it offers, for test_releases.py.

    PARISIANS=RELEASED_EXECUTABLE python3 tests/e2e/record_release.py
"""

import json
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import releases
import town
from program import EXECUTABLE, NOBODY, Program, wait_until
from running import IN_TOWN, Running
from window import Window, changed_box, x_server

KEPT = ("cities.tar.xz", "settings.json", "theme.json", "names.json", "journeys.json", "puppets.jsonl", "surface.json")


def pavement(x):
    return [round(degrees, 6) for degrees in town.to_globe(x, 4.5)]


def write_cities(program):
    """A city from a map, its export as images, and a city from those. Between them they have every section."""
    (program.home / "town.osm").write_text(town.osm_xml(), encoding="utf-8")
    for radius_m, out in ((town.RADIUS_M, "town"), (50, "corner")):
        program.run("bake", "town.osm", "--center", town.CENTER, "--radius", radius_m, "--out", out)
    program.run("bake", "--city", "corner", "--export-images", "images")
    program.run("bake", "images", "--out", "drawn")
    subprocess.run(["tar", "--create", "--xz", "--owner=0", "--group=0", "--sort=name", "--file", "cities.tar.xz",
                    "town", "images", "drawn"], cwd=program.home, check=True)


def write_settings(program):
    """The tuning panel saves a slider into a file that an owner began."""
    file = program.home / "settings.json"
    file.write_text('{\n  // For the hall\n  "version": 1,\n  "walkers": 40,\n  "view": {"zoom": 2},\n}\n')
    with x_server() as display:
        window = Window(program, display, "--city", "town", "--config", file, "--size", "640x480", *IN_TOWN, *NOBODY)
        wait_until(lambda: json.loads(program.run("ctl", "status").stdout).get("frames", 0) > 120, "the map")
        before = window.picture()
        window.key("u")
        left, top, right, bottom = changed_box(before, window.wait_for_change(before))
        window.click(right - (right - left) // 5, top + (bottom - top) // 8)
        window.click(left + (right - left) * 5 // 8, 480 - top - (bottom - top) // 10)
        wait_until(lambda: "wiggle_angle" in file.read_text(), "the settings to be saved")
        program.stop_all()


def write_people(program):
    home = "{},{}".format(*pavement(-30))
    program.run("names", "add", "names.json", "Léa", "--featured", "--colour", "blue", "--home", home)
    for name in ("Hugo", "Zoë"):
        program.run("names", "add", "names.json", name)
    stages = {
        "tickets": {"kind": "queue", "at": pavement(10), "count": 4, "release": {"every": 5, "count": 2}},
        "guide": {"kind": "waiting_set", "at": pavement(30), "count": 4, "release": {"every": 20, "for": 8}},
        "corner": {"kind": "waypoint", "at": pavement(50), "distance": 4},
        "out": {"kind": "exit", "at": "Rue du Four", "size": 3}}
    transitions = {"tickets": {"round_robin": {"guide": 2, "corner": 1}},
                   "guide": {"least_targeted": ["corner", "out"]}, "corner": "out"}
    journey = {"stages": list(stages), "transitions": transitions, "walkers": 6, "people": ["Mamie"], "away": 10}
    write_json(program.home / "journeys.json", {"version": 1, "stages": stages, "journeys": {"visit": journey}})


def write_recording(program):
    app = Running(program, "--city", "town", *NOBODY, "--listen", 0, "--record-puppets", "puppets.jsonl")
    port = int(app.wait_for(lambda status: status.get("listening"))["listening"].rpartition(":")[2])
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        for count, east in enumerate((0, 2, 4), 1):
            puppets = [{"id": "guest", "name": "Inès", "x": east, "y": 5}, {"id": 7, "kind": "bus", "x": 80, "y": east}]
            link.sendto(json.dumps(puppets).encode(), ("127.0.0.1", port))
            app.wait_for(packets_taken=count)
    app.stop()


def settings_values(program):
    """For each key, its default and the ends of its range, or all its words."""
    examples = {"true or false": ["true", "false"], "hours": ["23:00-07:00,12:00-13:30", "never"],
                "WIDTHxHEIGHT": ["800x480"], "LAT,LON in degrees, ": [town.CENTER, "home", "random"],
                "LAT,LON": [town.CENTER], "PORT": ["9101", "0.0.0.0:9101", "[::1]:9101"],
                "addresses": ["192.168.1.7,10.0.0.0/8"], "pairs": ["Vespa=bicycle,*=walker"], "text": []}

    def values(default, form):
        if re.match("a (whole )?number", form):
            return [default, *re.findall(r"-?[\d.]+", form)]
        known = next((texts for start, texts in examples.items() if form.startswith(start)), None)
        return [default, *(form.split(" or ") if known is None else known)]

    rows = re.findall(r"^\| `(\S+)` \| `?(.*?)`? \| (.*?) \|", program.run("settings").stdout, re.MULTILINE)
    return {key: list(dict.fromkeys(values(default, form))) for key, default, form in rows}


def write_json(file, value):
    file.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def main():
    with tempfile.TemporaryDirectory() as home:
        program = Program(Path(home))
        try:
            for write in (write_cities, write_settings, write_people, write_recording):
                write(program)
            # The program writes no themes. Owners start from the one that has every key.
            shutil.copy(EXECUTABLE.parents[1] / "assets" / "themes" / "parchment.json", program.home / "theme.json")
            write_json(program.home / "surface.json", {
                "flags": releases.flags(program), "settings": settings_values(program),
                "outputs": releases.outputs(program)})
            folder = releases.FOLDER / program.run("--version").stdout.split()[-1]
        finally:
            program.stop_all()
        folder.mkdir(parents=True)
        for name in KEPT:
            shutil.copy(program.home / name, folder)


if __name__ == "__main__":
    main()
