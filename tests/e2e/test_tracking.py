"""Real positions over HTTP, and how they are shown."""

import math
import time

import pytest

import town
from program import wait_until
from wall import Wall, basic, place

HOME = (-40, -80)
LAT, LON = (round(degrees, 6) for degrees in town.to_globe(80, 0))


@pytest.fixture
def lea(wall):
    return wall.api("POST", "people", {"name": "Léa", "home": place(*HOME), "featured": True})


def shown_at(seen):
    return town.to_map(seen["shown"]["lat"], seen["shown"]["lon"])


@pytest.mark.parametrize("method, query, body", [
    ("GET", "id={id}&lat={lat}&lon={lon}&timestamp={s}&accuracy=12&speed=1", None),
    ("POST", "id={id}&lat={lat}&lon={lon}&timestamp={s}000", None),
    ("GET", "deviceid={id}&location={lat},{lon}&timestamp={iso}", None),
    ("POST", "", "id={id}&lat={lat}&lon={lon}&timestamp={iso}"),
    ("POST", "", '{{"device_id": "{id}", "location": {{"timestamp": "{iso}", '
                 '"coords": {{"latitude": {lat}, "longitude": {lon}, "accuracy": 5}}}}}}')])
def test_every_form_of_the_osmand_protocol(wall, lea, method, query, body):
    taken_s = int(time.time()) - 1000
    values = {"id": lea["tracker_token"], "lat": LAT, "lon": LON, "s": taken_s,
              "iso": time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(taken_s))}
    assert wall.request(method, f"/api/osmand?{query.format(**values)}", body and body.format(**values),
                        token=None).status == 200
    seen = wall.status()["tracked"][0]
    assert (seen["name"], seen["lat"], seen["lon"], seen["is_stale"]) == ("Léa", LAT, LON, True)
    assert 1000 <= seen["age_s"] <= time.time() - taken_s + 1 and seen["when"] == "Seen 15 min ago."


def test_owntracks_is_answered_whatever_it_sends_and_the_newest_fix_wins(wall, lea):
    def send(body):
        return wall.request("POST", "/api/location", body, basic(lea["tracker_token"]), token=None)

    assert [send(body).json for body in ("", {"_type": "waypoint", "lat": 1, "lon": 1})] == [[], []]
    for wrong in ("{", {"_type": "location"}, {"_type": "location", "lat": 91, "lon": 0},
                  {"_type": "location", "lat": "nan", "lon": 0}, {"_type": "location", "lat": 1, "lon": 1, "tst": "x"}):
        assert send(wrong).status == 400
    assert wall.tracked() == {}
    wall.report(lea, 0, 80, age_s=-10**6)
    wall.report(lea, 80, 0)
    wall.report(lea, -160, 0, age_s=60)
    wall.report(lea, 160, 80, acc=3000)
    assert math.dist(town.to_map(*(wall.tracked()["Léa"][key] for key in ("lat", "lon"))), (80, 0)) < 1


def test_the_featured_person_is_driven_along_the_streets_and_has_no_twin(wall, lea):
    wall.report(lea, 40, 0, age_s=10)
    assert wall.tracked()["Léa"]["where"] == "In Rue Haute."
    wall.ctl("follow", "Léa")
    wall.report(lea, 80, 30)
    wall.await_whereabouts("Léa", "On the move")
    path = []
    while "On the move" in (seen := wall.tracked()["Léa"])["where"]:
        path.append(shown_at(seen))
        time.sleep(0.1)
    assert all(min(abs(y), abs(x - 80)) < 8 for x, y in path) and math.dist(shown_at(seen), (80, 30)) < 8
    status = wall.wait_for(lambda status: math.dist(town.to_map(status["lat"], status["lon"]), (80, 30)) < 10)
    assert (status["following"], status["puppets"]) == ("Léa", 0)


def test_they_are_at_home_at_a_pin_or_at_the_rim(wall, lea):
    wall.api("POST", "pins", {"name": "Chez Mamie", "at": place(120, 80)})
    people = [wall.api("POST", "people", {"name": name}) for name in ("Hugo", "Zoé")]
    wall.report(lea, HOME[0] + 10, HOME[1])
    wall.report(people[0], 130, 75)
    wall.report(people[1], 0, -100250)
    seen = wall.tracked()
    assert [seen[name]["where"] for name in ("Léa", "Hugo", "Zoé")] == [
        "At home.", "At Chez Mamie.", "100 km beyond the map."]
    assert -town.RADIUS_M < shown_at(seen["Zoé"])[1] < -150


def test_named_places_only_gives_nothing_else_away(wall, lea):
    wall.report(lea, 80, 0)
    wall.api("POST", "sleep")
    wall.api("PATCH", f"people/{lea['id']}", {"named_places_only": True})
    for x, y in ((80, 0), (0, 50000)):
        wall.report(lea, x, y)
        seen = wall.tracked()["Léa"]
        assert (seen["lat"], seen["lon"], seen["where"], "shown" in seen) == (None, None, "Out and about.", False)
    places = []
    for aside in (5, -12):
        wall.report(lea, HOME[0] + aside, HOME[1])
        places.append(wall.await_whereabouts("Léa", "At home")["lat"])
    assert places[0] == places[1]


def test_in_the_end_they_go_back_to_their_day(wall, lea):
    wall.report(lea, 80, 0, age_s=13 * 3600)
    assert wall.tracked() == {}
    wall.report(lea, 80, 0)
    wall.api("PATCH", "settings", {"tracker.forget_s": 1})
    wait_until(lambda: not wall.tracked(), "the fix to be forgotten")
    assert wall.ctl("follow", "Léa") == "Léa\n"


def test_no_fix_is_stored_or_logged(wall, lea, parisians, city):
    wall.report(lea, 0, 0, lat=48.851234, lon=2.351234)
    assert wall.tracked()["Léa"]["lat"] == 48.851234
    assert b"48.8512" not in wall.request("GET", "/api/backup").body
    assert "48.85" not in wall.stop()
    assert not [file for file in wall.home.rglob("*") if file.is_file() and b"48.8512" in file.read_bytes()]
    assert Wall(parisians, "--city", city).status()["tracked"] == []
