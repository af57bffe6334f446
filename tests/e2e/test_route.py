import json
import math

import pytest

import town


def place(x, y):
    return "{:.7f},{:.7f}".format(*town.to_globe(x, y))


def route(parisians, city, start, goal):
    """Its length, and its points in metres."""
    feature = json.loads(parisians.run("route", "--city", city, "--from", place(*start), "--to", place(*goal)).stdout)
    assert (feature["type"], feature["geometry"]["type"]) == ("Feature", "LineString")
    return feature["properties"]["length_m"], [town.to_map(lat, lon) for lon, lat in feature["geometry"]["coordinates"]]


def sections(city):
    return json.loads((city / "city.json").read_text(encoding="utf-8"))["sections"]


def test_a_route_takes_the_nearer_bridge(parisians, city):
    length_m, line = route(parisians, city, (30, 84.5), (30, 165.5))
    assert math.dist(line[0], (30, 84.5)) < 0.5
    assert math.dist(line[-1], (30, 165.5)) < 0.5
    assert length_m == pytest.approx(sum(map(math.dist, line, line[1:])), abs=0.5)
    assert 160 < length_m < 185
    assert 72 < max(x for x, _ in line) < 80


def test_a_point_indoors_starts_from_the_ground_outside(parisians, city):
    _, line = route(parisians, city, (40, -10), (-120, 4.5))
    assert 2 < math.dist(line[0], (40, -10)) < 6


def test_a_route_to_its_own_start_has_no_length(parisians, city):
    length_m, line = route(parisians, city, (30, 5), (30, 5))
    assert (length_m, len(line)) == (0, 2)


@pytest.mark.parametrize("goal, status, hint", [("2.35,48.85", 1, "off the map"), ("48.86", 2, "LAT,LON"),
                                                ("Louvre", 1, "no place or address")])
def test_a_wrong_point_is_refused(parisians, city, goal, status, hint):
    message = parisians.refuses("route", "--city", city, "--from", town.CENTER, "--to", goal, status=status)
    assert "--to" in message
    assert hint in message


def test_a_point_far_from_any_walkway_is_refused(parisians, osm):
    parisians.run("bake", osm, "--center", town.CENTER, "--radius", 400, "--out", "wide")
    message = parisians.refuses("route", "--city", "wide", "--from", town.CENTER, "--to", place(0, -380))
    assert "cannot be reached on foot" in message


def test_a_city_with_no_walkways_is_told_to_bake_again(parisians, own_city):
    about = json.loads((own_city / "city.json").read_text(encoding="utf-8"))
    del about["sections"]["walkways"]
    (own_city / "city.json").write_text(json.dumps(about), encoding="utf-8")
    assert "Bake it again" in parisians.refuses("route", "--city", own_city, "--from", town.CENTER, "--to", town.CENTER)


def test_one_map_gives_the_same_walkways(parisians, osm, city):
    parisians.run("bake", osm, "--center", town.CENTER, "--radius", town.RADIUS_M, "--out", "again")
    assert sections(parisians.home / "again")["walkways"]["crc32"] == sections(city)["walkways"]["crc32"]


def test_bench_times_routes(parisians, city):
    figures = json.loads(parisians.run("bench", "--city", city, "--json").stdout)
    assert figures["route_speedup"] == pytest.approx(figures["reference_route_us"] / figures["route_us"])
    assert figures["pavement_routable_percent"] >= 99
