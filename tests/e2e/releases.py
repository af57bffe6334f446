"""What each release offered and stored, as kept in tests/releases/VERSION/. record_release.py writes those folders."""

import csv
import json
import re
import shutil
import subprocess

import town
from program import ROOT
from running import Running

FOLDER = ROOT / "tests" / "releases"
VERSIONS = sorted(folder.name for folder in FOLDER.glob("*/"))
# Between them these bring every stored file into play. Their paths are within an unpacked release.
OWNERS_FILES = ("--config", "settings.json", "--names", "names.json", "--journeys", "journeys.json",
                "--replay", "puppets.jsonl")


def unpack(version, folder):
    shutil.copytree(FOLDER / version, folder, dirs_exist_ok=True)
    subprocess.run(["tar", "--extract", "--no-same-owner", "--file", "cities.tar.xz"], cwd=folder, check=True)


def flags(program):
    """Each command's flags, each with whether it takes a value."""
    def of(command):
        rows = re.findall(r"^ +(-[-\w,]+)( \S)?", program.run(command, "--help").stdout, re.MULTILINE)
        return {flag: bool(value) for spellings, value in rows for flag in spellings.split(",")}

    commands = re.findall(r"^  ([a-z]+)  ", program.run("--help").stdout, re.MULTILINE)
    return {command: of(command) for command in commands}


def field_types(value, path=""):
    """The JSON type of every field, by its dotted path. A list counts as its first item."""
    if isinstance(value, dict):
        return {name: kind for key in value for name, kind in field_types(value[key], f"{path}.{key}").items()}
    if isinstance(value, list) and value:
        return field_types(value[0], f"{path}[]")
    kinds = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", type(None): "null"}
    return {path.lstrip("."): kinds[type(value)]}


def read_trace(file):
    with open(file, encoding="utf-8", newline="") as trace:
        return list(csv.DictReader(trace))


def outputs(program):
    """The fields of all that the program prints or writes for other programs, in an unpacked release."""
    found = {"simulate": program.simulate("town", *OWNERS_FILES, "--trace", "trace.csv", seconds=30)}
    found["trace"] = read_trace(program.home / "trace.csv")[0]
    ends = ["{},{}".format(*town.to_globe(x, 4)) for x in (-70, 70)]
    found["route"] = json.loads(program.run("route", "--city", "town", "--from", ends[0], "--to", ends[1]).stdout)
    found["bench"] = json.loads(program.run("bench", "--city", "town", "--json", "--quick").stdout)
    app = Running(program, "--city", "town", *OWNERS_FILES, "--listen", 0, "--stats", "stats.json")
    app.ctl("follow", "Léa")
    found["ctl status"] = app.wait_for(lambda status: status["frames"] > 20 and status["first_whole_frame_s"])
    app.stop()
    found["run --stats"] = json.loads((program.home / "stats.json").read_text(encoding="utf-8"))
    return {name: field_types(output) for name, output in found.items()}
