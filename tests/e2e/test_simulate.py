import csv
import json
import math
import re
import statistics

import pytest

import town
from program import ALL_OUT


def trace_of(parisians, city, *arguments, seconds, kinds=("walker",)):
    parisians.simulate(city, "--seed", 1, "--trace", "trace.csv", *arguments, seconds=seconds)
    with open(parisians.home / "trace.csv", encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["kind"] in kinds]


def place(row):
    return town.to_map(float(row["lat"]), float(row["lon"]))


def test_it_ends_with_its_figures(parisians, city):
    figures = parisians.simulate(city, *ALL_OUT, "--walkers", 50, seconds=60)
    assert figures.keys() >= {"simulated_s", "wall_s", "walkers", "vehicles", "birds", "looks", "vehicle_updates",
                              "rss_anon_mb", "state_hash"}
    assert (figures["simulated_s"], figures["walkers"]) == (60, 50)
    assert figures["looks"] > 200
    assert figures["rss_anon_mb"] > 0


def test_one_seed_gives_one_life(parisians, city):
    def life(*arguments):
        return parisians.simulate(city, "--walkers", 2000, *arguments, seconds=30)["state_hash"]

    first = life("--seed", 5, "--threads", 1)
    assert life("--seed", 5, "--threads", 2, "--pace", 9, "--trace", "trace.csv") == first
    assert life("--seed", 6) != first
    assert life("--seed", -1) != life("--seed", -1)


def test_the_trace_has_a_row_for_everyone_at_every_moment(parisians, city):
    rows = trace_of(parisians, city, "--walkers", 7, "--every", 0.5, seconds=3)
    assert [(float(row["t"]), int(row["id"])) for row in rows] == [(t / 2, id) for t in range(7) for id in range(7)]
    for row in rows:
        assert row["kind"] == "walker"
        assert row["state"] in ("walking", "waiting", "indoors")
        assert re.fullmatch(r"48\.\d{7},2\.\d{7}", f"{row['lat']},{row['lon']}")
        assert 0 <= float(row["heading"]) < 360


def test_people_walk_where_they_face_at_a_walking_speed(parisians, city):
    rows = trace_of(parisians, city, *ALL_OUT, "--walkers", 200, seconds=60)
    speeds, swerves = [], []
    for before, after in zip(rows, rows[200:]):
        if before["state"] == after["state"] == "walking":
            east, south = (b - a for a, b in zip(place(before), place(after)))
            speeds.append(math.hypot(east, south))
            swerves.append(abs((math.degrees(math.atan2(east, -south)) - float(before["heading"]) + 180) % 360 - 180))
    assert statistics.median(speeds) == pytest.approx(1.34, abs=0.1)
    assert max(speeds) < 2.6
    assert statistics.median(swerves) < 2


@pytest.mark.parametrize("crowd", [(*ALL_OUT, "--walkers", 200), ("--set", "hour=17.5", "--walkers", 800)])
def test_people_cross_the_river_by_its_bridges_and_pay_calls(parisians, city, crowd):
    rows = trace_of(parisians, city, *crowd, "--every", 2, seconds=600)
    places = [place(row) for row in rows]
    over_water = [x for x, y in places if town.RIVER_Y[0] + 1 < y < town.RIVER_Y[1] - 1]
    assert over_water
    assert all(min(abs(x - bridge) for bridge in town.BRIDGES_X) < 8 for x in over_water)
    assert max(math.hypot(*at) for at in places) <= town.RADIUS_M
    assert {row["state"] for row in rows} == {"walking", "waiting", "indoors"}


def test_a_trace_that_cannot_be_written_is_a_failure(parisians, city):
    assert "absent/a.csv" in parisians.refuses("simulate", "--city", city, "--seconds", 1, "--trace", "absent/a.csv")


def test_people_run_errands_unless_all_are_flaneurs(parisians, city):
    def figures(*arguments):
        return parisians.simulate(city, *ALL_OUT, "--seed", 1, "--walkers", 100, *arguments, seconds=900)

    busy = figures()
    assert busy["errands_completed"] > 50
    assert busy["errands_abandoned"] + busy["errands_late"] <= busy["errands_completed"] / 20
    assert figures("--set", "errand.flaneurs=1")["errands_completed"] == 0


def test_the_trace_has_every_vehicle_and_bird_and_none_if_asked(parisians, city):
    kinds = ("car", "bus", "bicycle", "bird")
    rows = trace_of(parisians, city, "--vehicles", 12, "--birds", 30, seconds=200, kinds=kinds)
    assert len(rows) == 201 * (12 + 30)
    assert {row["state"] for row in rows if row["kind"] == "bird"} == {"resting", "flying"}
    assert {row["state"] for row in rows if row["kind"] == "car"} >= {"accelerating", "cruising", "braking"}
    assert not trace_of(parisians, city, "--vehicles", 0, "--birds", 0, seconds=2, kinds=kinds)


@pytest.mark.parametrize("side, south_of_the_middle", [("right", 1), ("left", -1)])
def test_vehicles_keep_to_the_side_that_the_bake_was_given(parisians, osm, side, south_of_the_middle):
    parisians.run("bake", osm, "--set", f"traffic.side={side}", "--out", "town", "--center", town.CENTER,
                  "--radius", town.RADIUS_M)
    rows = trace_of(parisians, parisians.home / "town", "--vehicles", 20, seconds=200, kinds=("car",))
    eastward = [place(row)[1] for row in rows if row["lat"] and abs(float(row["heading"]) - 90) < 1]
    off_middle = [y for y in eastward if abs(y) < 10]
    assert statistics.median(off_middle) * south_of_the_middle > 0.5


@pytest.mark.parametrize("routines, walkers", [("false", 50), ("true", 300)])
def test_a_city_from_before_errands_and_traffic_still_lives(parisians, own_city, routines, walkers):
    about = json.loads((own_city / "city.json").read_text(encoding="utf-8"))
    for section in ("walkways", "venues", "lanes"):
        del about["sections"][section]
    (own_city / "city.json").write_text(json.dumps(about), encoding="utf-8")
    figures = parisians.simulate(own_city, "--set", f"life.routines={routines}", "--walkers", walkers, "--vehicles", 10,
                                 seconds=120)
    assert (figures["walkers"], figures["vehicles"], figures["errands_abandoned"]) == (walkers, 0, 0)
    assert figures["looks"] > 300
    assert parisians.snapshot(own_city, "--size", "320x240").size == (320, 240)
