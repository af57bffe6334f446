import json
import math

import pytest

import town
from program import NOBODY, Program, mean_difference

HOUSE = (-60, -10)
ADDRESS = "4 rue Haute"
DEGREES = "%.7f,%.7f" % town.to_globe(*HOUSE)


def node(number, at, **tags):
    pairs = "".join(f'<tag k="{key.replace("_", ":")}" v="{value}"/>' for key, value in tags.items())
    return '<node id="%d" lat="%.7f" lon="%.7f">%s</node>' % (number, *town.to_globe(*at), pairs)


@pytest.fixture(scope="module")
def addressed(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("addressed"))
    more = [node(9001, HOUSE, addr_housenumber=4, addr_street="Rue Haute"),
            node(9002, (-150, -150), amenity="cafe", name="Le Balto"),
            node(9003, (150, 70), amenity="cafe", name="Le Balto")]
    (program.home / "town.osm").write_text(town.osm_xml().replace("</osm>", "".join(more) + "</osm>"), encoding="utf-8")
    program.run("bake", "town.osm", "--center", town.CENTER, "--radius", town.RADIUS_M, "--out", "town")
    return program.home / "town"


def test_find_prints_the_matches_best_first(parisians, addressed):
    [house] = json.loads(parisians.run("find", "--city", addressed, "RUE", "haute", "4").stdout)
    assert house["name"] == "Rue Haute 4"
    assert math.dist(town.to_map(house["lat"], house["lon"]), HOUSE) < 1
    assert len(json.loads(parisians.run("find", "--city", addressed, "balto").stdout)) == 2


def test_find_with_no_match_prints_an_empty_list_and_the_nearest_name(parisians, addressed):
    result = parisians.run("find", "--city", addressed, "rue des Ecloes", status=1)
    assert json.loads(result.stdout) == []
    assert "Rue des Écoles" in result.stderr


def test_the_view_opens_at_an_address(parisians, addressed):
    def picture(center):
        return parisians.snapshot(addressed, "--size", "200x200", "--center", center, "--camera", "still", *NOBODY)

    found = picture(ADDRESS)
    assert mean_difference(found, picture(DEGREES)) < 0.5 < mean_difference(found, picture("home"))


def test_a_route_starts_at_an_address(parisians, addressed):
    def length_m(start):
        route = parisians.run("route", "--city", addressed, "--from", start, "--to", "Jardin des Simples")
        return json.loads(route.stdout)["properties"]["length_m"]

    assert length_m(ADDRESS) == pytest.approx(length_m(DEGREES), abs=1)


def test_a_home_is_an_address(parisians, addressed):
    parisians.run("names", "add", "us.json", "Léa", "--featured", "--home", ADDRESS, "--city", addressed)
    checked = parisians.run("names", "check", "us.json", "--city", addressed).stdout
    assert "home %.5f,%.5f" % town.to_globe(*HOUSE) in checked
    parisians.simulate(addressed, *NOBODY, "--names", "us.json", "--set", "hour=3", "--trace", "trace.csv")
    first = dict(zip(*(row.split(",") for row in (parisians.home / "trace.csv").read_text().splitlines()[:2])))
    assert math.dist(town.to_map(float(first["lat"]), float(first["lon"])), HOUSE) < 40


def test_a_journey_takes_addresses_wherever_it_takes_degrees(parisians, addressed):
    stages = {"door": {"kind": "waypoint", "at": ADDRESS},
              "café": {"kind": "waypoint", "at": "Le Balto", "near": ADDRESS},
              "line": {"kind": "queue", "slots": [ADDRESS], "release": {"every": 5}}}
    journeys = {"walk": {"walkers": 1, "stages": list(stages)}}
    (parisians.home / "journeys.json").write_text(json.dumps({"stages": stages, "journeys": journeys}))
    assert parisians.simulate(addressed, *NOBODY, "--journeys", "journeys.json")["walkers"] == 1


@pytest.mark.parametrize("place, hint", [("Le Balto", "could be"), ("Jardin des Simplets", "Jardin des Simples")])
@pytest.mark.parametrize("command", [("snapshot", "--out", "p.png", "--center", "{}"),
                                     ("route", "--to", ADDRESS, "--from", "{}"),
                                     ("names", "add", "us.json", "Léa", "--home", "{}"),
                                     ("simulate", "--seconds", "1", "--listen", "0", "--set", "puppet.origin={}")])
def test_an_ambiguous_or_unknown_place_gets_the_candidates(parisians, addressed, command, place, hint):
    assert hint in parisians.refuses(*(word.format(place) for word in command), "--city", addressed)


def test_a_city_without_addresses_still_has_its_names(parisians, own_city):
    manifest = json.loads((own_city / "city.json").read_text())
    del manifest["sections"]["addresses"]
    (own_city / "city.json").write_text(json.dumps(manifest))
    assert json.loads(parisians.run("find", "--city", own_city, "simples").stdout)[0]["name"] == "Jardin des Simples"


def test_the_list_of_landmarks_names_what_the_map_names_otherwise(parisians):
    notre_dame = town.to_map(48.85295, 2.34995)
    more = node(9001, notre_dame, tourism="attraction", name="Cathédrale Notre-Dame")
    (parisians.home / "town.osm").write_text(town.osm_xml().replace("</osm>", more + "</osm>"), encoding="utf-8")
    parisians.run("bake", "town.osm", "--center", town.CENTER, "--radius", 500, "--out", "town")
    assert json.loads(parisians.run("find", "--city", "town", "notre dame de paris").stdout)[0]["name"] == "Notre-Dame"
