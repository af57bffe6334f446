"""The built-in themes are compared with each other and with themselves, and never with stored pixels."""

import itertools
import json

import pytest
from PIL import ImageChops, ImageFilter, ImageOps, ImageStat

import town
from program import ALL_OUT, NOBODY, THEMES, mean_difference

WIDTH, HEIGHT = 640, 480
VIEW = ("--size", f"{WIDTH}x{HEIGHT}", "--camera", "still", "--center", town.CENTER, "--seed", 1, "--zoom", 1,
        *NOBODY)
# Without these, a picture holds nothing but what the city puts there.
PLAIN = {"paper.grain": 0, "paper.stain": "none"}


def brightness(picture):
    return ImageStat.Stat(picture.convert("L")).mean[0]


@pytest.fixture
def draw(parisians, city):
    def with_keys(keys, *arguments):
        (parisians.home / "mine.json").write_text(json.dumps(PLAIN | keys))
        return parisians.snapshot(city, *VIEW, "--theme", "mine.json", *arguments)

    return with_keys


@pytest.mark.parametrize("zoom", [0.25, 1, 4, 12])
def test_each_theme_draws_a_map_of_its_own(parisians, city, zoom):
    pictures = {name: parisians.snapshot(city, *VIEW, "--zoom", zoom, "--theme", name) for name in THEMES}
    assert pictures.keys() >= {"parchment", "classic", "night"}
    for name, picture in pictures.items():
        assert ImageStat.Stat(picture.convert("L")).stddev[0] > 4, name
    # Some themes share their paper, so only the town is compared.
    half = min(round(town.RADIUS_M * zoom), HEIGHT // 2)
    middle = (WIDTH // 2 - half, HEIGHT // 2 - half, WIDTH // 2 + half, HEIGHT // 2 + half)
    for a, b in itertools.combinations(THEMES, 2):
        assert mean_difference(pictures[a].crop(middle), pictures[b].crop(middle)) > 5, (a, b)
    assert brightness(pictures["night"]) < brightness(pictures["parchment"]) / 2


@pytest.mark.parametrize("name", THEMES)
def test_prints_stand_out_in_each_theme(parisians, city, name):
    view = (*VIEW, "--zoom", 4, "--theme", name, "--set", "portrait.most=0")
    inked = ImageChops.difference(parisians.snapshot(city, *view), parisians.snapshot(city, *view, "--walkers", 800))
    assert sum(inked.convert("L").histogram()[70:]) > 200


def test_auto_fades_between_any_two_themes_as_the_sun_sets(parisians, city):
    def picture(theme, hour=12):
        return parisians.snapshot(city, *VIEW, "--theme", theme, "--set", f"hour={hour}", "--set", "timezone=UTC",
                                  "--set", "view.day_theme=classic", "--set", "view.night_theme=night")

    day, night = picture("classic"), picture("night")
    assert mean_difference(picture("auto", 12), day) == 0
    assert mean_difference(picture("auto", 0), night) == 0
    assert brightness(night) + 10 < brightness(picture("auto", 19.55)) < brightness(day) - 10


@pytest.mark.parametrize("name, same_done_after", [("invert", ImageOps.invert),
                                                   ("grayscale", lambda picture: picture.convert("L").convert("RGB"))])
def test_a_colour_filter_acts_on_the_whole_picture(draw, name, same_done_after):
    crowd = ("--zoom", 4, "--walkers", 800)
    difference = ImageChops.difference(draw({f"filters.{name}": True}, *crowd), same_done_after(draw({}, *crowd)))
    assert sum(difference.convert("L").histogram()[8:]) < WIDTH * HEIGHT / 1000


def test_sepia_leaves_only_browns(draw):
    picture = draw({"base": "night", "filters.sepia": True}, "--walkers", 800)
    assert all(red >= green >= blue for _, (red, green, blue) in picture.getcolors(WIDTH * HEIGHT))
    assert ImageStat.Stat(picture.convert("L")).stddev[0] > 4


def test_blur_softens_by_degrees_and_keeps_the_tone(draw):
    pictures = [draw({"filters.blur": radius}) for radius in (0, 0.5, 1, 4)]
    edges = [brightness(picture.filter(ImageFilter.FIND_EDGES)) for picture in pictures]
    assert all(softer < 0.95 * sharper for sharper, softer in itertools.pairwise(edges))
    assert brightness(pictures[-1]) == pytest.approx(brightness(pictures[0]), abs=3)


@pytest.mark.parametrize("key, flip", [("flip_horizontal", ImageOps.mirror), ("flip_vertical", ImageOps.flip)])
def test_a_flip_mirrors_the_map_and_the_people_on_it(draw, key, flip):
    def layout(flipped):
        keys = {"water.colour": "#f00", "green.park": "#00f", "people.prints": "#0f0", "people.specks": "#0f0"}
        picture = draw(keys | {f"filters.{key}": flipped}, *ALL_OUT, "--walkers", 300, "--set", "portrait.most=0",
                       "--center", "{},{}".format(*town.to_globe(20, 30)))
        red, green, blue = picture.split()
        people = ImageChops.subtract(green, ImageChops.lighter(red, blue)).point(lambda level: 255 * (level > 100))
        return picture.reduce(16), people

    (plain, people), (flipped, flipped_people) = layout(False), layout(True)
    assert mean_difference(flip(plain), flipped) < mean_difference(plain, flipped) / 3
    astray = ImageChops.subtract(flipped_people, flip(people).filter(ImageFilter.MaxFilter(5)))
    assert brightness(astray) < brightness(flipped_people) / 20


@pytest.mark.parametrize("zoom", [0.5, 1, 2])
def test_the_amenity_layer_marks_each_place_in_its_colour_and_nothing_else(draw, zoom):
    colours = {"cafe": (255, 0, 0), "restaurant": (0, 255, 0), "theatre": (0, 0, 255), "hotel": (255, 0, 255)}
    keys = {f"amenities.{kind}": "#" + bytes(colour).hex() for kind, colour in colours.items()}
    keys |= {"lettering.colour": "none"}
    layer = draw(keys | {"amenities.show": True}, "--zoom", zoom)
    changed = ImageChops.difference(layer, draw(keys, "--zoom", zoom))
    for kind, at in town.AMENITIES.items():
        x, y = (int(side / 2 + metres * zoom * 23000 / 12000) for side, metres in zip((WIDTH, HEIGHT), at))
        assert layer.getpixel((x, y)) == pytest.approx(colours[kind], abs=30), kind
        changed.paste(0, (x - 14, y - 14, x + 14, y + 14))
    assert changed.getbbox() is None


def test_a_bad_theme_is_a_failure_that_names_the_key(parisians, city):
    (parisians.home / "bad.json").write_text('{"green": {"tree": "leafy"}}')
    message = parisians.refuses("snapshot", "--city", city, "--out", "a.png", "--theme", "bad.json")
    assert "bad.json" in message and "green.tree" in message
