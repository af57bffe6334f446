"""Home Assistant's side of the wall, through a real broker."""

import io
import json
import socket
import subprocess
import time

import pytest
from PIL import Image

import town
from broker import Broker, relay
from program import wait_until
from wall import Wall


@pytest.fixture
def broker(tmp_path):
    server = Broker(tmp_path)
    yield server.start()
    server.stop()


@pytest.fixture
def start(parisians, city):
    (parisians.home / "family.json").write_text(json.dumps(
        [{"name": name, "featured": True} for name in ("Léa Martin", "Hugo Martin")]))
    return lambda url, **environment: Wall(parisians, "--city", city, "--names", "family.json",
                                           "--set", f"mqtt.url={url}", **environment)


def positions(wall):
    return {each["name"]: (each["lat"], each["lon"]) for each in wall.status()["tracked"]}


def test_discovery_describes_every_entity_and_each_has_a_state(broker, start):
    start(broker.url)
    device = broker.device()
    assert device["dev"]["ids"] and device["dev"]["name"] == device["o"]["name"] == "Parisians"
    entities = device["cmps"]
    assert {key: entity["p"] for key, entity in entities.items()} == {
        "awake": "switch", "theme": "select", "camera": "select", "weather": "select", "follow": "select",
        "pace": "number", "message": "text", "picture": "image", "take_picture": "button", "outdoors": "sensor",
        "problem": "binary_sensor", "fault": "sensor"}
    assert len({entity["unique_id"] for entity in entities.values()}) == len(entities)
    assert entities["follow"]["options"] == ["nobody", "Léa Martin", "Hugo Martin"]
    broker.await_payload(device["availability_topic"], "online")
    wait_until(lambda: entities["picture"]["image_topic"] in broker.seen, "a picture")
    assert Image.open(io.BytesIO(broker.seen[entities["picture"]["image_topic"]])).size == (320, 240)
    for entity in entities.values():
        if "options" in entity:
            assert broker.seen[entity["state_topic"]].decode() in entity["options"]
    assert int(broker.seen[entities["outdoors"]["state_topic"]]) > 0


def test_each_command_is_obeyed_and_its_state_comes_back(broker, start):
    wall = start(broker.url)
    for entity, key, value in (("theme", "view.theme", "night"), ("camera", "camera.mode", "drift"),
                               ("weather", "weather", "fog"), ("pace", "pace", 3.5), ("message", "message.text", "Hé")):
        broker.command(entity, str(value))
        broker.await_state(entity, str(value))
        assert wall.get(key) == value
    for entity, payload, status in (("follow", "Hugo Martin", {"following": "Hugo Martin"}),
                                    ("follow", "nobody", {"following": None}), ("awake", "OFF", {"state": "asleep"}),
                                    ("awake", "ON", {"state": "awake"})):
        broker.command(entity, payload)
        wall.wait_for(**status)
        broker.await_state(entity, payload)
    topic = broker.device()["cmps"]["picture"]["image_topic"]
    broker.seen.pop(topic, None)
    broker.command("take_picture", "PRESS")
    wait_until(lambda: topic in broker.seen, "another picture")
    wall.ctl("theme", "classic")
    broker.await_state("theme", "classic")


def test_wrong_and_retained_commands_change_nothing(broker, start):
    wall = start(broker.url)
    broker.command("pace", "9", retain=True)
    broker.await_state("pace", "9")
    wall.ctl("set", "pace", "4")
    wall.kill()
    wall = start(broker.url)
    wall.wait_for(mqtt_connected=True)
    for entity, payload in (("theme", "/etc/passwd"), ("camera", "wild"), ("message", b"\xff\x00"),
                            ("follow", b"\xff"), ("awake", "x" * 100000), ("weather", "rain")):
        broker.command(entity, payload)
    broker.await_state("weather", "rain")
    assert [wall.get(key) for key in ("pace", "view.theme", "camera.mode", "message.text")] == [4, "auto", "still", ""]


def test_a_fault_is_reported_without_its_path(broker, start):
    wall = start(broker.url)
    broker.await_state("problem", "OFF")
    (wall.home / "settings.json").write_text("{oops")
    broker.await_state("problem", "ON")
    topic = broker.device()["cmps"]["fault"]["state_topic"]
    wait_until(lambda: broker.seen[topic].startswith(b"settings.json, line 1"), "the fault")


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_the_will_says_that_it_is_offline(broker, start, ending):
    wall = start(broker.url)
    topic = broker.device()["availability_topic"]
    broker.await_payload(topic, "online")
    getattr(wall, ending)()
    broker.await_payload(topic, "offline")


