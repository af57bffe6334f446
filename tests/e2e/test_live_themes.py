import pytest

import town
from program import NOBODY, THEMES
from window import Window

VIEW = ("--size", "640x480", "--center", town.CENTER, "--camera", "still", "--seed", 1, *NOBODY)


def save(file, text):
    """As an editor does, so that the piece never reads half of it."""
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
    for theme in ("parchment", *(name for name in THEMES if name != "parchment")):
        window.wait_for_picture(view(theme))
        window.key("t")
    window.wait_for_picture(view("parchment"))
    assert window.quit()["frames"] > 0


def test_a_running_piece_follows_its_theme_file_and_keeps_the_last_good_one(parisians, open_window, view):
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
    window = open_window()
    window.key("t")
    assert "broken.json" in window.next_message()
    window.key("t")
    window.wait_for_picture(view("classic"))
