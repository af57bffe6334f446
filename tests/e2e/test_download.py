import gzip
import json
import re
import shutil
import signal
import subprocess

import pytest

import town
from map_server import MapServer, hang_up, reply, serve, unmeasured
from program import EXECUTABLE, PATIENCE_S, ROOT, wait_until

FRAME = ("--center", town.CENTER, "--radius", town.RADIUS_M)
DISC = ("bake", "--download", *FRAME, "--out", "town")
EXTRACT = (*DISC, "--place", "paris")
MAP = town.osm_xml().encode()
OTHER_MAP = MAP.replace(b"Ormes", b"Aunes")


def with_remark(text):
    return MAP.replace(b"</osm>", f"<remark> runtime error: {text} </remark>\n</osm>".encode())


def error_page(text):
    return (f'<?xml version="1.0"?>\n<html><body><p>The data is made available under ODbL.</p>'
            f'<p><strong style="color:#FF0000">Error</strong>: {text} </p></body></html>').encode()


@pytest.fixture(autouse=True)
def server(parisians):
    """Every test here has both addresses pointed at it, so that none can reach the real ones."""
    with MapServer() as running:
        download = {"extract_url": f"{running.url}/region.osm.pbf", "overpass_url": f"{running.url}/interpreter",
                    "tries": 3, "wait_s": 0, "busy_wait_s": 0}
        (parisians.home / "settings.json").write_text(json.dumps({"download": download}))
        yield running


def kept(parisians):
    return {file.name: file.read_bytes() for file in (parisians.home / "maps" / "downloads").glob("*")}


def about(folder):
    return json.loads((folder / "city.json").read_text(encoding="utf-8"))


def ranges(server):
    return [request.headers["Range"] for request in server.requests]


def test_a_disc_is_fetched_once_and_bakes_as_its_file_does(parisians, server, city):
    server.play(reply(200, gzip.compress(MAP), Content_Encoding="gzip"))
    assert "Downloading" in parisians.run(*DISC).stderr
    assert list(kept(parisians).values()) == [MAP]
    lives = [parisians.simulate(folder, "--seed", 1)["state_hash"] for folder in ("town", city)]
    assert lives[0] == lives[1]
    assert about(parisians.home / "town")["name"] == "48.850, 2.350"
    assert "downloaded before" in parisians.run(*DISC).stderr
    assert [request.path for request in server.requests] == ["/interpreter"]


def test_the_query_asks_for_the_disc_and_all_that_the_bake_reads(parisians, server):
    server.play(serve(MAP))
    parisians.run(*DISC)
    query = server.requests[0].query
    assert query.split()[-2:] == ["(._;>;);", "out;"]
    assert "maxsize" not in query
    filters = re.findall(r'(\w+)\["(\w+)"(?:[=~]"(.*?)")?\]\((.*?)\);', query)
    (box,) = {box for *_, box in filters}
    south, west, north, east = map(float, box.split(","))
    assert town.to_map(south, west) == pytest.approx((-350, 350), abs=1)
    assert town.to_map(north, east) == pytest.approx((350, -350), abs=1)

    def asks_for(kind, key, value):
        return any(asked in (kind, "nwr") and key == asked_key and re.fullmatch(values or ".*", value)
                   for asked, asked_key, values, _ in filters)

    assert asks_for("way", "natural", "coastline") and asks_for("node", "natural", "tree")
    assert asks_for("rel", "natural", "water") and asks_for("rel", "building", "yes")
    assert not asks_for("rel", "natural", "bay")
    # Read from the source, so that a tag added to the bake cannot be forgotten here.
    tagging = (ROOT / "src" / "bake" / "osm" / "tagging.cpp").read_text(encoding="utf-8")
    keys = "amenity|historic|highway|landuse|leisure|man_made|natural|railway|shop|tourism|waterway"
    tests = re.findall(rf'tags(?:\.is\(|\[)"({keys})"(?:, \{{|\] == )([^}})&|;]*)', tagging)
    read = [(key, value) for key, values in tests for value in re.findall(r'"(\w+)"', values)]
    assert len(read) > 60
    assert [tag for tag in read if not asks_for("way", *tag) and not asks_for("node", *tag)] == []


def test_paris_is_the_originals_disc_from_the_extract(parisians, server):
    server.play(reply(302, b"<html>Moved</html>", Location="/dated.osm.pbf"), serve(MAP))
    parisians.run("bake", "--place", "PARIS", "--download")
    assert [request.path for request in server.requests] == ["/region.osm.pbf", "/dated.osm.pbf"]
    paris = about(parisians.home / "maps" / "city")
    assert (paris["name"], paris["center"], paris["half_size_m"]) == ("Paris", [48.86554, 2.32115], [6000, 6000])


