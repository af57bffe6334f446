import pytest
from PIL import ImageChops, ImageStat

import town
from program import NOBODY

VIEW = ("--size", "480x320", "--camera", "still", "--center", town.CENTER)


def differ(a, b):
    return ImageChops.difference(a, b).getbbox() is not None


@pytest.mark.parametrize("zoom", [0.3, 1, 4, 16])
def test_it_draws_a_map_at_any_zoom(parisians, city, zoom):
    picture = parisians.snapshot(city, *VIEW, *NOBODY, "--zoom", zoom)
    assert picture.size == (480, 320)
    assert ImageStat.Stat(picture.convert("L")).stddev[0] > 4


def test_one_seed_gives_one_picture_and_time_changes_it(parisians, city):
    def picture(*arguments):
        return parisians.snapshot(city, *VIEW, "--walkers", 500, *arguments)

    first = picture("--seed", 1)
    assert not differ(first, picture("--seed", 1, "--threads", 1))
    assert differ(first, picture("--seed", 2))
    assert differ(first, picture("--seed", 1, "--seconds", 5))


@pytest.mark.parametrize("zoom", [0.5, 4])
def test_the_first_picture_already_has_prints_or_specks(parisians, city, zoom):
    def picture(walkers):
        return parisians.snapshot(city, *VIEW, "--zoom", zoom, "--seed", 1, "--set", "portrait.most=0",
                                  "--walkers", walkers).convert("L")

    inked = ImageChops.difference(picture(0), picture(500)).histogram()
    assert sum(inked[30:]) > 200


def test_a_theme_file_colours_the_river(parisians, city):
    (parisians.home / "red.json").write_text('{"water": {"colour": "#ff0000"}}')
    river = "{},{}".format(*town.to_globe(0, sum(town.RIVER_Y) / 2))
    picture = parisians.snapshot(city, *VIEW, "--center", river, "--theme", "red.json")
    red, green, blue = ImageStat.Stat(picture.crop((200, 140, 280, 180))).mean
    assert red > 2 * max(green, blue)


def test_a_picture_that_cannot_be_written_is_a_failure(parisians, city):
    assert "absent/a.png" in parisians.refuses("snapshot", "--city", city, "--out", "absent/a.png")


def test_an_unknown_theme_is_refused_and_leaves_no_file(parisians, city):
    assert "parchment" in parisians.refuses("snapshot", "--city", city, "--out", "a.png", "--theme", "parchmint")
    assert not list(parisians.home.glob("a.png*"))


@pytest.mark.parametrize("width, height", [(12000, 400), (480, 12000)])
def test_a_poster_is_the_same_map_from_edge_to_edge(parisians, city, width, height):
    # Little tile memory, so that the poster must be drawn a few tiles at a time.
    view = (*VIEW, "--zoom", 16, *NOBODY, "--set", "tiles.memory_mb=16")
    poster = parisians.snapshot(city, *view, "--size", f"{width}x{height}")
    assert poster.size == (width, height)
    for share in (-0.45, 0, 0.45):
        right, down = (round(share * side) if side == 12000 else 0 for side in (width, height))
        centre = "{},{}".format(*town.to_globe(right * 12000 / 23000 / 16, down * 12000 / 23000 / 16))
        detail = parisians.snapshot(city, *view, "--center", centre).crop((0, 0, 480, 260))
        left, top = width // 2 + right - 240, height // 2 + down - 160
        assert not differ(poster.crop((left, top, left + 480, top + 260)), detail)
