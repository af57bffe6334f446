import json
import math
import socket
import subprocess

import pytest

import town
from program import NOBODY, PATIENCE_S, ROOT, wait_until
from puppetry import Listening, check_pose, east_and_north, named_packet, nameless_packet, puppet_rows
from running import IN_TOWN, Running
from window import changed_box


def test_both_layouts_and_json_put_puppets_where_they_are_told(parisians, city):
    app = Listening(parisians, city)
    assert app.address.startswith("127.0.0.1:")
    long, short = named_packet((2, b"2016_Kia_Niro(HEV)", 20.5, 110, 0.7, 30), (-7, b"x" * 22 + b"Bus", -3, 4, 0, -135),
                               (127, "Pigeon é".encode(), 1, 2, 12, 400)), nameless_packet((300, -80, -9.25, 0, 90))
    assert (len(long), len(short)) == (1031, 551)
    lat, lon = town.to_globe(33, -44)
    app.send(long, short, named_packet((3, b"Pedestrian\0\xff", 0, 0, 0, 0), pad=b"\0"),
             {"id": "lea", "name": "Léa", "lat": lat, "lon": lon, "heading": 271.5},
             [{"id": 9, "kind": "bicycle", "x": -5, "y": 6, "heading": -10}])
    for id, kind, pose in [(9, "bicycle", (-5, 6, 350)), (2, "car", (20.5, 110, 60)), (-7, "bus", (-3, 4, 225)),
                           (127, "bird", (1, 2, 50)), (300, "car", (-80, -9.25, 0)), (3, "walker", (0, 0, 90)),
                           ("lea", "walker", (33, 44, 271.5))]:
        row = app.wait_for(id)
        check_pose(row, *pose)
        assert (row["puppet_kind"], float(row["height_m"])) == (kind, 12 if kind == "bird" else 0)
    app.send(nameless_packet((300, -78, -5, 0, 45)))
    check_pose(app.wait_for(300, lambda row: east_and_north(row)[1] > -9 and row["state"] == "standing"), -78, -5, 45)
    app.send({"id": 9, "remove": True})
    app.wait_for(9, lambda row: row["state"] == "fading")
    figures, log = app.stop()
    assert (figures["packets_taken"], figures["packets_dropped"], log) == (7, 0, "")


def test_the_origin_and_the_table_of_models_are_settings(parisians, city):
    origin = "{},{}".format(*town.to_globe(100, 50))
    app = Listening(parisians, city, "--set", f"puppet.origin={origin}", "--set", "puppet.models=NIRO=bus, *=walker")
    app.send(named_packet((1, b"Kia_Niro", 5, 5, 0, 0), (2, b"bike", 0, 0, 0, 0)), nameless_packet((3, 0, 0, 0, 0)))
    check_pose(app.wait_for(1), 105, -45, 90)
    assert [app.wait_for(id)["puppet_kind"] for id in (1, 2, 3)] == ["bus", "bicycle", "walker"]


def test_bad_packets_are_counted_dropped_and_logged_once(parisians, city):
    good = named_packet((1, b"car", 0, 0, 0, 0))
    bad = [b"", good[:-1], good + b"\n", b"!" + good[1:], good[:-2] + b"\n\r", named_packet((1, b"\xc3(", 0, 0, 0, 0)),
           named_packet((1, b"car", 0, 0, 0, 0), (2, b"car", math.nan, 0, 0, 0)),
           nameless_packet((1, 0, 0, 0, math.inf)), nameless_packet((1, 3e38, 0, 0, 0)), {"id": 1, "lat": 0, "lon": 0},
           b'{"id":1,"x":0,"y":0,"name":"\xff"}', b"[" * 9000, b" " * 20000 + b"{}", {"id": "=1", "x": 0, "y": 0},
           {"id": 1, "x": "0", "y": 0}, {"id": 1, "x": 0, "y": 0, "kind": "horse"}, b'{"id":1,"x":1e999,"y":0}',
           [{"id": id, "x": 0, "y": 0} for id in range(5)]]
    app = Listening(parisians, city, "--set", "puppet.most=4")
    app.send(*bad, {"id": "last", "x": 0, "y": 0})
    app.wait_for("last")
    figures, log = app.stop()
    assert (figures["packets_taken"], figures["packets_dropped"], figures["puppets"]) == (1, len(bad), 1)
    assert "puppet.most" in figures["last_drop"]
    assert len(log.splitlines()) == 1


