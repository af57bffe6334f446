"""What a paired phone changes, and that it lasts."""

import json
import os
import random
import threading
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from PIL import ImageChops

import town
from map_server import MapServer, reply, serve
from program import ALL_OUT, NOBODY, wait_until
from wall import Wall, place

LEA = {"name": "Léa Martin", "home": "Rue du Four", "age": 34, "colour": "blue", "featured": True}
PARTY = {"name": "Fête", "show": "party", "at": "Rue Haute", "date": "2026-05-12", "until": "05-13",
         "days": ["tuesday"], "hours": "11:00-01:30"}


def restarted(parisians, wall, *arguments, **more):
    wall.kill()
    return Wall(parisians, *arguments, token=wall.token, **more)


def names(wall, which="people"):
    return [entry["name"] for entry in wall.api("GET", which)]


def test_a_person_is_added_edited_and_removed_while_the_world_goes_on(wall, parisians, city):
    before = wall.wait_for(lambda status: status["simulated_s"] > 1)
    lea = wall.api("POST", "people", LEA)
    assert wall.api("POST", "follow", {"name": "lea"}) == {"following": "Léa Martin"}
    wall.wait_for(following="Léa Martin")
    guest = wall.api("POST", "people", {"name": "Hugo"})
    assert wall.api("PATCH", f"people/{lea['id']}", {"age": 35, "colour": None}) == {
        key: value for key, value in (lea | {"age": 35}).items() if key != "colour"}
    day = wall.api("GET", f"people/{lea['id']}/day")
    assert (day["age"], day["day"][0]["from"], day["day"][-1]["to"]) == (35, "00:00", "24:00")
    assert json.loads(parisians.run("diary", "--city", city, "Léa").stdout)["age"] == 35
    wall.api("DELETE", f"people/{guest['id']}")
    assert wall.status()["following"] == "Léa Martin"
    wall.api("DELETE", f"people/{lea['id']}")
    after = wall.wait_for(following=None)
    assert after["simulated_s"] > before["simulated_s"] and after["frames"] > before["frames"]
    assert names(wall) == [] and wall.refusal("GET", f"people/{lea['id']}", status=404)


def test_a_stranger_who_is_followed_is_the_same_stranger_afterwards(wall, parisians, city):
    stranger = json.loads(parisians.run("diary", "--city", city, 40).stdout)["name"]
    wall.ctl("follow", stranger)
    wall.api("POST", "people", LEA)
    wall.wait_for(lambda status, since=wall.status()["simulated_s"]: status["simulated_s"] > since + 1)
    assert wall.status()["following"] == stranger


def test_a_person_can_be_added_without_routines_too(parisians, city):
    wall = Wall(parisians, "--city", city, *ALL_OUT).paired()
    lea = wall.api("POST", "people", LEA)
    assert wall.ctl("follow", "Léa") == "Léa Martin\n"
    assert "no day" in wall.refusal("GET", f"people/{lea['id']}/day", status=409)


@pytest.mark.parametrize("which, entry, words", [
    ("people", {}, "name"), ("people", {"name": "léa martin"}, "already"), ("people", {"name": "A", "age": 300}, "age"),
    ("people", {"name": "A", "homme": "x"}, "home"), ("people", {"name": "A", "home": "Nowhere Lane"}, "Nowhere Lane"),
    ("people", {"name": "A", "work": "10,10"}, "10,10"), ("people", {"name": "A\nB"}, "one line"),
    ("people", {"name": "A", "named_places_only": "yes"}, "boolean"), ("pins", {"name": "A"}, "at"),
    ("pins", {"name": "A", "at": "Rue Haute", "mark": "skull"}, "star"),
    ("occasions", {"name": "A", "date": "13-45"}, "date")])
def test_a_wrong_entry_is_explained_and_changes_nothing(wall, which, entry, words):
    wall.api("POST", "people", LEA)
    before = wall.api("GET", which)
    assert words in wall.refusal("POST", which, entry)
    assert wall.api("GET", which) == before


