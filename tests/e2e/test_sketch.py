import json
import re
import shutil

import pytest
from PIL import ImageChops

import program
from program import NOBODY, ROOT, Program, wait_until
from running import Running
from window import changed_box, same

SKETCH = (ROOT / "assets" / "sketch" / "paris.txt").read_text(encoding="utf-8")


def named(*words):
    return set(re.findall(rf'(?:^|  )(?:{"|".join(words)}) [^"\n]*"([^"]+)"', SKETCH, re.MULTILINE))


def missing(names, city, section):
    (file,) = city.glob(f"{section}-*.section")
    data = file.read_bytes()
    return {name for name in names if name.encode() + b"\0" not in data}


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    """The built-in Paris, and what its bake said."""
    baker = Program(tmp_path_factory.mktemp("sketch"))
    said = baker.run("bake", "--place", "sketch", "--out", "paris").stderr
    yield baker.home / "paris", said
    shutil.rmtree(baker.home / "paris")


@pytest.fixture
def own_sketch(tmp_path, monkeypatch):
    """A sketch to edit, beside a copy of the program, which looks for its assets there."""
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    (tmp_path / "build").mkdir()
    monkeypatch.setattr(program, "EXECUTABLE", shutil.copy(program.EXECUTABLE, tmp_path / "build"))
    return tmp_path / "assets" / "sketch" / "paris.txt"


def test_everything_in_the_sketch_finds_its_place(baked):
    assert "warning" not in baked[1]


@pytest.mark.parametrize("words, least, section", [
    (("street", "walk"), 200, "streets"),
    (("bridge",), 30, "streets"),
    (("landmark",), 25, "places"),
    (("station",), 6, "places"),
    (("metro",), 50, "places"),
], ids=["streets", "bridges", "landmarks", "stations", "metro"])
def test_what_the_sketch_names_is_in_the_city(baked, words, least, section):
    assert len(named(*words)) >= least
    assert missing(named(*words), baked[0], section) == set()


def test_the_pavements_are_joined(parisians, baked):
    figures = parisians.run("bench", "--city", baked[0], "--quick").stdout
    # The far bank of the loop holds 4% of them, so a lower mark would miss its bridges being cut.
    assert float(re.search(r"pavement_connected_percent\s+([\d.]+)", figures)[1]) >= 99


def test_a_mistake_names_the_file_the_line_and_the_cure(parisians, own_sketch):
    own_sketch.write_text(SKETCH + "street 500 8571,3413 8580,3420\n", encoding="utf-8")
    message = parisians.refuses("bake", "--place", "sketch", "--out", "paris")
    assert f"paris.txt, line {SKETCH.count(chr(10)) + 1}: " in message
    assert "Give a number from 2 to 80" in message
    assert not (parisians.home / "paris" / "city.json").exists()


def test_city_sketch_is_the_way_back_to_the_built_in_paris(parisians, baked, osm):
    parisians.run("bake", osm)
    (parisians.home / "maps" / "sketch").symlink_to(baked[0])
    assert parisians.simulate("sketch", seconds=0)["walkers"] > 50000


def test_the_first_start_says_how_to_get_the_surveyed_city_and_the_credit_does_not(parisians, baked):
    view = ("--city", baked[0], "--size", "640x480", "--camera", "still", "--seed", 1, *NOBODY,
            "--set", "effects.water=false")
    plain = parisians.snapshot(baked[0], *view[2:])
    first = Running(parisians, *view)
    wait_until(lambda: first.status().get("frames"), "a frame")
    assert changed_box(first.picture(), plain)[1] < 40
    first.stop()
    again = Running(parisians, *view)
    wait_until(lambda: again.status().get("frames"), "a frame")
    assert same(again.picture(), plain)
    assert "bake" not in json.loads((baked[0] / "city.json").read_text())["credit"]


def test_the_landmarks_stand_enlarged_over_the_whole_sketch(parisians, baked):
    def picture():
        return parisians.snapshot(baked[0], "--size", "1080x1080", "--center", "Tour Eiffel", "--zoom", 0.05, *NOBODY)

    with_tower = picture()
    (parisians.home / "models").mkdir()
    (parisians.home / "models" / "mine.txt").write_text("model Tour Eiffel\nat 0,0 0\n")
    left, top, right, bottom = ImageChops.difference(with_tower, picture()).getbbox()
    assert left < 540 < right and top < 540 - 90 and bottom > 540
