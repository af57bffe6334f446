"""The owner's file of occasions: what it puts in the picture, and how a wrong one is refused."""

import json

import pytest

import town
from program import NOBODY, mean_difference
from written_osm import Map, as_xml

BIRTHDAY = '{"name": "Léa <b>&", "date": "03-21", "at": "%s"}' % town.CENTER


def picture(parisians, city, date, hour=12, *more):
    return parisians.snapshot(city, *NOBODY, "--center", town.CENTER, "--size", "400x400", "--zoom", 1,
                              "--set", f"date={date}", "--set", f"hour={hour}", *more)


@pytest.mark.parametrize("text, encoding", [('{"version": 1, "occasions": [%s]}', "utf-8"),
                                            ("// Ours\r\n[%s,]", "utf-16")])
def test_a_birthday_is_shown_on_its_day_alone(parisians, city, text, encoding):
    (parisians.home / "ours.json").write_bytes((text % BIRTHDAY).encode(encoding))
    for date, is_shown in [("2027-03-21", True), ("2027-03-22", False)]:
        ours = picture(parisians, city, date, 12, "--set", "occasions=ours.json")
        assert (ours != picture(parisians, city, date)) == is_shown


def test_fireworks_have_their_switch(parisians, city):
    (parisians.home / "ours.json").write_text(json.dumps([{"name": "Ours", "show": "fireworks", "at": town.CENTER}]))
    shown = (parisians, city, "2027-06-12", 22.75, "--set", "occasions=ours.json", "--zoom", 0.5)
    assert mean_difference(picture(*shown), picture(*shown, "--set", "effects.spectacles=false")) > 0


def test_the_streets_are_lit_in_december(parisians, city):
    for date, are_lit in [("2026-11-26", False), ("2026-12-26", True)]:
        shown = (parisians, city, date, 21, "--zoom", 4)
        assert (picture(*shown) != picture(*shown, "--set", "life.occasions=false")) == are_lit


@pytest.mark.parametrize(
    "sides, splay, are_lit", [([], 0, False), ([1], 0, False), ([1, -1], 0, True), ([1, -1], 8, False)]
)
def test_garlands_hang_only_between_houses_that_line_the_street(parisians, sides, splay, are_lit):
    street = Map()
    street.way([(-150, 0), (150, 0)], highway="secondary")
    for side in sides:
        near, far = 9 * side, 22 * side
        front = [(x, near + side * splay * (x // 12 % 2)) for x in range(-60, 61, 12)]
        street.way([*front, (60, far), (-60, far), front[0]], building="yes")
    (parisians.home / "street.osm").write_text(as_xml(street.elements()))
    city = parisians.home / "street"
    parisians.run("bake", "street.osm", "--center", town.CENTER, "--radius", 200, "--out", city)
    shown = (parisians, city, "2026-12-26", 21, "--zoom", 4)
    assert (picture(*shown) != picture(*shown, "--set", "life.occasions=false")) == are_lit


@pytest.mark.parametrize("text, hint", [
    ('[\n{"date": "03-21"}]', "line 2"),
    ('[{"name": "Ours", "date": "21/03"}]', '"07-14"'),
    ('[{"name": "Ours", "date": "02-30"}]', '"07-14"'),
    ('[{"name": "Ours", "until": "03-21"}]', '"date"'),
    ('[{"name": "Ours", "hours": "evening"}]', "15:00-18:00"),
    ('[{"name": "Ours", "show": "firework"}]', "fireworks"),
    ('[\n\n{"name": "Ours", "at": "2.35,48.85"}]', 'line 3, occasion "Ours": it is outside'),
    ('{"version": 2, "occasions": []}', "version 1"),
    (json.dumps([{"name": "Ours"}] * 201), "200"),
], ids=range(9))
def test_a_wrong_file_is_refused_with_its_cure(parisians, city, text, hint):
    (parisians.home / "ours.json").write_text(text)
    message = parisians.refuses("simulate", "--city", city, "--seconds", 0, "--set", "occasions=ours.json")
    assert "ours.json" in message and hint in message
