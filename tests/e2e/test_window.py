"""Where it can, a test waits for the very picture that `snapshot` draws of the place where the camera should end."""

import json
import re
import signal

import pytest

import town
from program import ALL_OUT, AT_NOON, NOBODY, PATIENCE_S, wait_until
from window import Window, changed_box

WIDTH, HEIGHT = 640, 480
M_PER_PX = 12000 / 23000 / 4
# A click must not turn into a hold, however late its second half comes.
VIEW = ("--size", f"{WIDTH}x{HEIGHT}", "--center", town.CENTER, "--zoom", 4, "--camera", "still", "--seed", 1,
        *NOBODY, "--set", "input.hold_s=5")
CROWD = ("--walkers", 3000, "--set", "portrait.most=0")


@pytest.fixture
def open_window(parisians, display, city):
    return lambda *arguments: Window(parisians, display, "--city", city, *VIEW, "--fps", 20, *arguments)


@pytest.fixture
def view(parisians, city):
    """The picture with the camera moved by so many pixels of the opening zoom."""
    def draw(*arguments, right=0, down=0):
        centre = "{},{}".format(*town.to_globe(right * M_PER_PX, down * M_PER_PX))
        return parisians.snapshot(city, *VIEW, "--center", centre, *arguments)

    return draw


@pytest.fixture
def window(open_window, view):
    """An empty town, with all its tiles in."""
    opened = open_window()
    opened.wait_for_picture(view())
    return opened


def moved_px(figures):
    return tuple(metres / M_PER_PX for metres in town.to_map(figures["lat"], figures["lon"]))


def test_the_steady_state_of_a_window_leaves_out_its_start(parisians, display, city):
    app = parisians.start("run", "--city", city, *VIEW, *CROWD, *AT_NOON, "--quit-after", 2, "--steady-after", 1,
                          "--stats", "stats.json", DISPLAY=display)
    assert app.wait(PATIENCE_S) == 0
    figures = json.loads((parisians.home / "stats.json").read_text())
    steady = figures["steady"]
    assert 0 < steady["simulated_s"] < figures["simulated_s"] and steady["frames_shed"] <= figures["frames_shed"]
    assert min(steady[key] for key in ("fps", "core_percent", "times_real", "outdoors")) > 0
    assert steady.keys() >= {"overlapping_percent", "errands_per_person_hour"}


def test_it_quits_by_itself_and_writes_its_figures(parisians, display, city):
    app = parisians.start("run", "--city", city, *VIEW, *CROWD, *AT_NOON, "--quit-after", 1, "--stats", "stats.json",
                          DISPLAY=display)
    assert app.wait(PATIENCE_S) == 0
    figures = json.loads((parisians.home / "stats.json").read_text())
    assert figures.keys() >= {"fps", "frame_ms_p50", "frame_ms_p99", "simulated_s", "frames_with_missing_tile"}
    for key in ("frames", "first_frame_s", "rss_anon_mb", "walkers_in_view"):
        assert figures[key] > 0, key
    assert (figures["lat"], figures["lon"], figures["zoom"]) == pytest.approx((town.LAT, town.LON, 4), abs=1e-6)


def test_it_stops_cleanly_when_told_to(window):
    window.process.send_signal(signal.SIGTERM)
    assert window.figures()["frames"] > 0


@pytest.mark.parametrize("key, way", [("Right", (1, 0)), ("Left", (-1, 0)), ("Down", (0, 1)), ("Up", (0, -1))])
def test_arrows_pan(window, key, way):
    before = window.picture()
    window.xdotool("keydown", key)
    try:
        window.wait_for_change(before)
    finally:
        window.xdotool("keyup", key)
    right, down = moved_px(window.quit())
    assert right * way[0] + down * way[1] > 0.4
    assert right * way[1] + down * way[0] == pytest.approx(0, abs=0.01)


def test_plus_and_minus_zoom_along_the_ladder(window, view):
    window.key("plus", "plus")
    window.wait_for_picture(view("--zoom", 8))
    window.key("minus", "minus", "minus", "minus")
    window.wait_for_picture(view("--zoom", 2))
    assert window.quit()["zoom"] == 2


def test_a_drag_carries_the_map_and_0_goes_home(window, view):
    window.point(400, 300)
    window.xdotool("mousedown", 1)
    window.point(350, 280)
    window.point(300, 240)
    window.xdotool("mouseup", 1)
    window.wait_for_picture(view(right=100, down=60))
    window.key("0")
    window.wait_for_picture(view())
    assert moved_px(window.quit()) == pytest.approx((0, 0), abs=1)


