import bz2
import gzip
import json
import signal

import pytest

import town
from program import PATIENCE_S, ROOT

FRAME = ("--center", town.CENTER, "--radius", town.RADIUS_M)


def life(parisians, city):
    return parisians.simulate(city, "--seed", 1, "--walkers", 100, seconds=20)["state_hash"]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_progress_is_a_few_plain_lines_on_standard_error(parisians, osm):
    result = parisians.run("bake", osm, "--out", "town")
    assert result.stdout == ""
    assert 3 < len(result.stderr.splitlines()) < 20
    assert "\033" not in result.stderr
    assert "OpenStreetMap" in (parisians.home / "town" / "LICENCE.txt").read_text(encoding="utf-8")


def test_without_out_the_city_goes_to_the_maps_folder(parisians, osm, city):
    parisians.run("bake", osm, *FRAME)
    assert life(parisians, parisians.home / "maps" / "city") == life(parisians, city)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress], ids=["gzip", "bzip2"])
def test_compressed_files_are_known_by_their_content(parisians, osm, city, compress):
    (parisians.home / "download").write_bytes(compress(osm.read_bytes()))
    parisians.run("bake", "download", *FRAME, "--out", "town")
    assert life(parisians, "town") == life(parisians, city)


@pytest.mark.parametrize("spoil, hint", [
    pytest.param(lambda data: b"", "empty", id="empty"),
    pytest.param(lambda data: data[:len(data) // 2], "cut short", id="cut"),
    pytest.param(lambda data: gzip.compress(data)[:900], "cut short", id="cut gzip"),
    pytest.param(lambda data: data[:3000] + bytes(99) + data[3099:], "damaged", id="damaged"),
    pytest.param(lambda data: b"\0\0\0\x0d\x0a\x09OSMHeader\x18\x7f" + bytes(40), "damaged", id="damaged pbf"),
    pytest.param(lambda data: b"<html>Too many requests</html>", "not OpenStreetMap", id="web page"),
])
def test_a_bad_map_is_refused_and_the_city_stays(parisians, osm, own_city, spoil, hint):
    before = contents(own_city)
    (parisians.home / "bad.osm").write_bytes(spoil(osm.read_bytes()))
    message = parisians.refuses("bake", "bad.osm", *FRAME, "--out", own_city)
    assert "bad.osm" in message
    assert hint in message
    assert contents(own_city) == before


def test_a_missing_map_is_refused_and_leaves_no_folder(parisians):
    assert "absent.osm: cannot open" in parisians.refuses("bake", "absent.osm", "--out", "town")
    assert not (parisians.home / "town").exists()


@pytest.mark.parametrize("radius", [(), ("--radius", 500)])
def test_a_centre_with_no_data_says_where_the_data_is(parisians, osm, radius):
    message = parisians.refuses("bake", osm, "--center", f"{town.LON},{town.LAT}", *radius, "--out", "town")
    assert "no streets near 2.35000,48.85000" in message
    assert "about 48.8" in message


def start_long_bake(parisians, osm, folder):
    """Returns once it is writing a disc so large that it cannot finish before the test acts."""
    bake = parisians.start("bake", osm, "--center", town.CENTER, "--radius", 15000, "--out", folder)
    assert any("Paving" in line for line in bake.stderr)
    return bake


def test_a_killed_bake_leaves_the_previous_city_and_the_next_tidies_up(parisians, osm, city, own_city):
    before = contents(own_city)
    bake = start_long_bake(parisians, osm, own_city)
    bake.kill()
    assert bake.wait(PATIENCE_S) == -signal.SIGKILL
    assert contents(own_city).items() > before.items()
    assert life(parisians, own_city) == life(parisians, city)
    parisians.run("bake", osm, *FRAME, "--out", own_city)
    assert len(contents(own_city)) == len(before)


def test_an_interrupted_bake_leaves_nothing_of_its_own(parisians, osm, own_city):
    before = contents(own_city)
    bake = start_long_bake(parisians, osm, own_city)
    bake.send_signal(signal.SIGINT)
    assert bake.wait(PATIENCE_S) == 1
    assert contents(own_city) == before


def test_central_paris_is_one_piece(parisians):
    extract = ROOT.parent / "shared" / "data" / "paris-centre.osm.pbf"
    if not extract.exists():
        pytest.skip("there is no ../shared/data/paris-centre.osm.pbf to bake")
    parisians.run("bake", extract, "--out", "paris")
    figures = json.loads(parisians.run("bench", "--city", "paris", "--json", "--quick").stdout)
    assert figures["pavement_connected_percent"] >= 95
    assert parisians.simulate("paris", "--seed", 1)["walkers"] > 1000
