"""What is chosen on the screen or through `ctl` is remembered."""

import json

import pytest

from program import NOBODY, wait_until
from running import IN_TOWN, Running
from window import Window, changed_box


@pytest.fixture
def start(parisians, city):
    return lambda *arguments: Running(parisians, "--city", city, *IN_TOWN, *arguments)


@pytest.fixture
def choices(parisians):
    return parisians.home / "choices.json"


def test_a_choice_outlasts_a_reload_new_names_and_a_kill(parisians, start, choices):
    settings, names = parisians.home / "settings.json", parisians.home / "names.txt"
    settings.write_text('{"names": "names.txt", "view.theme": "classic"}')
    names.write_text("Mamie\n")
    app = start()
    app.ctl("theme", "night")
    app.ctl("set", "pace", "7")
    assert json.loads(choices.read_text())["version"] == 1

    settings.write_text('{"names": "names.txt", "view.theme": "classic", "walk.noise": 3}')
    wait_until(lambda: app.get("walk.noise") == 3, "the reload")
    app.ctl("follow", "mamie")
    names.write_text("Papi\n")
    assert (app.wait_for(following="Papi")["theme"], app.get("pace")) == ("night", 7)

    app.process.kill()
    app.process.wait()
    app = start()
    assert (app.status()["theme"], app.get("pace")) == ("night", 7)


@pytest.mark.parametrize("while_running", [True, False])
def test_a_later_edit_of_the_key_in_a_file_replaces_the_choice(parisians, start, while_running):
    app = start()
    app.ctl("theme", "night")
    app.ctl("set", "pace", "7")
    if not while_running:
        app.stop()
    (parisians.home / "settings.json").write_text('{"view.theme": "classic"}')
    app = app if while_running else start()
    app.wait_for(theme="classic")
    assert app.get("pace") == 7
    # Taking the edit back does not bring the old choice back.
    (parisians.home / "settings.json").write_text("{}")
    app.wait_for(theme="auto")


def test_a_flag_wins_over_a_choice_from_an_earlier_run_but_not_over_a_new_one(start):
    app = start("--theme", "classic")
    app.ctl("theme", "night")
    assert app.status()["theme"] == "night"
    app.stop()
    app = start("--theme", "classic")
    assert app.status()["theme"] == "classic"
    app.stop()
    assert start().status()["theme"] == "night"


def test_reset_forgets_one_choice_or_all(start):
    app = start()
    for key, value in (("pace", 7), ("view.zoom", 8), ("input.lock", "all")):
        app.ctl("set", key, value)
    app.ctl("reset", "pace")
    assert (app.get("pace"), app.get("view.zoom")) == (2, 8)
    app.ctl("reset")
    app.stop()
    assert start().get("input.lock") == "none"


@pytest.mark.parametrize("words, status, hint", [
    (["set", "pase", "3"], 2, 'Did you mean "pace"'), (["set", "pace", "fast"], 2, "pace"),
    (["set", "view.center", "0,0"], 1, "is outside"), (["set", "names", "absent.txt"], 1, "absent.txt"),
    (["get", "pase"], 1, 'Did you mean "pace"'), (["reset", "pase"], 1, 'Did you mean "pace"')])
def test_a_wrong_choice_is_refused_and_not_remembered(parisians, start, choices, words, status, hint):
    app = start()
    assert hint in parisians.refuses("ctl", *words, status=status)
    assert app.status()["fault"] is None
    assert not choices.exists()


def test_with_nowhere_to_write_it_says_so_and_goes_on(parisians, start, choices):
    app = start()
    (choices / "in the way").mkdir(parents=True)  # Not even root can replace a folder with a file.
    assert "only until the next start" in parisians.run("ctl", "theme", "night").stderr
    assert "choices.json" in app.wait_for(theme="night")["fault"]


@pytest.mark.parametrize("text", ['{"version": 1, "chosen": {"pa', '{"version": 2, "chosen": {"pace": 3}}'])
def test_a_file_of_choices_that_cannot_be_read_is_reported_and_kept(start, choices, text):
    choices.write_text(text)
    app = start()
    assert "choices.json" in app.fault()
    app.ctl("set", "pace", "7")
    assert app.status()["fault"] is None
    assert choices.with_name("choices.json.damaged").read_text() == text


def test_a_remembered_theme_that_has_gone_does_not_stop_the_start(parisians, start):
    file = parisians.home / "mine.json"
    file.write_text('{"streets.pavement": "#f00"}')
    app = start()
    app.ctl("theme", "mine.json")
    app.stop()
    file.unlink()
    app = start()
    assert "mine.json" in app.wait_for(theme="auto")["fault"]
    app.ctl("reset")
    app.wait_for(fault=None)


def test_the_theme_key_is_remembered_until_the_menu_goes_back_to_the_defaults(parisians, display, city, choices):
    view = ("--size", "640x480", *IN_TOWN, "--seed", 1, *NOBODY)
    arguments = (parisians, display, "--city", city, *view, "--fps", 20, "--set", "input.hold_s=5")
    classic = parisians.snapshot(city, *view, "--theme", "classic")
    window = Window(*arguments)
    window.key("t")
    window.wait_for_picture(parisians.snapshot(city, *view, "--theme", "parchment"))
    window.key("t")
    window.wait_for_picture(classic)
    window.quit()

    window = Window(*arguments)
    window.wait_for_picture(classic)
    window.click(320, 240, button=3)
    menu = window.wait_for_change(classic)
    top = changed_box(classic, menu)[1]
    window.click(320, 480 - top - 45)
    window.wait_for_change(menu)
    window.click(320, 250)
    window.wait_for_picture(parisians.snapshot(city, *view))
    assert json.loads(choices.read_text())["chosen"] == {}
