"""Boats on the town's river, as the trace, the picture and the camera show them."""

import csv

import town
from program import NOBODY, mean_difference
from running import IN_TOWN, Running

BOATS = (*NOBODY, "--boats", 20, "--seed", 1)


def boats_in_trace(parisians, city, *arguments, seconds):
    parisians.simulate(city, *arguments, "--trace", "trace.csv", "--every", 5, seconds=seconds)
    with open(parisians.home / "trace.csv", newline="") as file:
        return [row for row in csv.DictReader(file) if row["kind"] == "boat" and row["lat"]]


def test_boats_pass_both_ways_and_keep_to_the_river(parisians, city):
    rows = boats_in_trace(parisians, city, *BOATS, seconds=900)
    assert {round(float(row["heading"]) / 90) for row in rows} >= {1, 3}
    for row in rows:
        assert town.RIVER_Y[0] < town.to_map(float(row["lat"]), float(row["lon"]))[1] < town.RIVER_Y[1]


def test_a_city_with_no_vehicles_has_no_boats(parisians, city):
    assert boats_in_trace(parisians, city, *NOBODY, seconds=600) == []


def test_a_boat_is_drawn_with_a_wake_that_has_its_switch(parisians, city):
    row = next(row for row in boats_in_trace(parisians, city, *BOATS, seconds=900)
               if abs(town.to_map(float(row["lat"]), float(row["lon"]))[0]) < 20)
    view = ("--center", f"{row['lat']},{row['lon']}", "--size", "300x200", "--seconds", row["t"])
    calm = parisians.snapshot(city, *BOATS, *view, "--set", "effects.wakes=false")
    assert mean_difference(calm, parisians.snapshot(city, *NOBODY, "--seed", 1, *view)) > 0.2
    assert mean_difference(calm, parisians.snapshot(city, *BOATS, *view)) > 0


def test_the_camera_rides_with_a_boat(parisians, city):
    app = Running(parisians, "--city", city, *IN_TOWN, *NOBODY, "--boats", 20, "--pace", 20)
    app.ctl("follow", "boat")
    app.wait_for(lambda status: town.RIVER_Y[0] < town.to_map(status["lat"], status["lon"])[1] < town.RIVER_Y[1])


def test_the_owners_own_people_are_followed_before_a_line_of_the_same_name(parisians, city):
    (parisians.home / "family.json").write_text('[{"name": "Boat McGee", "featured": true}]')
    app = Running(parisians, "--city", city, *IN_TOWN, "--walkers", 20, "--boats", 20, "--names", "family.json")
    assert "Boat McGee" in app.ctl("follow", "boat")
