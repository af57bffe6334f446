"""Homes, households and days, as the diary, the trace and the picture show them."""

import csv
import json
import math

import pytest
from PIL import ImageChops

import town
from program import NOBODY, mean_difference

HOME = (-60, -70)
OFFICE = (120, 70)
SCHOOL = (-140, 70)


def degrees(at):
    return "%.7f,%.7f" % town.to_globe(*at)


def place(record):
    return town.to_map(float(record["lat"]), float(record["lon"]))


def hours(text):
    return int(text[:2]) + int(text[3:]) / 60


@pytest.fixture
def family(parisians):
    """In the order of their ids: a parent, a child, a dog and a grandparent."""
    people = [{"name": "Léa Martin", "age": 38, "home": degrees(HOME), "work": degrees(OFFICE), "colour": "#0000ff"},
              {"name": "Tom Martin", "age": 6, "work": degrees(SCHOOL)},
              {"name": "Pistache", "kind": "dog"},
              {"name": "Odile Martin", "age": 71}]
    file = parisians.home / "family.json"
    file.write_text(json.dumps([person | {"household": "Martin", "featured": True} for person in people]))
    return "--names", file


def diary(parisians, city, *arguments):
    return json.loads(parisians.run("diary", "--city", city, *arguments).stdout)


def trace(parisians, city, *arguments, seconds):
    """By moment, the rows of each id."""
    parisians.simulate(city, *NOBODY, "--trace", "trace.csv", *arguments, seconds=seconds)
    moments = {}
    for row in csv.DictReader((parisians.home / "trace.csv").read_text().splitlines()):
        moments.setdefault(float(row["t"]), {})[int(row["id"])] = row
    return moments


def test_a_diary_tells_who_someone_is_and_covers_their_day(parisians, city, family):
    lea = diary(parisians, city, *family, "lea")
    assert (lea["name"], lea["age"], lea["date"]) == ("Léa Martin", 38, "2026-05-12")
    assert lea["household"] == ["Odile Martin", "Tom Martin", "Pistache"]
    assert math.dist(place(lea["home"]), HOME) < 20
    assert [entry["from"] for entry in lea["day"]] + ["24:00"] == ["00:00"] + [entry["to"] for entry in lea["day"]]
    assert lea["day"][0]["activity"] == "sleep"
    assert math.dist(place(next(entry for entry in lea["day"] if entry["activity"] == "work")), OFFICE) < 25
    assert "Odile, Tom and Pistache" in " ".join(lea["card"])


def test_a_card_shows_no_age_that_the_owner_did_not_give(parisians, city, family):
    assert diary(parisians, city, *family, "Pistache")["card"][0] == "A dog."
    assert diary(parisians, city, *family, "Odile")["card"][0] == "71, retired."


def test_a_child_has_school_on_weekdays_only(parisians, city, family):
    def lessons(date):
        day = diary(parisians, city, *family, "--set", f"date={date}", "Tom")["day"]
        return [entry for entry in day if entry["activity"] == "school"]

    [tuesday] = lessons("2026-05-12")
    assert hours(tuesday["from"]) < 9 and hours(tuesday["to"]) > 16 and math.dist(place(tuesday), SCHOOL) < 25
    assert lessons("2026-05-17") == lessons("2026-12-25") == []


def test_a_stranger_is_the_same_after_a_restart_with_another_seed(parisians, city):
    stranger = diary(parisians, city, "--walkers", 100, "--seed", 1, 42)
    assert diary(parisians, city, "--walkers", 100, "--seed", 2, stranger["name"]) == stranger
    tomorrow = diary(parisians, city, "--walkers", 100, "--set", "date=2026-05-13", 42)
    assert tomorrow["home"] == stranger["home"] and tomorrow["day"] != stranger["day"]


def test_the_diary_says_why_it_has_nothing_to_tell(parisians, city):
    assert '"Zyxwv"' in parisians.refuses("diary", "--city", city, "Zyxwv")
    assert "nobody" in parisians.refuses("diary", "--city", city, "--walkers", 5, 5)
    assert "life.routines" in parisians.refuses("diary", "--city", city, "--set", "life.routines=false", 0, status=2)


