"""The weather and the seasons: what they change in the picture, and where live weather comes from."""

from urllib.parse import parse_qs, urlsplit

import pytest
from PIL import ImageStat

import town
from program import ALL_OUT, NOBODY, THEMES, mean_difference, wait_until
from running import IN_TOWN, Running
from weather_server import WeatherServer, forecast

VIEW = ("--center", town.CENTER, "--size", "480x360", "--zoom", 2, "--seed", 1)
WHOLE = ("--center", town.CENTER, "--size", "640x640", "--zoom", 1, "--seed", 1)
CROWD = (*ALL_OUT, "--walkers", 150, "--vehicles", 0, "--birds", 0, "--set", "portrait.most=0")


@pytest.fixture
def server():
    started = WeatherServer()
    yield started
    started.close()


def sets(**settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key.replace('__', '.')}={value}")]


def live(parisians, city, server):
    return Running(parisians, "--city", city, *IN_TOWN, *NOBODY, *sets(weather="live", weather_url=server.url))


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_shows_snow_and_winter(parisians, city, theme):
    summer, winter, snow = (parisians.snapshot(city, *WHOLE, *NOBODY, "--theme", theme, *sets(date=date, **more))
                            for date, more in [("2026-01-15", {"effects__seasons": "false"}), ("2026-01-15", {}),
                                               ("2026-01-15", {"weather": "snow"})])
    assert mean_difference(summer, winter) > 0.05
    assert ImageStat.Stat(snow).mean[2] > ImageStat.Stat(winter).mean[2] + 5


@pytest.mark.parametrize("weather, effect", [("cloud", "clouds"), ("fog", "fog"), ("rain", "rain"), ("clear", "water"),
                                             ("rain", "umbrellas"), ("snow", "snowfall"), ("snow", "snow_cover"),
                                             ("snow", "snow_prints")])
def test_each_effect_has_its_switch(parisians, city, weather, effect):
    shown = (*(WHOLE if effect == "water" else VIEW), *CROWD, "--seconds", 40, *sets(weather=weather))
    without = parisians.snapshot(city, *shown, "--set", f"effects.{effect}=false")
    assert mean_difference(parisians.snapshot(city, *shown), without) > 0


def test_clouds_cast_shadows_by_moonlight(parisians, city):
    shown = (*WHOLE, "--seconds", 40, *sets(weather="cloud", hour=1))
    without = parisians.snapshot(city, *shown, "--set", "effects.clouds=false")
    assert mean_difference(parisians.snapshot(city, *shown), without) > 0


def test_the_snow_keeps_more_prints_as_time_goes_by(parisians, city):
    def kept(seconds):
        shown = (*VIEW, *CROWD, "--seconds", seconds, *sets(weather="snow"))
        return mean_difference(parisians.snapshot(city, *shown),
                               parisians.snapshot(city, *shown, *sets(effects__snow_prints="false")))

    assert kept(240) > 1.5 * kept(10)


def test_auto_is_clear_in_a_snapshot_and_made_up_in_a_window(parisians, city, server):
    assert parisians.snapshot(city, *VIEW, *NOBODY) == parisians.snapshot(city, *VIEW, *NOBODY, *sets(weather="clear"))
    app = Running(parisians, "--city", city, *IN_TOWN, *NOBODY, *sets(weather="auto", weather_url=server.url))
    seen = set()
    for day in range(1, 29):
        app.ctl("set", "date", f"2026-11-{day:02}")
        seen.add(app.status()["weather"])
    assert seen >= {"clear", "cloud", "rain"}
    assert server.requests == []


def test_live_weather_is_asked_for_once_and_credited(parisians, city, server):
    app = live(parisians, city, server)
    status = app.wait_for(weather_is_live=True)
    assert (status["weather"], status["temperature_c"], status["weather_fault"]) == ("rain", 11, None)
    app.wait_for(lambda later: later["uptime_s"] > status["uptime_s"] + 2)
    (request,) = server.requests
    assert float(parse_qs(urlsplit(request).query)["latitude"][0]) == pytest.approx(town.LAT, abs=0.01)
    app.ctl("set", "weather", "fog")
    app.wait_for(weather="fog", weather_is_live=False)

    server.body = forecast(weather_code=0, cloud_cover=0, precipitation=0, temperature_2m=16)
    windless = (*VIEW, *NOBODY, *sets(effects__water="false"))
    credited = parisians.snapshot(city, *windless, *sets(weather="live", weather_url=server.url))
    plain = parisians.snapshot(city, *windless, *sets(weather="clear"))
    assert credited.crop((0, 0, 480, 280)) == plain.crop((0, 0, 480, 280))
    assert credited != plain


@pytest.mark.parametrize("changes, name", [({"weather_code": 45, "precipitation": 0}, "fog"),
                                           ({"weather_code": 73, "temperature_2m": -3, "snow_depth": None}, "snow"),
                                           ({"weather_code": 3, "precipitation": 0, "interval": 0}, "cloud"),
                                           ({"weather_code": 95, "precipitation": "lots"}, "rain")])
def test_codes_are_understood_whatever_else_is_missing(parisians, city, server, changes, name):
    server.body = forecast(**changes)
    assert live(parisians, city, server).wait_for(weather_is_live=True)["weather"] == name


BAD_REPLIES = {"status 400": (400, b'{"error": true, "reason": "no"}'), "is empty": (200, b""),
               "no forecast": (200, b"<html>Log in to this network</html>"), "over 64 kB": (200, b"[" * 100000),
               "no usable": (200, forecast(temperature_2m=1e9)), "weather_code": (200, b'{"current": [1]}')}


@pytest.mark.parametrize("fault", BAD_REPLIES)
def test_a_bad_reply_falls_back_to_auto(parisians, city, server, fault):
    server.status, server.body = BAD_REPLIES[fault]
    app = live(parisians, city, server)
    failed = app.wait_for(lambda status: status["weather_fault"])
    assert fault in failed["weather_fault"] and not failed["weather_is_live"] and failed["fault"] is None
    assert fault in app.log()
    app.ctl("set", "weather", "auto")
    assert app.wait_for(weather_fault=None)["temperature_c"] == failed["temperature_c"]


def test_a_silent_server_holds_up_no_frame_and_no_stop(parisians, city, server):
    server.body = None
    app = live(parisians, city, server)
    wait_until(lambda: server.requests, "the request")
    frames = app.status()["frames"]
    assert not app.wait_for(lambda status: status["frames"] > frames + 10)["weather_is_live"]
    app.stop()


def test_a_snapshot_says_when_it_has_no_live_weather(parisians, city, server):
    server.status = 503
    result = parisians.run("snapshot", "--city", city, "--out", "a.png", *VIEW, *NOBODY,
                           *sets(weather="live", weather_url=server.url))
    assert "status 503" in result.stderr and "weather_url" in result.stderr