def test_pins_occasions_and_messages_are_drawn_and_taken_away(parisians, city):
    wall = Wall(parisians, "--city", city, *NOBODY, "--theme", "parchment", "--set", "life.occasions=false").paired()
    wall = restarted(parisians, wall, "--city", city, *NOBODY, "--theme", "parchment", "--set", "life.occasions=false")

    def shows_more():
        return ImageChops.difference(wall.picture(), bare).crop((0, 0, 320, 200)).getbbox() is not None

    bare = wall.picture()
    for which, entry in (("pins", {"name": "<b>Ici</b>", "at": place(0, 0)}),
                         ("occasions", PARTY | {"at": place(0, 0)})):
        added = wall.api("POST", which, entry)
        assert entry.items() <= added.items()
        wait_until(shows_more, which)
        wall.api("DELETE", f"{which}/{added['id']}")
        wait_until(lambda: not shows_more(), f"the {which} to go")
    wall.api("POST", "message", {"text": "<i>À table !</i> {name} %s"})
    assert shows_more()
    wall.api("PATCH", "settings", {"message.lasts_s": 0.5})
    wait_until(lambda: not shows_more(), "the message to go")
    assert "200 bytes" in wall.refusal("POST", "message", {"text": "x" * 201})


def test_the_owners_files_are_listed_and_edited_but_never_written(parisians, city):
    files = {"names": "name,home,featured\nLéa,Rue du Four,yes\nHugo,,yes\nA Stranger,,\n",
             "pins": '[{"name": "Ici", "at": "Rue Haute"}]', "occasions": json.dumps([PARTY])}
    for key, text in files.items():
        (parisians.home / key).write_text(text)
    arguments = ("--city", city, *(f"--set={key}={key}" for key in files))
    wall = Wall(parisians, *arguments).paired()
    lea, hugo = wall.api("GET", "people")
    wall.api("PATCH", f"people/{lea['id']}", {"name": "Léonie"})
    wall.api("DELETE", f"people/{hugo['id']}")
    wall.api("DELETE", f"pins/{wall.api('GET', 'pins')[0]['id']}")
    assert PARTY.items() <= wall.api("GET", "occasions")[0].items()
    wall = restarted(parisians, wall, *arguments)
    assert (names(wall), names(wall, "pins"), wall.ctl("follow", "Léonie")) == (["Léonie"], [], "Léonie\n")
    assert wall.api("GET", "people")[0]["tracker_token"] == lea["tracker_token"]
    assert "Hugo" in wall.refusal("POST", "follow", {"name": "Hugo"})
    assert {key: (parisians.home / key).read_text() for key in files} == files
    (parisians.home / "names").write_text(files["names"] + "Zoé,,yes\n")
    wait_until(lambda: wall.request("POST", "/api/follow", {"name": "Zoé"}).status == 200, "the file to be read")
    assert names(wall) == ["Léonie", "Zoé"]


def test_an_address_is_completed_from_any_part(wall):
    for typed, first in (("rue du fo", "Rue du Four"), ("rue ecol", "Rue des Écoles"),
                         ("jardin%20s", "Jardin des Simples")):
        match = wall.api("GET", f"find?q={typed.replace(' ', '+')}")[0]
        assert (match["name"], match["value"]) == (first, first)
    assert wall.api("GET", "find?q=zzz") == wall.api("GET", "find?q=") == wall.api("GET", "find?q=%ff,,") == []


def test_the_camera_goes_where_it_is_sent(wall, parisians):
    wall.api("POST", "camera", {"at": place(80, -80)})
    wall.wait_for(lambda status: abs(town.to_map(status["lat"], status["lon"])[0] - 80) < 1)
    wall.api("POST", "camera", {"move": "closer"})
    wall.wait_for(zoom=8)
    wall.ctl("look", "Jardin des Simples")
    wall.wait_for(lambda status: town.to_map(status["lat"], status["lon"])[1] < -110)
    assert "outside" in parisians.refuses("ctl", "look", "10,10")