def test_only_allowed_senders_are_heard(parisians, city):
    app = Listening(parisians, city, "--set", "puppet.allow=127.0.0.4/30, ::1")
    app.send({"id": 1, "x": 0, "y": 0}, source="127.0.0.3")
    app.send({"id": 2, "x": 0, "y": 0}, source="127.0.0.7")
    app.wait_for(2)
    figures, _ = app.stop()
    assert (figures["puppets"], figures["last_drop"]) == (1, "the sender is not in puppet.allow")


def test_names_stay_text(parisians, city):
    app = Listening(parisians, city)
    app.send({"id": 1, "x": 0, "y": 0, "name": '=1,"<b>"\n\x1b{} %s'})
    assert app.wait_for(1)["name"] == '\'=1,"<b>" {} %s'


def test_there_is_no_port_unless_asked_and_one_in_use_is_a_clear_error(parisians, city):
    assert "listening" not in parisians.simulate(city)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        message = parisians.refuses("simulate", "--city", city, "--seconds", 1, "--listen", port)
    assert f"127.0.0.1:{port}: the port is in use" in message


@pytest.mark.parametrize("flag, value", [("--listen", "70000"), ("--listen", "pi.local:9101"), ("--listen", ":"),
                                         ("--set", "puppet.allow=10.0.0.0/33"), ("--set", "puppet.models=a=horse")])
def test_a_wrong_value_is_a_wrong_call(parisians, flag, value):
    assert "such as" in parisians.refuses("simulate", "--seconds", 1, flag, value, status=2)


def replayed(parisians, city, file, *arguments, seconds):
    parisians.simulate(city, *NOBODY, "--pace", 1, "--replay", file, "--trace", "trace.csv", *arguments,
                       seconds=seconds)
    return puppet_rows(parisians.home / "trace.csv")


def test_what_arrives_is_recorded_added_to_and_played_back(parisians, city):
    recording = parisians.home / "walk.jsonl"
    for id in (1, 2):
        app = Listening(parisians, city, "--record-puppets", recording)
        app.send({"id": id, "name": "Zoé", "x": 10 * id, "y": 3, "heading": 12}, b"bad")
        app.wait_for(id)
        app.stop()
        with open(recording, "a") as file:
            file.write('{"t":9,"id":"torn by a power c')
    rows = replayed(parisians, city, recording, seconds=2)
    assert [(row["t"], row["id"], row["name"]) for row in rows[:3]] == [("0", "1", "Zoé"), ("1", "1", "Zoé"),
                                                                        ("1", "2", "Zoé")]
    check_pose(rows[-1], 20, 3, 12)


def test_a_recording_never_replaces_another_file(parisians, city):
    (parisians.home / "notes.txt").write_text("mine")
    assert "notes.txt" in parisians.refuses("simulate", "--city", city, "--seconds", 1, "--listen", 0,
                                            "--record-puppets", "notes.txt")
    assert (parisians.home / "notes.txt").read_text() == "mine"


def gpx(*fixes, kind="walking"):
    points = "".join('<trkpt lat="{:.8f}" lon="{:.8f}"><ele>35</ele>{}</trkpt>\n'.format(
        *town.to_globe(x, 0), f"<time>{time}</time>" if time else "") for x, time in fixes)
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1"><metadata><time>'
            f"2020-01-01T00:00:00Z</time></metadata><trk><name>Léa &amp; Rex</name><type>{kind}</type><trkseg>\n"
            f"{points}</trkseg></trk></gpx>\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_gpx_track_plays_at_its_own_times_and_loops(parisians, city, encoding):
    (parisians.home / "run.gpx").write_text(gpx((9000, "2026-05-01T07:00:00Z"), (0, "2026-05-01T09:30:00Z"), (
        20, "2026-05-01T11:30:10.000+02:00"), (100, "2026-05-01T09:30:30Z")), encoding=encoding, newline="\r\n")
    rows = replayed(parisians, city, "run.gpx", "--loop", seconds=40)
    assert rows[0]["name"] == "Léa & Rex"
    for second, east in [(5, 10), (10, 20), (25, 80), (30, 100), (36, 10)]:
        check_pose(rows[second], east, 0, 90)


def test_a_gpx_time_may_lack_its_seconds_or_be_unreadable(parisians, city):
    (parisians.home / "run.gpx").write_text(gpx((0, "2026-05-01T09:30Z"), (30, "2026-05-01 11:31+02:00"), (44, "noon")))
    rows = replayed(parisians, city, "run.gpx", seconds=70)
    for second, east in [(30, 15), (60, 30), (65, 37)]:
        check_pose(rows[second], east, 0, 90)


