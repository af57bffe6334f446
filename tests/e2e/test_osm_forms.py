import bz2
import gzip
import json
import re

import pytest

import town
from program import NOBODY, ROOT
from written_osm import Map, as_json, as_xml

FRAME = ("--center", town.CENTER, "--radius", 120)


def village(**ids):
    map = Map(**ids)
    map.way([(-100, 0), (0, 0), (100, 0)], highway="residential", name="Rue <Haute> & Basse")
    map.way([(0, -100), (0, 0), (0, 100)], highway="residential")
    map.way([(10, 10), (40, 10), (40, 40), (10, 40), (10, 10)], building="yes")
    halves = [map.way([(-90, 20), (-20, 20), (-20, 80)]), map.way([(-20, 80), (-90, 80), (-90, 20)])]
    map.multipolygon(halves, natural="water")
    return map


@pytest.fixture
def picture_of(parisians):
    def draw(*contents):
        for number, content in enumerate(contents):
            (parisians.home / f"map{number}").write_bytes(content if isinstance(content, bytes) else content.encode())
        parisians.run("bake", *(f"map{number}" for number in range(len(contents))), *FRAME, "--out", "city")
        return parisians.snapshot("city", "--size", "300x300", "--zoom", 1, "--center", town.CENTER,
                                  *NOBODY).tobytes()

    return draw


def bare(elements):
    return [{key: value for key, value in element.items() if key != "tags"} for element in elements]


@pytest.mark.parametrize("form", [
    pytest.param(lambda map: as_json(map.elements()), id="json"),
    pytest.param(lambda map: gzip.compress(as_json(map.elements()).encode()), id="gzipped json"),
    pytest.param(lambda map: bz2.compress(as_xml(map.elements()).encode()), id="bzipped xml"),
    pytest.param(lambda map: as_json(map.elements(geometry=True)), id="json with out geom"),
    pytest.param(lambda map: as_xml(map.elements(geometry=True)), id="xml with out geom"),
    pytest.param(lambda map: as_xml(map.elements()[::-1]), id="backwards"),
    pytest.param(lambda map: as_json(bare(map.elements()) + map.elements()), id="out skel first"),
    pytest.param(lambda map: "\ufeff\r\n" + as_xml(map.elements()).replace("\n", "\r\n"), id="notepad"),
    pytest.param(lambda map: as_xml(village(first_id=-1000).elements()), id="negative ids"),
])
def test_every_form_gives_the_same_map(picture_of, form):
    plain = picture_of(as_xml(village().elements()))
    assert plain != picture_of(as_xml(village().elements()[:-1]))
    assert picture_of(form(village())) == plain


def test_files_that_overlap_are_merged(picture_of):
    elements = village().elements()
    assert picture_of(as_xml(elements[:-3]), as_json(elements[4:])) == picture_of(as_xml(elements))


def test_an_editor_s_deletions_hold_over_every_file(picture_of):
    elements = village().elements()
    house = next(element for element in elements if "building" in element.get("tags", {}))
    others = [element for element in elements if element is not house]
    deletion = house | {"action": "delete"}
    assert picture_of(as_xml([*others, deletion])) == picture_of(as_xml(others)) != picture_of(as_xml(elements))
    assert picture_of(as_xml([deletion]), as_xml(elements)) == picture_of(as_xml(others))


def test_two_editor_files_keep_their_new_elements_apart(picture_of):
    def shed(**ids):
        map = Map(**ids)
        map.way([(50, -50), (70, -50), (70, -20), (50, -20), (50, -50)], building="yes")
        return as_xml(map.elements())

    first = as_xml(village(first_id=-1, step=-1).elements())
    assert picture_of(first, shed(first_id=-1, step=-1)) == picture_of(first, shed(first_id=500)) != picture_of(first)


@pytest.mark.parametrize("text, hint", [
    (as_xml(village().elements(), "<remark> runtime error: Query timed out </remark>"), "Query timed out"),
    (as_json(village().elements(), remark="runtime error: Query ran out of memory"), "out of memory"),
    (as_json(village().elements())[:700], "cut short"),
    (as_xml(village().elements()).replace('lat="48.85"', 'lat="48,85"', 1), 'line 3: lat="48,85" is not a number'),
    ('{"type": "FeatureCollection", "features": []}', "GeoJSON"),
    ('{"elements": ' + "[" * 10000, "nested over 16"),
    ('<!DOCTYPE osm [<!ENTITY a "b">]><osm/>', "not OpenStreetMap"),
], ids=range(7))
def test_a_partial_or_wrong_reply_is_refused(parisians, text, hint):
    (parisians.home / "reply").write_text(text)
    message = parisians.refuses("bake", "reply", *FRAME, "--out", "city")
    assert "reply: " in message and hint in message