def test_sleep_hours_go_by_their_own_time_zone(wall):
    hour = datetime.now(ZoneInfo("Asia/Tokyo")).hour
    wall.api("PATCH", "settings", {"sleep.wake_s": 1, "sleep.timezone": "Asia/Tokyo",
                                   "sleep.hours": f"{hour}-{(hour + 2) % 24}"})
    wall.ctl("wake")
    wall.wait_for(state="asleep")
    wall.api("PATCH", "settings", {"sleep.timezone": "America/Lima"})
    wall.wait_for(state="awake")


def test_no_confirmed_change_is_lost_to_a_kill(parisians, city):
    wall = Wall(parisians, "--city", city).paired()
    chance, added, pace = random.Random(1), [], 2
    for round_number in range(5):
        threading.Timer(chance.uniform(0.1, 0.6), wall.process.kill).start()
        with pytest.raises(OSError):
            for number in range(10000):
                added.append(wall.api("POST", "pins", {"name": f"{round_number} {number}", "at": "Rue Haute"})["name"])
                pace = wall.api("PATCH", "settings", {"pace": pace + 0.125})["pace"]
        wall = restarted(parisians, wall, "--city", city)
        assert set(added) <= set(names(wall, "pins")) and wall.get("pace") >= pace
        pace = wall.get("pace")
    assert added and wall.status()["fault"] is None


def test_a_save_removes_the_drafts_of_dead_writers_alone(wall):
    # No process has an id above 2 to the 22nd.
    kept = {f"roster.json.{os.getpid()}.part", "roster.json.mine.part"}
    for name in (*kept, "roster.json.5000000.part"):
        (wall.home / name).write_text("{")
    wall.api("POST", "people", LEA)
    assert {file.name for file in wall.home.glob("roster*.part")} == kept


def test_a_change_that_cannot_be_stored_is_not_confirmed(wall):
    for name in ("roster.json", "choices.json"):
        (wall.home / name).symlink_to("/dev/full")
    assert "free space" in wall.refusal("POST", "people", LEA, status=500)
    assert "only until the next start" in wall.refusal("PATCH", "settings", {"pace": 3}, status=500)
    assert names(wall) == []


def test_damaged_stores_are_reported_and_kept(parisians, city):
    for name in ("roster.json", "phones.json"):
        (parisians.home / name).write_text('{"version": 1, "peo')
    wall = Wall(parisians, "--city", city)
    assert "roster.json" in wall.fault() and "phones.json" in wall.fault()
    wall.paired().api("POST", "people", LEA)
    wall.wait_for(fault=None)
    assert {file.name for file in parisians.home.glob("*.damaged")} == {"roster.json.damaged", "phones.json.damaged"}