@pytest.mark.parametrize("spelling", ["Zürich", "zurich", "ZÜRICH", "Zu\u0308rich", " zue-rich"])
def test_a_place_is_found_however_it_is_typed(parisians, server, spelling):
    server.play(serve(town.osm_xml(47.372, 8.542).encode()))
    parisians.run("bake", "--place", spelling, "--radius", 250, "--download", "--out", "town")
    assert "(47.36" in server.requests[0].query
    assert about(parisians.home / "town")["name"] == "Zürich"


def test_a_place_with_a_file_only_frames_it(parisians, server):
    (parisians.home / "region.osm").write_text(town.osm_xml(48.649, -2.025), encoding="utf-8")
    parisians.run("bake", "region.osm", "--place", "saint malo", "--out", "town")
    baked = about(parisians.home / "town")
    assert (baked["center"], baked["half_size_m"]) == ([48.649, -2.025], [1000, 1000])
    assert server.requests == []


def test_every_listed_place_is_within_the_limit_of_overpass():
    lines = (ROOT / "assets" / "places.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split("|") for line in lines if line and not line.startswith("#")]
    assert len({names for names, _, _ in rows}) == len(rows) >= 100
    assert [names.strip() for names, _, radius in rows if int(radius) > 3000] == ["Paris"]


@pytest.mark.parametrize("call, hint", [
    (("--download",), "needs to know where"),
    (("--download", "--place", "Amsterdm"), 'Did you mean "Amsterdam"'),
    (("--download", "--place", '");out;('), "Did you mean"),
    (("--download", "--place", "sketch"), "one or the other"),
    (("--download", "--place", "lyon", "town.osm"), "one or the other"),
    (("--download", "--place", "lyon", "--radius", 3001), "at most 3000"),
    (("--download", "--center", "89,2"), "latitude"),
    (("--download", "--place", "lyon", "--set", "download.overpass_url=town.osm"), "http://"),
    (("--place", "lyon"), "Add --download"),
])
def test_a_wrong_call_asks_no_server(parisians, server, call, hint):
    assert hint in parisians.refuses("bake", *call, status=2)
    assert server.requests == []


PASSING_FAULTS = [
    pytest.param(reply(429, error_page("rate_limited")), "no free slot", id="429"),
    pytest.param(reply(504), "no room", id="504"),
    pytest.param(reply(503, b"Back \033[31msoon"), 'answered 503, "Back [31msoon"', id="503"),
    pytest.param(serve(with_remark("Query timed out after 181 seconds.")), "timed out after 181", id="remark"),
    pytest.param(serve(error_page("The server is probably too busy.")), '"The server is probably', id="page as 200"),
    pytest.param(reply(200, b"Sign in", Content_Type="text/html"), "a web page", id="captive portal"),
    pytest.param(serve(MAP, cut_after=999), "127.0.0.1", id="dropped"),
    pytest.param(unmeasured(MAP[:-999]), "cut short", id="dropped unnoticed"),
    pytest.param(serve(b"no map at all"), "no map", id="no map"),
    pytest.param(reply(200), "sent nothing", id="empty"),
    pytest.param(hang_up, "127.0.0.1", id="no reply"),
]


@pytest.mark.parametrize("call", [DISC, EXTRACT], ids=["overpass", "extract"])
@pytest.mark.parametrize("fault, hint", PASSING_FAULTS)
def test_a_passing_fault_is_tried_again(parisians, server, call, fault, hint):
    server.play(fault, serve(MAP))
    assert hint in parisians.run(*call).stderr
    assert len(server.requests) == 2
    assert list(kept(parisians).values()) == [MAP]


@pytest.mark.parametrize("fault, hint", PASSING_FAULTS)
def test_a_fault_that_stays_keeps_nothing_and_spares_the_city(parisians, server, own_city, fault, hint):
    before = about(own_city)
    server.play(fault)
    last_words = parisians.refuses(*DISC, "--out", own_city).splitlines()[-1]
    assert hint in last_words and "download.overpass_url" in last_words
    assert len(server.requests) == 3
    assert kept(parisians) == {}
    assert about(own_city) == before


@pytest.mark.parametrize("fault, hint", [
    (reply(400, error_page("line 1: parse error")), "parse error"),
    (reply(404), "404"),
    (reply(406), "406"),
    (serve(with_remark("Query ran out of memory.")), "smaller --radius"),
    (serve(b'<?xml version="1.0"?><osm version="0.6"></osm>'), "no streets there"),
    (reply(200, b"<osm", Content_Length=3 * 10**9), "download.largest_mb"),
])
def test_a_lasting_fault_is_not_tried_again(parisians, server, fault, hint):
    server.play(fault)
    assert hint in parisians.refuses(*DISC)
    assert len(server.requests) == 1
    assert kept(parisians) == {}


def test_a_redirect_leads_neither_to_a_file_nor_round_for_ever(parisians, server, osm):
    server.play(reply(302, Location=osm.as_uri()))
    assert "file" in parisians.refuses(*EXTRACT)
    server.play(reply(302, Location="/again"))
    assert "redirects" in parisians.refuses(*EXTRACT)
    assert kept(parisians) == {}


def test_a_reply_with_no_length_stops_at_the_limit(parisians, server):
    server.play(unmeasured(MAP * 200))
    assert "over 1 MB" in parisians.refuses(*EXTRACT, "--set", "download.largest_mb=1")
    assert kept(parisians) == {}


def test_too_little_disk_is_refused_before_anything_is_written(parisians, server):
    server.play(reply(200, b"<osm", Content_Length=shutil.disk_usage(parisians.home).total * 2))
    assert "Free some space" in parisians.refuses(*EXTRACT, "--set", "download.largest_mb=1e9")
    assert kept(parisians) == {}


def test_a_silent_server_is_given_up_on(parisians, server):
    server.play(server.stall)
    assert "too slow" in parisians.refuses(*DISC, "--set", "download.stall_s=1", "--set", "download.tries=1")


@pytest.mark.parametrize("busy, wait_s", [(reply(429), 30), (reply(504), 30), (reply(429, Retry_After=90), 90)])
def test_a_busy_server_is_left_alone_and_the_wait_can_be_stopped(parisians, server, busy, wait_s):
    (parisians.home / "plain.json").write_text(json.dumps({"download.overpass_url": server.url}))
    server.play(busy)
    bake = parisians.start(*DISC, "--config", "plain.json")
    assert f"again in {wait_s} s" in next(line for line in bake.stderr if "again" in line)
    assert "another bake is downloading" in parisians.refuses(*DISC, "--out", "other")
    bake.send_signal(signal.SIGINT)
    assert bake.wait(PATIENCE_S) == 1
    assert len(server.requests) == 1


@pytest.mark.parametrize("tag", ['"one"', None])
def test_the_extract_resumes_for_as_long_as_it_gets_further(parisians, server, tag):
    piece = len(MAP) // 5 + 1
    server.play(serve(MAP, tag, cut_after=piece), serve(error_page("Busy")), serve(MAP, tag, cut_after=piece))
    parisians.run(*EXTRACT)
    assert ranges(server) == [None] + [f"bytes={pieces * piece}-" for pieces in (1, 1, 2, 3, 4)]
    assert list(kept(parisians).values()) == [MAP]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_next_run_resumes_a_stopped_extract(parisians, server, stop):
    server.play(serve(MAP, cut_after=5000, then=server.stall), serve(MAP))
    bake = parisians.start(*EXTRACT)
    wait_until(lambda: MAP[:5000] in kept(parisians).values(), "the first part")
    bake.send_signal(stop)
    assert bake.wait(PATIENCE_S) != 0
    assert all(".part" in name for name in kept(parisians))
    parisians.run(*EXTRACT)
    assert ranges(server) == [None, "bytes=5000-"]
    assert list(kept(parisians).values()) == [MAP]


@pytest.mark.parametrize("later", [
    pytest.param([serve(OTHER_MAP, '"two"')], id="changed"),
    pytest.param([serve(OTHER_MAP, '"two"', heeds_if_range=False)], id="changed unheeded"),
    pytest.param([serve(OTHER_MAP, ranges=False)], id="no ranges"),
    pytest.param([reply(416), serve(OTHER_MAP)], id="416"),
    pytest.param([reply(206, MAP, Content_Range=f"bytes 0-{len(MAP) - 1}/{len(MAP)}"), serve(OTHER_MAP)], id="overlap"),
])
def test_two_versions_of_the_extract_are_never_joined(parisians, server, later):
    server.play(serve(MAP, cut_after=len(MAP) - 99), *later)
    parisians.run(*EXTRACT)
    assert list(kept(parisians).values()) == [OTHER_MAP]


def test_the_run_script_bakes_the_real_paris_once(parisians, server):
    scripts = shutil.copytree(ROOT / "scripts", parisians.home / "checkout" / "scripts")
    (scripts / "build").write_text("#!/bin/sh\n")
    (scripts.parent / "build").mkdir()
    (scripts.parent / "build" / "parisians").symlink_to(EXECUTABLE.resolve())
    server.play(serve(MAP))
    call = [scripts / "run", "--size", "64x64", "--real-paris", "--set", f"download.extract_url={server.url}/set",
            "--walkers", "5", "--quit-after", "0"]
    runs = [subprocess.run(call, cwd=parisians.home, env=parisians.environment | {"SDL_VIDEODRIVER": "dummy"},
                           capture_output=True, text=True, timeout=PATIENCE_S) for _ in range(2)]
    assert [(run.returncode, "baked Paris" in run.stderr) for run in runs] == [(0, True), (0, False)], runs
    assert [request.path for request in server.requests] == ["/set"]
    assert sorted(folder.name for folder in (parisians.home / "maps").iterdir()) == ["downloads", "paris"]