def test_the_family_lives_the_day_that_its_diaries_tell(parisians, city, family):
    moments = trace(parisians, city, *family, "--set", "hour=0", "--every", 60, seconds=86340)
    assert [row["kind"] for row in moments[0].values()] == ["walker", "walker", "dog", "walker"]
    for id in range(4):
        for entry in diary(parisians, city, *family, id)["day"]:
            start_h, end_h = hours(entry["from"]), hours(entry["to"])
            if entry["activity"] in ("sleep", "home", "work", "school") and end_h - start_h > 0.5:
                row = moments[round((start_h + end_h) * 30) * 60][id]
                assert row["state"] == "indoors" and math.dist(place(row), place(entry)) < 1, entry
    for rows in moments.values():
        if rows[1]["state"] == "walking":
            assert min(math.dist(place(rows[1]), place(rows[adult])) for adult in (0, 3)) < 10
    assert all(any(rows[id]["state"] == "walking" for rows in moments.values()) for id in range(4))


@pytest.mark.parametrize("routines", ["true", "false"])
def test_your_own_people_keep_within_their_roaming_distance(parisians, city, routines):
    people = [{"name": name, "age": 70, "home": degrees(HOME), "household": name, "featured": True}
              for name in "ABCDEF"]
    (parisians.home / "us.json").write_text(json.dumps(people))
    moments = trace(parisians, city, "--names", "us.json", "--seed", 1, "--set", f"life.routines={routines}", "--set",
                    "walk.roam_m=120", "--set", "hour=8", "--every", 20, seconds=10 * 3600)
    assert 30 < max(math.dist(place(row), HOME) for rows in moments.values() for row in rows.values()) <= 120


def test_a_portrait_rests_on_the_house_while_its_owner_is_in(parisians, city, family):
    def blue_pixels(at, hour):
        red, _, blue = parisians.snapshot(city, *family, *NOBODY, "--set", f"hour={hour}", "--theme", "parchment",
                                          "--center", degrees(at), "--zoom", 4, "--size", "500x500").split()
        return sum(ImageChops.subtract(blue, red).histogram()[80:])

    assert blue_pixels(HOME, 3) > 100 and blue_pixels(OFFICE, 3) == 0
    assert blue_pixels(OFFICE, 11) > 100 and blue_pixels(HOME, 11) == 0


def test_a_home_is_marked_while_everyone_is_out(parisians, city):
    def picture(*arguments):
        return parisians.snapshot(city, *arguments, *NOBODY, "--set", "hour=11", "--center", degrees(HOME), "--zoom", 4,
                                  "--size", "240x240")

    parisians.run("names", "add", "us.csv", "Léa", "--featured", "--home", degrees(HOME), "--work", degrees(OFFICE))
    assert ImageChops.difference(picture("--names", "us.csv"), picture()).getbbox() is not None


@pytest.mark.parametrize("text, encoding", [
    ('{"version": 1, "pins": [{"name": "Hôtel <b>&", "at": "%s", "mark": "key"}]}', "utf-8"),
    ('// Ours\r\n[{"name": "Hôtel <b>&", "at": "%s", "mark": "key", "every_min": 5,},]', "utf-16"),
])
def test_a_pin_is_drawn_with_its_name_and_mark(parisians, city, text, encoding):
    def picture(pins):
        (parisians.home / "pins.json").write_bytes((pins % degrees(HOME)).encode(encoding))
        return parisians.snapshot(city, "--set", "pins=pins.json", *NOBODY, "--center", degrees(HOME), "--zoom", 2,
                                  "--size", "300x300")

    pinned = picture(text)
    assert mean_difference(pinned, picture(text.replace("key", "heart"))) > 0
    assert mean_difference(pinned, picture(text.replace("<b>", ""))) > 0


@pytest.mark.parametrize("text, hint", [
    ('[\n{"name": "Ours"}]', 'line 2'),
    ('[\n{"name": "Ours", "at": "rue des Ecloes"}]', "Rue des Écoles"),
    ('[\n\n{"name": "Ours", "at": "2.35,48.85"}]', 'line 3, pin "Ours": it is outside'),
    ('[{"name": "Ours", "at": "Rue Haute", "mark": "hart"}]', "heart"),
    ('[{"name": "Ours", "at": "Rue Haute", "every": 5}]', "every_min"),
    ('{"version": 2, "pins": []}', "version 1"),
    (json.dumps([{"name": "Ours", "at": "Rue Haute"}] * 101), "100"),
], ids=range(7))
def test_a_wrong_file_of_pins_is_refused_with_its_cure(parisians, city, text, hint):
    (parisians.home / "pins.json").write_text(text)
    message = parisians.refuses("simulate", "--city", city, "--seconds", 0, "--set", "pins=pins.json")
    assert "pins.json" in message and hint in message