def test_the_wheel_zooms_about_the_pointer(window, view):
    window.point(WIDTH // 2 + 200, HEIGHT // 2 - 100)
    window.xdotool("click", "--repeat", 2, 4)
    window.wait_for_picture(view("--zoom", 8, right=100, down=-50))
    assert moved_px(window.quit()) == pytest.approx((100, -50), abs=1)


def test_a_held_button_pans_toward_the_pointer(open_window, view):
    window = open_window("--set", "input.hold_s=0.2")
    before = window.wait_for_picture(view())
    window.point(WIDTH // 2 - 150, HEIGHT // 2 + 150)
    window.xdotool("mousedown", 1)
    try:
        window.wait_for_change(before)
    finally:
        window.xdotool("mouseup", 1)
    right, down = moved_px(window.quit())
    assert down > 0.4
    assert right == pytest.approx(-down, rel=0.05)


def test_with_edge_tap_a_click_in_the_band_pans(open_window, view):
    window = open_window("--set", "input.edge_tap=true")
    before = window.wait_for_picture(view())
    window.click(WIDTH - 10, HEIGHT // 2)
    window.wait_for_change(before)
    right, down = moved_px(window.quit())
    assert right > 0.4
    assert abs(down) < right / 20


def test_the_right_button_opens_the_menu_whose_first_row_comes_closer(window, view):
    before = window.picture()
    window.click(WIDTH // 2, HEIGHT // 2, button=3)
    left, top, right, bottom = changed_box(before, window.wait_for_change(before))
    window.click((left + right) // 2, top + (bottom - top) // 9)
    window.click(5, 5)
    window.wait_for_picture(view("--zoom", 8))
    assert window.quit()["zoom"] == 8


def test_a_click_on_someone_follows_them(open_window):
    window = open_window(*CROWD, *ALL_OUT)
    on_the_pavement = round(5 / M_PER_PX)
    window.click(WIDTH // 2 + 2 * on_the_pavement, HEIGHT // 2 + on_the_pavement)
    assert len(window.quit()["following"].split()) >= 2


@pytest.mark.parametrize("key", ["f", "h", "question"])
def test_a_key_shows_its_panel_and_hides_it_again(window, key):
    before = window.picture()
    window.key(key)
    left, top, right, bottom = changed_box(before, window.wait_for_change(before))
    assert 80 < right - left < WIDTH and bottom - top > 60
    window.key(key)
    window.wait_for_picture(before)


def top_of(picture):
    return picture.crop((0, 0, WIDTH, 120)).tobytes()


@pytest.fixture
def busy_street(open_window, view):
    """The street south of the river, with all its tiles in. Nobody can walk into the top of this picture."""
    arguments = ("--center", "{},{}".format(*town.to_globe(0, 170)), "--set", "heat.open=0")
    empty = top_of(view(*arguments))
    opened = open_window(*CROWD, *arguments, "--pace", 10)
    opened.wait_for(lambda picture: top_of(picture) == empty, "the tiles")
    return opened


def test_space_stops_the_crowd_and_starts_it_again(busy_street):
    window = busy_street
    top = top_of(window.picture())
    window.key("space")
    window.wait_for(lambda picture: top_of(picture) != top, "the notice")
    still = window.picture()
    # The help card proves that frames have gone by.
    window.key("h")
    window.wait_for_change(still)
    window.key("h")
    window.wait_for_picture(still)
    window.key("space")
    street = (0, 180, WIDTH, 300)
    window.wait_for(lambda picture: picture.crop(street) != still.crop(street), "the crowd to move")
    assert window.quit()["simulated_s"] > 0


def test_v_shows_what_a_parisian_sees(busy_street):
    top = top_of(busy_street.picture())
    busy_street.key("v")
    busy_street.wait_for(lambda picture: top_of(picture) != top, "the panel of g, h, p and f")
    busy_street.key("v")
    assert busy_street.wait_for(lambda picture: top_of(picture) == top, "the panel to go")


def test_a_resized_window_shows_more_of_the_map(window, view):
    window.resize(800, 560)
    window.wait_for_picture(view("--size", "800x560"))
    figures = window.quit()
    assert (figures["width"], figures["height"]) == (800, 560)


def test_the_tuning_panel_saves_a_slider_and_keeps_the_rest_of_the_file(parisians, open_window, view):
    file = parisians.home / "mine.json"
    file.write_text('{\n  // Slow, for the hall\n  "pace": 1, "flock": {"wiggle": 2 /* calm */},\n}\n')
    window = open_window("--config", file)
    before = window.wait_for_picture(view())
    window.key("u")
    left, top, right, bottom = changed_box(before, window.wait_for_change(before))
    window.click(right - (right - left) // 5, top + (bottom - top) // 8)
    window.click(left + (right - left) * 5 // 8, HEIGHT - top - (bottom - top) // 10)
    wait_until(lambda: "wiggle_angle" in file.read_text(), "the settings to be saved")
    assert '// Slow, for the hall\n  "pace": 1, "flock": {"wiggle": 2 /* calm */},\n}' in file.read_text()
    assert int(re.search(r'"flock.wiggle_angle": (\d+)', file.read_text())[1]) > 120
    assert "reloaded" in window.next_message()
