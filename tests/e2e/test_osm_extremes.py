"""The frame and title of an odd file, and files that would make a bake run away."""

import csv
import json
import math

import pytest

import town
from written_osm import Map, as_xml

FRAME = ("--center", town.CENTER, "--radius", 120)


def crossroads():
    map = Map()
    map.way([(-100, 0), (0, 0), (100, 0)], highway="residential")
    map.way([(0, -100), (0, 0), (0, 100)], highway="residential")
    return map


def baked(parisians, xml, *flags, name="map.osm"):
    (parisians.home / name).write_text(xml)
    summary = parisians.run("bake", name, "--out", "city", *flags).stderr
    return json.loads((parisians.home / "city" / "city.json").read_text()), summary


def with_bounds(xml, south_west, north_east):
    bounds = '<bounds minlat="{}" minlon="{}" maxlat="{}" maxlon="{}"/>'.format(*south_west, *north_east)
    return xml.replace('<osm version="0.6">', '<osm version="0.6">' + bounds)


def test_the_frame_keeps_within_the_file_s_own_bounds(parisians):
    map = crossroads()
    map.way([(x, 0) for x in range(100, 50000, 1000)], route="ferry")
    about, _ = baked(parisians, with_bounds(as_xml(map.elements()), town.to_globe(-150, 150), town.to_globe(150, -150)))
    assert about["half_size_m"] == pytest.approx([105, 105], abs=5)


def test_bounds_that_hold_no_node_are_ignored(parisians):
    about, _ = baked(parisians, with_bounds(as_xml(crossroads().elements()), (0, 0), (0, 0)))
    assert about["half_size_m"] == pytest.approx([105, 105], abs=5)


@pytest.mark.parametrize("middle", [179.9995, 180, 180.0005])
def test_a_village_on_the_antimeridian_is_one_village(parisians, middle):
    elements = crossroads().elements()
    for node in (element for element in elements if element["type"] == "node"):
        node["lon"] = round(math.remainder(node["lon"] - town.to_globe(0, 0)[1] + middle, 360), 7)
    about, _ = baked(parisians, as_xml(elements))
    assert about["half_size_m"] == pytest.approx([105, 105], abs=5)
    assert abs(about["center"][1]) <= 180 and abs(math.remainder(about["center"][1] - middle, 360)) < 1e-4


def test_a_street_that_is_cut_at_the_antimeridian_is_joined_again(parisians):
    nodes = "".join(f'<node id="{number}" lat="-16.8" lon="{lon}"/>'
                    for number, lon in enumerate((179.999, 180, -180, -179.999), 1))
    ways = "".join(f'<way id="{first}"><nd ref="{first}"/><nd ref="{first + 1}"/><tag k="highway" v="tertiary"/></way>'
                   for first in (1, 3))
    baked(parisians, f'<osm version="0.6">{nodes}{ways}</osm>', "--center", "-16.8,180", "--radius", 100)
    parisians.simulate("city", "--walkers", 0, "--birds", 0, "--vehicles", 2, "--trace", "trace.csv", seconds=120)
    rows = list(csv.DictReader((parisians.home / "trace.csv").open()))
    assert any(row["lon"] and abs(float(row["lon"])) > 179.99995 for row in rows)


@pytest.mark.parametrize("name, title", [
    ("New-York-latest.osm", "New York"), ("Zürich_2026-01-05.osm", "Zürich"), ("map (1).osm", "48.850, 2.350"),
    ("export.osm", "48.850, 2.350"), ("lyon.osm", "lyon")])
def test_a_map_that_names_no_place_is_titled_by_whole_words_or_by_its_centre(parisians, name, title):
    assert baked(parisians, as_xml(crossroads().elements()), name=name)[0]["name"] == title


def test_an_outer_way_that_repeats_its_lake_s_tag_leaves_the_island_dry(parisians):
    def picture(**tags):
        map = crossroads()
        outer = map.way([(20, 20), (80, 20), (80, 80), (20, 80), (20, 20)], **tags)
        map.multipolygon([outer, map.way([(40, 40), (60, 40), (60, 60), (40, 60), (40, 40)])], natural="water")
        baked(parisians, as_xml(map.elements()), *FRAME)
        return parisians.snapshot("city", "--size", "300x300", "--zoom", 1, "--center", town.CENTER, "--walkers", 0,
                                  "--vehicles", 0, "--birds", 0).tobytes()

    assert picture(natural="water") == picture()


def house(copy=0):
    corner = (20 + copy % 50 / 10, 20 + copy // 50 / 10)
    return [corner, (40, 20), (40, 40), (20, 40), corner]


def test_exact_copies_are_merged(parisians):
    map = crossroads()
    for _ in range(1000):
        map.way([(-100, 0), (0, 0), (100, 0)], highway="residential")
        map.way(house(), building="yes")
    _, summary = baked(parisians, as_xml(map.elements()), *FRAME)
    assert "ways of 0.4 km; 1 building" in summary and "1999 exact copies" in summary


def near_copies_of_a_road(map):
    for copy in range(300):
        map.way([(-100, 50 + copy / 50), (100, 50)], highway="residential")


def near_copies_of_a_house(map):
    for copy in range(2100):
        map.way(house(copy), building="yes")


def star(map, nodes, spike, radius=60):
    turn = 2 * math.pi / nodes
    ring = [((radius + step % 2 * spike) * math.cos(step * turn), (radius + step % 2 * spike) * math.sin(step * turn))
            for step in range(nodes)]
    map.way(ring + ring[:1], natural="water")


def test_a_ring_of_very_many_nodes_is_thinned_and_keeps_its_shape(parisians):
    map = Map()
    map.way([(x * 208, y * 208) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))], highway="residential")
    star(map, 30000, 0, radius=200)
    baked(parisians, as_xml(map.elements()), "--center", town.CENTER, "--radius", 320)
    parisians.run("simulate", "--city", "city", "--walkers", 100, "--vehicles", 0, "--birds", 0, "--seconds", 20,
                  "--trace", "trace.csv")
    with open(parisians.home / "trace.csv") as trace:
        radii = [math.hypot(*town.to_map(float(row["lat"]), float(row["lon"]))) for row in csv.DictReader(trace)]
    assert 199 < min(radii) < 215
    assert sum(file.stat().st_size for file in (parisians.home / "city").glob("features*")) < 30000 * 8


@pytest.mark.parametrize("add, said", [
    (near_copies_of_a_road, "over 5000 m of ways"), (near_copies_of_a_house, "over 2000 buildings"),
    (lambda map: star(map, 110000, 0), "over 100000 nodes"),
    (lambda map: star(map, 10000, 30), "over 5000 m of one outline"),
    (lambda map: star(map, 50000, 0.3), "over 2000 nodes of one outline")])
def test_a_map_past_a_limit_is_refused_with_the_place(parisians, add, said):
    map = crossroads()
    add(map)
    (parisians.home / "map.osm").write_text(as_xml(map.elements()))
    message = parisians.refuses("bake", "map.osm", "--out", "city", *FRAME)
    assert "map.osm: " in message and said in message and "48.8" in message
