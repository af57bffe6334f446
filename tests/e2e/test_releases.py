"""All that a release offered still works, and all that it stored still opens."""

import json
import math
import re

import pytest

import releases
import town
from program import NOBODY, mean_difference
from puppetry import east_and_north
from releases import OWNERS_FILES
from running import Running


@pytest.fixture(params=releases.VERSIONS)
def surface(request, parisians):
    """Also puts the release's files in the program's folder."""
    releases.unpack(request.param, parisians.home)
    return json.loads((parisians.home / "surface.json").read_text(encoding="utf-8"))


def lost(then, now):
    """What two tables of tables no longer agree on. A field that was null may be anything."""
    return [(group, name) for group in then for name, value in then[group].items()
            if name not in now.get(group, {}) or value not in ("null", now[group][name])]


def test_the_first_release_is_on_record():
    assert "0.3.0" in releases.VERSIONS


def test_every_command_keeps_its_flags(parisians, surface):
    assert lost(surface["flags"], releases.flags(parisians)) == []


def test_every_output_keeps_its_fields_and_their_types(parisians, surface):
    assert lost(surface["outputs"], releases.outputs(parisians)) == []


def test_every_setting_takes_all_that_it_took(parisians, surface):
    point = "{},{}".format(*town.to_globe(0, 4))
    for key, values in surface["settings"].items():
        for value in values:
            parisians.run("route", "--set", f"{key}={value}", "--city", "town", "--from", point, "--to", point)


@pytest.mark.parametrize("name", ["town", "drawn"])
def test_a_city_opens_with_every_section(parisians, surface, name):
    app = Running(parisians, "--city", name)
    status = app.wait_for(lambda status: status["frames"] > 2 and status["walkers_in_view"] > 0)
    assert status["fault"] is None
    remarks = app.stop().splitlines()
    assert len(remarks) == (name == "town")
    assert all("Bake it again to add boats, trams and trains" in remark for remark in remarks)


def test_the_town_has_traffic_and_errands(parisians, surface):
    stats = parisians.simulate("town", "--walkers", 300, "--vehicles", 10, "--seed", 1, seconds=900)
    assert stats["vehicle_updates"] > 0 and stats["errands_completed"] > 0


def test_exported_images_bake_to_the_same_map(parisians, surface):
    parisians.run("bake", "images", "--out", "again")
    view = (*NOBODY, "--size", "320x240", "--center", town.CENTER, "--zoom", 2)
    assert mean_difference(parisians.snapshot("again", *view), parisians.snapshot("drawn", *view)) < 0.5


def test_the_settings_names_and_journeys_are_in_force(parisians, surface):
    saved = re.search(r'"flock.wiggle_angle": (\d+)', (parisians.home / "settings.json").read_text())[1]
    app = Running(parisians, "--city", "town", *OWNERS_FILES)
    assert [app.get(key) for key in ("walkers", "view.zoom", "flock.wiggle_angle")] == [40, 2, int(saved)]
    assert [app.ctl("follow", name) for name in ("lea", "mamie")] == ["Léa\n", "Mamie\n"]
    assert app.status()["fault"] is None


@pytest.mark.parametrize("setting", ["life.routines=false", "hour=3"])
def test_the_named_start_at_home_and_the_recording_plays(parisians, surface, setting):
    parisians.simulate("town", *OWNERS_FILES, "--set", setting, "--seed", 1, "--trace", "trace.csv", seconds=20)
    rows = releases.read_trace(parisians.home / "trace.csv")
    assert math.dist(east_and_north(next(row for row in rows if row["kind"] == "walker")), (-30, -4.5)) < 15
    ends = {(row["puppet_kind"], row["name"]): east_and_north(row) for row in rows if row["kind"] == "puppet"}
    assert ends == {("walker", "Inès"): pytest.approx((4, 5), abs=0.1), ("bus", ""): pytest.approx((80, 4), abs=0.1)}


def test_a_theme_keeps_its_look(parisians, surface):
    view = (*NOBODY, "--size", "320x240", "--zoom", 2, "--theme")
    assert mean_difference(*(parisians.snapshot("town", *view, theme) for theme in ("theme.json", "parchment"))) == 0