def test_a_file_past_the_limit_is_refused_before_it_is_read(parisians):
    with open(parisians.home / "planet.osm.pbf", "wb") as file:
        file.truncate(5 << 30)
    message = parisians.refuses("bake", "planet.osm.pbf", "--out", "city")
    assert "limit of 4 GB" in message and "Reading" not in message


def test_a_name_in_another_script_is_lettered_with_its_own_glyphs(picture_of):
    def named(name):
        map = Map()
        map.way([(-100, 0), (100, 0)], highway="residential", name=name)
        return picture_of(as_xml(map.elements()))

    assert len({named(name) for name in ("", "Οδός Ερμού", "Οδός Αθήνα", "Улица Мира")}) == 4


def grid(map, streets=7):
    steps = [80 * (i - streets // 2) for i in range(streets)]
    fine = range(steps[0], steps[-1] + 1, 8)
    for step in steps:
        map.way([(x, step) for x in fine], highway="residential")
        map.way([(step, y) for y in fine], highway="residential")
    return map


def test_with_no_centre_it_frames_the_data_and_not_a_long_way(parisians):
    map = grid(Map())
    map.way([(x, 0) for x in range(240, 9000, 120)], highway="primary")
    (parisians.home / "map.osm").write_text(as_xml(map.elements()))
    parisians.run("bake", "map.osm", "--out", "city")
    about = json.loads((parisians.home / "city" / "city.json").read_text())
    assert about["half_size_m"] == pytest.approx([245, 245], abs=15)
    assert town.to_map(*about["center"]) == pytest.approx((0, 0), abs=15)


@pytest.mark.parametrize("heading", ["found", "inferred"])
def test_the_summary_says_whether_traffic_lights_were_mapped(parisians, heading):
    map = Map()
    map.way([(-100, 0), (0, 0), (100, 0)], highway="primary")
    map.way([(0, -100), (0, 0), (0, 100)], highway="primary")
    elements = map.elements()
    if heading == "found":
        for element in elements:
            is_node = element["type"] == "node"
            if is_node and town.to_map(element["lat"], element["lon"]) == pytest.approx((0, 0), abs=1):
                element["tags"] = {"highway": "traffic_signals"}
    (parisians.home / "map.osm").write_text(as_xml(elements))
    summary = parisians.run("bake", "map.osm", *FRAME, "--out", "city").stderr
    assert re.findall(r"(found|inferred) .*\b1 set of traffic lights", summary) == [heading]


def test_streets_alone_get_houses_that_people_visit_and_the_summary_says_so(parisians):
    map = grid(Map())
    map.way([(0, 0), (50, 50)], highway="footway", tunnel="yes")
    (parisians.home / "map.osm").write_text(as_xml(map.elements()))
    summary = parisians.run("bake", "map.osm", "--out", "city").stderr
    assert re.search(r"found +ways of 6\.8 km\n", summary)
    assert int(re.search(r"inferred .* (\d+) houses", summary)[1]) > 200
    assert re.search(r"skipped +1 ways? underground", summary)
    parisians.simulate("city", "--seed", 1, "--trace", "trace.csv", seconds=60)
    assert "indoors" in (parisians.home / "trace.csv").read_text()


@pytest.mark.parametrize("name, hint", [
    ("monaco.osm.pbf", "the sea"), ("paris-cut-edges.osm.pbf", "banks are guessed"), ("london.osm.gz", "0.7 by 0.6 km"),
    ("bologna-josm.osm", "884 deleted"), ("trocadero-streets-overpass.json", "houses"), ("taipei.osm.bz2", "南西"),
])
def test_real_files_bake_with_no_flag(parisians, name, hint):
    file = ROOT.parent / "shared" / "data" / name
    if not file.exists():
        pytest.skip(f"there is no ../shared/data/{name} to bake")
    assert hint in parisians.run("bake", file, "--out", "city").stderr
    assert parisians.simulate("city", seconds=60)["looks"] > 0
