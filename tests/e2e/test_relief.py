"""The default picture: its clock, its light, its scale, and users' models."""

import json

import pytest
from PIL import ImageChops, ImageStat

import town
from program import NOBODY, mean_difference

VIEW = ("--size", "640x480", "--camera", "still", "--center", town.CENTER, "--seed", 1, "--zoom", 2, *NOBODY)
MAST = f"""# A model of my own.
version 1
model Mât, Mast
at {town.CENTER} 0
both box #ff0000 0 30 -4/2 4/8   # Two towers.
windows dark 20 25 2 4
"""


def lightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


def red_pixels(picture):
    red, green, _ = picture.split()
    return sum(ImageChops.subtract(red, green).histogram()[100:])


@pytest.fixture
def at(parisians, city):
    def snapshot(hour, *arguments, zone="Europe/Paris", date="2026-05-12"):
        return parisians.snapshot(city, *VIEW, "--set", f"hour={hour}", "--set", f"timezone={zone}",
                                  "--set", f"date={date}", *arguments)

    return snapshot


@pytest.fixture
def models(parisians):
    folder = parisians.home / "models"
    folder.mkdir()
    return folder


def test_the_default_is_relief_by_day_and_by_night(at):
    assert at(13) == at(13, "--theme", "relief")
    assert at(3) == at(3, "--theme", "relief-night")
    assert lightness(at(3)) < lightness(at(13)) / 2


def test_the_date_and_the_zone_set_the_hour_of_dusk(at):
    assert lightness(at(19, date="2026-12-21")) < lightness(at(19, date="2026-06-21")) / 2
    assert lightness(at(21, zone="UTC")) < lightness(at(21)) / 2


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Tokyo", "Pacific/Auckland"])
def test_a_far_owner_sees_the_city_in_the_light_of_their_own_hour(at, zone):
    assert lightness(at(1, zone=zone)) < lightness(at(12, zone=zone)) / 2


def test_the_light_runs_on_with_the_world(at):
    assert at(9, "--seconds", 3600) == at(10)
    assert at(9) != at(10)


def test_a_step_of_the_sun_is_too_small_to_notice_and_dusk_is_warm(at):
    assert 0 < mean_difference(at(17), at(17.07)) < 1
    assert 0 < mean_difference(at(21.6), at(21.61)) < 4

    def warmth(picture):
        red, _, blue = ImageStat.Stat(picture).mean
        return red / blue

    assert warmth(at(20.8)) > 1.08 * warmth(at(13))


def test_the_flat_themes_ignore_the_hour(at):
    assert at(3, "--theme", "parchment") == at(15, "--theme", "parchment")


@pytest.mark.parametrize("setting, cure", [
    ("date=2026-02-30", "YYYY-MM-DD"), ("date=12/05/2026", "YYYY-MM-DD"), ("timezone=Paris", "Europe/Paris"),
    ("timezone=/etc/localtime", "Europe/Paris")])
def test_a_wrong_date_or_zone_is_refused(parisians, city, setting, cure):
    assert cure in parisians.refuses("snapshot", "--city", city, "--out", "x.png", "--set", setting, status=2)


def test_a_screen_twice_as_large_shows_the_same_picture(parisians, city):
    view = ("--camera", "still", "--center", town.CENTER, "--seed", 1, "--walkers", 300, "--set", "portrait.most=0")
    usual = parisians.snapshot(city, *view, "--size", "1920x1080").reduce(4)
    assert mean_difference(parisians.snapshot(city, *view, "--size", "3840x2160").reduce(8), usual) < 5
    assert mean_difference(parisians.snapshot(city, *view, "--size", "3840x2160", "--zoom", 4).reduce(8), usual) > 10


@pytest.mark.parametrize("saved", [
    MAST.encode(), MAST.replace("\n", "\r\n").encode("utf-8-sig"), MAST.encode("utf-16"), MAST.encode("cp1252"),
    MAST.replace(" ", "\t").replace("box", "BOX").rstrip().encode(), MAST.replace(",2.", ", 2.").encode(),
    MAST.replace(" ", "\u00a0").encode()])
def test_a_user_s_model_is_drawn_however_it_was_saved(at, models, saved):
    assert red_pixels(at(13)) < 100
    (models / "mine.txt").write_bytes(saved)
    assert red_pixels(at(13)) > 2000
    assert red_pixels(at(13, "--theme", "parchment")) < 100


def test_a_later_model_replaces_one_of_the_same_name(at, models):
    (models / "a.txt").write_text(MAST)
    (models / "b.txt").write_text(f"model mat\nat {town.CENTER} 0\n")
    assert red_pixels(at(13)) < 100


@pytest.mark.parametrize("line, said", [
    ("bax stone 0 1 0/0 1/1", 'Did you mean "box"'), ("box marble 0 1 0/0 1/1", "one of stone"),
    ("box stone 5 1 0/0 1/1", "a height above 5"), ("box stone 0 1 0/0", "ends too soon"),
    ("box stone 0 1 0,0 1/1", "such as 40/-12"), ("box stone 0 nan 0/0 1/1", "Give a number"),
    ("box stone 0 1e9 0/0 1/1", "to 1000"), ("rise 1 2", "Remove it"), ("version 2", "newer"),
    ("turn 100 0/0 turn 100 0/0 beam iron 1 0/0/0 1/1/1", "over 1000 copies"),
    ("turn 100 0/0 turn 10 0/0 lattice iron 0 9 0/0 1/1 0/0 1/1 100 1", "over 300000")])
def test_a_wrong_model_is_refused_with_its_line_and_the_cure(parisians, city, models, line, said):
    (models / "mine.txt").write_text(MAST + line + "\n")
    message = parisians.refuses("snapshot", "--city", city, "--out", "x.png")
    assert "mine.txt, line 7" in message and said in message


@pytest.mark.parametrize("zoom, is_led", [(1, True), (2, False)])
def test_specks_lead_the_smallest_prints(parisians, city, zoom, is_led):
    (parisians.home / "mine.json").write_text(json.dumps({"relief.show": True, "people.specks": "#f00"}))
    picture = parisians.snapshot(city, "--theme", "mine.json", "--size", "640x480", "--seed", 1, "--zoom", zoom,
                                 "--walkers", 2000, "--vehicles", 0)
    red, green, _ = picture.split()
    assert (sum(ImageChops.subtract(red, green).histogram()[200:]) > 200) == is_led


def test_a_user_s_theme_is_flat_unless_it_asks_for_relief(parisians, at):
    (parisians.home / "flat.json").write_text("{}")
    (parisians.home / "raised.json").write_text(json.dumps({"relief.show": True}))
    assert at(13, "--theme", "flat.json") == at(13, "--theme", "parchment")
    assert mean_difference(at(13, "--theme", "raised.json"), at(13, "--theme", "parchment")) > 5