@pytest.mark.parametrize("cause", ["pause", "lost signal"])
def test_a_puppet_jumps_a_gap_in_its_track(parisians, city, cause):
    places = [-70, -68, -66, -64, 64, 66, 68, 70] if cause == "lost signal" else [-30, -28, 28, 30]
    text = gpx(*((x, f"2026-05-01T09:{30 + (x > 0)}:{2 * step:02}Z") for step, x in enumerate(places)))
    if cause == "pause":
        lines = text.split("\n")
        text = "\n".join(lines[:4] + ["</trkseg><trkseg>"] + lines[4:])
    (parisians.home / "run.gpx").write_text(text)
    easts = [town.to_map(float(row["lat"]), float(row["lon"]))[0]
             for row in replayed(parisians, city, "run.gpx", seconds=80)]
    assert min(map(abs, easts)) > 27 and easts[-1] == pytest.approx(places[-1], abs=0.5)


@pytest.mark.parametrize("number, kind", [("1", "bicycle"), ("9", "walker"), ("10", "walker")])
def test_a_numbered_gpx_type_is_read(parisians, city, number, kind):
    (parisians.home / "run.gpx").write_text(gpx((0, ""), (10, ""), kind=number))
    assert replayed(parisians, city, "run.gpx", seconds=2)[0]["puppet_kind"] == kind


def test_a_silent_puppet_fades_or_stays(parisians, city):
    (parisians.home / "ride.gpx").write_text(gpx((0, ""), (10, ""), kind="cycling"))
    rows = replayed(parisians, city, "ride.gpx", "--set", "puppet.stay_s=3.5", seconds=100)
    assert [row["state"] for row in rows[-2:]] == ["standing", "fading"]
    assert (rows[-1]["t"], rows[-1]["puppet_kind"]) == ("6", "bicycle")
    assert replayed(parisians, city, "ride.gpx", "--set", "puppet.stay_s=0", seconds=100)[-1]["t"] == "100"


@pytest.mark.parametrize("text, said", [
    (gpx((0, ""))[:-20], "line 4"), (gpx((9000, "")), "no place that is on"),
    ('<!DOCTYPE a [<!ENTITY b "c">]><gpx/>', "DOCTYPE"), ("<gpx>" * 99, "nested"), ("<kml/>", "not GPX"),
    ("hello", "neither"), ('{"format":"parisians puppets","version":2}', "later version"),
    ('{"format":"parisians puppets","version":1}\n{"t":0,"id":1}\n', "line 2: there is no place")])
def test_a_wrong_replay_is_named_with_its_line(parisians, city, text, said):
    (parisians.home / "wrong").write_text(text)
    message = parisians.refuses("simulate", "--city", city, "--seconds", 1, "--replay", "wrong")
    assert "wrong: " in message and said in message


@pytest.mark.parametrize("kind", ["walker", "car", "bus", "bicycle", "bird"])
def test_each_kind_is_drawn(parisians, city, kind):
    lat, lon = town.to_globe(0, 0)
    (parisians.home / "one").write_text('{"format":"parisians puppets","version":1}\n'
                                        + json.dumps({"t": 0, "id": 1, "kind": kind, "lat": lat, "lon": lon}))
    view = (*NOBODY, *IN_TOWN, "--size", "400x300", "--seed", 1)
    left, top, right, bottom = changed_box(parisians.snapshot(city, *view),
                                           parisians.snapshot(city, *view, "--replay", "one"))
    assert left < 200 < right and top < 150 < bottom
    assert (right - left > 50) == (kind == "walker"), "only a walker carries a portrait without a name"


def test_the_example_sender_leads_someone_whom_the_camera_can_follow(parisians, city):
    settings = parisians.home / "wall.json"
    settings.write_text('{"listen": 0}')
    app = Running(parisians, "--city", city, *NOBODY, *IN_TOWN, "--config", settings, "--show-fps")
    port = app.status()["listening"].rpartition(":")[2]
    places = ["{},{}".format(*town.to_globe(x, 80)) for x in (60, 70)]
    with subprocess.Popen([ROOT / "tools" / "send-puppet", "Zoé <i>", "--port", port, "--from", places[0], "--to",
                           places[1], "--seconds", str(PATIENCE_S)]) as sender:
        try:
            app.wait_for(puppets=1)
            assert app.ctl("follow", "zoe") == "Zoé <i>\n"
            app.wait_for(lambda status: town.to_map(status["lat"], status["lon"])[1] > 70, following="Zoé <i>")
        finally:
            sender.terminate()
    # The same port is had again after a change that needs a new listener.
    settings.write_text(json.dumps({"listen": int(port), "puppet.stay_s": 0.1}))
    wait_until(lambda: "reloaded" in app.log(), "the reload")
    app.wait_for(puppets=0, following=None, listening=f"127.0.0.1:{port}", fault=None)
    app.stop()