def test_a_backup_brings_everything_to_another_wall(wall, parisians, city):
    lea = wall.api("POST", "people", LEA | {"named_places_only": True})
    wall.api("POST", "pins", {"name": "Ici", "at": "Rue Haute", "mark": "heart"})
    wall.api("POST", "occasions", PARTY)
    wall.api("PATCH", "settings", {"view.theme": "night", "sleep.sunday": "01:00-01:01"})
    backup = wall.api("GET", "backup")
    wall.kill()
    for name in ("roster.json", "choices.json"):
        (wall.home / name).unlink()
    wall = Wall(parisians, "--city", city, token=wall.token)
    wall.api("POST", "people", {"name": "Later"})
    wall.api("PATCH", "settings", {"pace": 5})
    saved = "\ufeff// Kept by Léa\r\n" + json.dumps(backup, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert wall.request("PUT", "/api/backup", saved.encode("utf-16-le")).status == 200
    assert (wall.api("GET", "backup"), wall.status()["theme"], wall.get("pace")) == (backup, "night", 2)
    wall.report(lea, 0, 0)
    for wrong, words in (({"names": []}, "not a backup"), (backup | {"version": 2}, "later"),
                         (backup | {"version": "1"}, "the number 1"),
                         (backup | {"pins": [{"name": "A"}], "settings": {"pace": 9}}, "pins, entry 1"),
                         (backup | {"people": [LEA, LEA], "settings": {"pace": 9}}, "already")):
        assert words in wall.refusal("PUT", "backup", wrong)
    assert wall.api("GET", "backup") == backup


def test_an_uploaded_map_becomes_the_town_and_a_bad_one_loses_nothing(parisians, city):
    wall = Wall(parisians, "--set", f"view.center={town.CENTER}", "--city", city, view=()).paired()
    wall.api("POST", "pins", {"name": "Ici", "at": place(0, 0)})
    wall.api("PUT", "town/map?name=../../holiday.jpg", b"\xff\xd8 no map")
    failure = wall.await_bake()
    assert (failure["bake"], failure["name"]) == ("failed", "town") and "holiday.jpg" in failure["doing"]
    wall.api("PUT", "town/map?name=Neustadt.osm", town.osm_xml(50.1, 8.7).encode())
    assert {"bake": "done", "name": "Neustadt"}.items() <= wall.await_bake().items()
    assert wall.api("GET", "pins")[0]["is_on_map"] is False
    assert [file.name for file in (wall.home / "maps").iterdir()] == ["city"]
    assert restarted(parisians, wall, view=()).status()["city"] == "Neustadt"


def test_a_town_is_downloaded_in_the_background_and_can_be_stopped(parisians, city):
    with MapServer() as server:
        wall = Wall(parisians, "--city", city, "--set", f"download.overpass_url={server.url}", "--set",
                    "download.tries=1").paired()
        assert "Lyon" in names(wall, "town/places")
        for wrong in ({}, {"place": "--out=x"}, {"center": "north"}, {"center": "50,8", "radius_m": 9000}):
            wall.refusal("POST", "town", wrong)
        server.play(server.stall)
        wall.api("POST", "town", {"place": "lyon"})
        wait_until(lambda: server.requests, "the download")
        wall.wait_for(lambda status, frames=wall.status()["frames"]: status["frames"] > frames + 5, city="town")
        assert "already" in wall.refusal("POST", "town", {"place": "Nice"}, status=409)
        wall.api("DELETE", "town/bake")
        assert wall.await_bake()["bake"] == "idle"
        server.play(reply(404))
        wall.api("POST", "town", {"place": "Nice"})
        assert wall.await_bake()["bake"] == "failed"
        server.play(serve(town.osm_xml(45.762, 4.833).encode()))
        wall.api("POST", "town", {"place": "Lyon", "radius_m": 250})
        assert (wall.await_bake()["bake"], wall.status()["city"]) == ("done", "Lyon")


def test_a_town_that_the_owners_files_do_not_suit_is_refused(parisians, city):
    (parisians.home / "pins.json").write_text(json.dumps([{"name": "Ici", "at": place(0, 0)}]))
    wall = Wall(parisians, "--city", city, "--set", "pins=pins.json").paired()
    wall.api("PUT", "town/map?name=Neustadt.osm", town.osm_xml(50.1, 8.7).encode())
    assert 'pin "Ici"' in wall.await_bake()["doing"]
    assert wall.status()["city"] == "town" and not (wall.home / "maps" / "city").exists()


def test_health_tells_of_a_fault_in_plain_words(wall):
    assert all(check["ok"] for check in wall.api("GET", "health")["checks"])
    wall.api("PATCH", "settings", {"mqtt.url": "mqtt://127.0.0.1:1"})
    wait_until(lambda: wall.api("GET", "status")["mqtt_fault"], "the fault")
    faults = [check for check in wall.api("GET", "health")["checks"] if not check["ok"]]
    assert [(check["title"], check["text"]) for check in faults] == [("Home Assistant", "It is not connected.")]
