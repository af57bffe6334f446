import time

import pytest
from PIL import ImageStat

import town
from program import NOBODY, THEMES, wait_until
from running import Running
from window import Window, same

VIEW = ("--size", "640x480", "--center", town.CENTER, "--camera", "still", "--seed", 1, *NOBODY)


def save(file, text):
    """As an editor does, so that the program never reads half of it."""
    draft = file.with_suffix(".draft")
    draft.write_text(text)
    draft.replace(file)


@pytest.fixture
def open_window(parisians, display, city):
    return lambda *arguments: Window(parisians, display, "--city", city, *VIEW, "--fps", 20, *arguments)


@pytest.fixture
def view(parisians, city):
    return lambda theme: parisians.snapshot(city, *VIEW, "--theme", theme)


def test_t_goes_through_the_themes_and_comes_round(open_window, view):
    window = open_window()
    for theme in ("auto", "parchment", *(name for name in THEMES if name != "parchment")):
        window.wait_for_picture(view(theme))
        window.key("t")
    window.key("t")
    window.wait_for_picture(view("parchment"))
    assert window.quit()["frames"] > 0


def test_a_running_program_follows_its_theme_file_and_keeps_the_last_good_one(parisians, open_window, view):
    file = parisians.home / "mine.json"
    file.write_text('{"streets.pavement": "#f00"}')
    window = open_window("--theme", file)
    red = window.wait_for_picture(view(file))

    save(file, '{"streets.carriageway": "#00f", "streets.pavement": "reddish"}')
    assert "streets.pavement" in window.next_message()
    window.wait_for_change(red)
    street = (0, 170, 640, 310)
    assert window.picture().crop(street) == red.crop(street)

    save(file, '{"streets.pavement": "#0f0"}')
    window.wait_for_picture(view(file))
    assert window.quit()["frames"] > 0


def test_t_gets_past_a_broken_theme(parisians, open_window, view):
    (parisians.home / "themes").mkdir()
    (parisians.home / "themes" / "broken.json").write_text("{")
    window = open_window("--theme", "parchment")
    window.key("t")
    assert "broken.json" in window.next_message()
    window.key("t")
    window.wait_for_picture(view("classic"))


def test_a_running_program_follows_the_hour_and_a_new_model(parisians, city):
    app = Running(parisians, "--city", city, *VIEW)
    app.ctl("set", "hour", 3)
    night = parisians.snapshot(city, *VIEW)
    assert ImageStat.Stat(night.convert("L")).mean[0] < 80
    wait_until(lambda: same(app.picture(), night), "the night")
    (parisians.home / "models").mkdir()
    save(parisians.home / "models" / "mine.txt", f"model Mast\nat {town.CENTER} 0\nbox gold 0 30 -4/-4 4/4\n")
    with_mast = parisians.snapshot(city, *VIEW)
    assert not same(with_mast, night)
    wait_until(lambda: same(app.picture(), with_mast), "the model")
    save(parisians.home / "models" / "mine.txt", "box gold\n")
    assert "mine.txt, line 1" in app.fault()


def test_the_light_follows_the_real_clock_in_the_zone_that_is_set(parisians, city):
    def lightness_at(hour):
        # The sign of these zones' names is the opposite of their offset.
        ahead = (hour - time.gmtime().tm_hour + 12) % 24 - 12
        app = Running(parisians, "--city", city, *VIEW, "--set", "clock=true",
                      "--set", f"timezone=Etc/GMT{-ahead:+}")
        wait_until(lambda: app.status().get("frames"), "a frame")
        lightness = ImageStat.Stat(app.picture().convert("L")).mean[0]
        app.stop()
        return lightness

    assert lightness_at(0) < lightness_at(12) / 2