def test_it_comes_back_after_the_broker_and_after_home_assistant(broker, start):
    broker.stop()
    wall = start(broker.url)
    assert "does not answer" in wall.wait_for(lambda status: status["mqtt_fault"])["mqtt_fault"]
    for theme in ("night", "classic"):
        broker.start().command("theme", theme)
        wall.wait_for(theme=theme, mqtt_connected=True, mqtt_fault=None)
        broker.stop()
        wall.wait_for(mqtt_connected=False)
    broker.start().await_state("theme", "classic")
    broker.seen.clear()
    broker.publish("homeassistant/status", "online")
    broker.await_state("theme", "classic")


def test_a_wrong_password_and_a_silent_broker_are_told_apart_while_frames_go_on(broker, start):
    wall = start(broker.url.replace("map:", "map:x"))
    assert "password" in wall.wait_for(lambda status: status["mqtt_fault"])["mqtt_fault"]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        wall.ctl("set", "mqtt.url", f"mqtt://127.0.0.1:{silent.getsockname()[1]}")
        wall.wait_for(lambda status, frames=wall.status()["frames"]: status["frames"] > frames + 20, mqtt_fault=None)
        wall.ctl("set", "mqtt.url", broker.url)
        wall.wait_for(mqtt_connected=True)


@pytest.mark.parametrize("delay_s", [0, 0.05])
def test_tls_takes_only_a_trusted_certificate(tmp_path, start, delay_s):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert",
                    "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"],
                   cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    broker = Broker(tmp_path, f"listener {port} 127.0.0.1\ncertfile {tmp_path}/cert\nkeyfile {tmp_path}/key\n").start()
    try:
        with relay(port, delay_s) as far_port:
            url = broker.url.replace("mqtt:", "mqtts:").replace(str(broker.port), str(far_port))
            wall = start(url)
            assert "certificate" in wall.wait_for(lambda status: status["mqtt_fault"])["mqtt_fault"]
            wall.kill()
            start(url, SSL_CERT_FILE=str(tmp_path / "cert"))
            broker.await_state("awake", "ON")
    finally:
        broker.stop()


@pytest.mark.parametrize("delay_s", [0, 0.05])
def test_tls_to_a_plain_port_is_told_from_no_answer(broker, start, delay_s):
    with relay(broker.port, delay_s) as far_port:
        wall = start(broker.url.replace("mqtt:", "mqtts:").replace(str(broker.port), str(far_port)))
        assert "TLS" in wall.wait_for(lambda status: status["mqtt_fault"])["mqtt_fault"]


def test_an_absent_broker_is_not_blamed_on_its_certificate(tmp_path, start):
    wall = start(Broker(tmp_path).url.replace("mqtt:", "mqtts:"))
    assert "does not answer" in wall.wait_for(lambda status: status["mqtt_fault"])["mqtt_fault"]


def test_positions_come_from_owntracks_and_from_home_assistants_people(broker, start):
    wall = start(broker.url).paired()
    wall.api("POST", "people", {"name": "Grand-mère", "tracker_name": "Odette"})
    wall.wait_for(mqtt_connected=True)
    broker.await_state("awake", "ON")
    there, here = (tuple(round(degrees, 6) for degrees in town.to_globe(x, 0)) for x in (80, -80))
    fix = json.dumps({"_type": "location", "lat": there[0], "lon": there[1], "tst": int(time.time())})
    for user in ("nobody", "martin", "lea"):
        broker.publish(f"owntracks/{user}/phone", fix)
    for person in ("hugo_martin", "odette"):
        broker.publish(f"ha/person/{person}/longitude", f'"{here[1]}"')
        broker.publish(f"ha/person/{person}/latitude", str(here[0]))
    wait_until(lambda: positions(wall) == {"Léa Martin": there, "Hugo Martin": here, "Grand-mère": here}, "positions")


def test_a_retained_position_keeps_its_age(broker, start):
    taken = time.strftime("%Y-%m-%dT%H:%M:%S.123456+00:00", time.gmtime(time.time() - 7200))
    for attribute, value in (("latitude", town.LAT), ("longitude", town.LON), ("last_updated", taken)):
        broker.publish(f"ha/person/lea/{attribute}", value, retain=True)
    seen = start(broker.url).wait_for(lambda status: status["tracked"])["tracked"][0]
    assert seen["when"] == "Seen 2 h ago."
