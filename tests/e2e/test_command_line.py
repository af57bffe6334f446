import json
import subprocess

import pytest
from PIL import Image

from program import ROOT


def test_help_lists_the_commands(parisians):
    text = parisians.run("--help").stdout
    for command in ("run", "snapshot", "simulate", "bake", "bench"):
        assert f"\n  {command} " in text


@pytest.mark.parametrize("command, flags", [
    ("run", "--city --config --set --seed --threads --pace --walkers --size --center --zoom --theme --camera "
            "--fullscreen --fps --show-fps --quit-after --stats"),
    ("snapshot", "--city --size --zoom --out --seconds"),
    ("simulate", "--city --seconds --trace --every --realtime"),
    ("bake", "--out --center --radius"),
    ("bench", "--city --json"),
])
def test_each_command_explains_its_flags(parisians, command, flags):
    text = parisians.run(command, "--help").stdout
    assert set(flags.split()) <= set(text.split())
    assert "Example: parisians" in text


@pytest.mark.parametrize("words, hint", [
    ("snapshoot", '"snapshot"'),
    ("simulate", "--seconds"),
    ("simulate --seconds nan", "nan"),
    ("simulate --seconds -1", "-1"),
    ("simulate --seconds 1 --sideways", "--sideways"),
    ("simulate --seconds 1 --walkers many", "--walkers"),
    ("simulate --seconds 1 --set walk.raduis=9", '"walk.radius"'),
    ("simulate --seconds 1 --set walk.radius=1000", "from 2 to 100"),
    ("simulate --seconds 1 --set pace", "KEY=VALUE"),
    ("snapshot", "--out"),
    ("snapshot --out a.png --size 10x10", "WIDTHxHEIGHT"),
    ("snapshot --out a.png --center 91,0", "LAT,LON"),
    ("run --camera shaky", "still or drift"),
])
def test_a_wrong_call_exits_with_2_and_a_hint(parisians, city, words, hint):
    assert hint in parisians.refuses(*words.split(), "--city", city, status=2)


@pytest.mark.parametrize("flag, value", [("--radius", "5"), ("--radius", "1e9"), ("--center", "Paris")])
def test_a_wrong_bake_call_exits_with_2(parisians, osm, flag, value):
    assert flag in parisians.refuses("bake", osm, flag, value, status=2)


def test_flags_override_set_which_overrides_the_file(parisians, city):
    def walkers(*arguments):
        return parisians.simulate(city, *arguments)["walkers"]

    assert walkers() not in (1, 2, 3, 4)
    (parisians.home / "settings.json").write_text('{\n  // A quiet town.\n  "walkers": 1,\n}')
    (parisians.home / "other.json").write_text('{"walkers": 2}')
    assert walkers() == 1
    assert walkers("--config", "other.json") == 2
    assert walkers("--set", "walkers=3", "--config", "other.json") == 3
    assert walkers("--walkers", 4, "--set", "walkers=3") == 4


def test_a_wrong_settings_file_is_a_failure_that_names_the_place(parisians, city):
    (parisians.home / "settings.json").write_text('{\n  "pace": 2,\n  "walkerz": 5\n}')
    message = parisians.refuses("simulate", "--city", city, "--seconds", 1)
    assert "settings.json, line 3" in message
    assert '"walkers"' in message
    assert "absent.json" in parisians.refuses("simulate", "--city", city, "--seconds", 1, "--config", "absent.json")


def test_bench_prints_its_figures(parisians, city):
    figures = json.loads(parisians.run("bench", "--city", city, "--json").stdout)
    assert figures["look_ns"] > 0
    assert figures["reference_look_ns"] > 0
    assert figures["pavement_connected_percent"] >= 95


def test_the_bench_table_has_ratios_first_and_says_what_each_missing_row_needs(parisians, city, osm):
    table = parisians.run("bench", "--city", city, "--map", osm).stdout
    rows = dict(line.split(maxsplit=1) for line in table.splitlines())
    assert list(rows)[:2] == ["Figure", "look_speedup"]
    assert float(rows["bake_s"].split()[0]) > 0 and float(rows["city_mb"].split()[0]) > 0
    assert "needs --long" in rows["everyone_times_real"] and "needs --build" in rows["build_s"]


@pytest.mark.parametrize("command", [["run"], []])
def test_with_no_display_run_points_to_snapshot(parisians, city, command):
    message = parisians.refuses(*command, "--city", city, "--quit-after", 0)
    assert "there is no display" in message
    assert "snapshot" in message


def run_script(parisians, *arguments):
    return subprocess.run([ROOT / "scripts" / "run", *arguments], cwd=parisians.home, env=parisians.environment,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_with_no_display_the_script_writes_a_picture(parisians, city):
    result = run_script(parisians, "--fullscreen", "--fps", "30", "--city", city, "--quit-after=0", "--size", "320x200")
    assert result.returncode == 0, result.stderr
    assert "parisians.png" in result.stderr
    with Image.open(parisians.home / "parisians.png") as picture:
        assert picture.size == (320, 200)


def test_the_script_passes_on_other_failures(parisians, city):
    result = run_script(parisians, "--city", city, "--zoom", "huge")
    assert result.returncode == 2
    assert "--zoom" in result.stderr
    assert not (parisians.home / "parisians.png").exists()
