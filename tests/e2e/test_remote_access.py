"""Who gets in, and what they can never read or set."""

import json
import random
import re
import socket
import stat

import pytest

from program import PATIENCE_S, ROOT, wait_until
from running import Running
from wall import Wall, basic

MANUAL = (ROOT / "docs" / "remote-api.md").read_text(encoding="utf-8")


def routes_under(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [(method, path.replace("ID", "1")) for method, path in re.findall(r"^\| `(\w+) (/\S*)`", section, re.M)]


PHONE_ROUTES = routes_under("With a phone's token")
TRACKER_ROUTES = routes_under("With a tracker's token")
SECRETS = {"sleep.off_command": "true secret-off", "sleep.on_command": "true secret-on",
           "weather_url": "http://127.0.0.1:1/secret-weather", "mqtt.url": "mqtt://secret-user:secret-word@127.0.0.1:1",
           "download.overpass_url": "http://127.0.0.1:1/secret-maps", "puppet.allow": "127.0.0.77"}
LOCAL = {"sleep.off_command": "touch pwned", "sleep.on_command": "touch pwned", "city": "elsewhere",
         "names": "/etc/passwd", "journeys": "j.json", "pins": "p.json", "occasions": "o.json",
         "puppet.record": "pwned", "puppet.replay": "r.gpx", "view.theme": "/tmp/theme.json",
         "view.day_theme": "../theme", "view.night_theme": "theme.json", "listen": "0", "remote": "0",
         "pairing.hosts": "other.example", "view.renderer": "gpu", "view.size": "12000x12000", "walkers": 5000000}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_manual_lists_every_route(wall):
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "src/cli/remote/api").glob("*.cpp"))
    written = {(method, path.replace("*", "1")) for method, path in re.findall(r'\{"(\w+)", "(/api/[^"]+)"', source)}
    assert written <= {*PHONE_ROUTES, *TRACKER_ROUTES, ("POST", "/api/pair")}
    for method, path in PHONE_ROUTES:
        if (method, path) != ("DELETE", "/api/phones/1"):
            assert wall.request(method, path, {}).status in ((200, 400, 404) if "/1" in path else (200, 400, 409)), path


@pytest.mark.parametrize("bearer", ["nobody", "a revoked phone", "a tracker", "the stored hash", "the used code"])
def test_no_route_of_the_page_opens_to(wall, bearer):
    person = wall.api("POST", "people", {"name": "Léa"})
    code = wall.new_code()
    revoked = wall.request("POST", "/api/pair", {"code": code}, token=None).json["token"]
    assert wall.request("GET", "/api/status", token=revoked).status == 200
    wall.api("DELETE", "phones/2")
    stored = json.loads((wall.home / "phones.json").read_text())["phones"][0]["token_sha256"]
    token = {"nobody": None, "a revoked phone": revoked, "a tracker": person["tracker_token"],
             "the stored hash": stored, "the used code": code}[bearer]
    before = wall.api("GET", "backup")
    for method, path in [*PHONE_ROUTES, ("GET", "/api/nothing"), ("OPTIONS", "/api/status")]:
        for reply in (wall.request(method, path, {"name": "Intruder"}, token=token),
                      wall.request(method, f"{path}?id={token}", None, basic(token), token=None)):
            assert (reply.status, list(reply.json)) == (401, ["error"]), (method, path)
    assert wall.request("POST", "/api/pair", {"code": token}, token=token).status == 401
    assert (wall.api("GET", "backup"), wall.status()["state"]) == (before, "awake")


def test_only_a_tracker_of_today_reports_and_only_for_its_own_person(wall):
    lea, hugo, gone = (wall.api("POST", "people", {"name": name}) for name in ("Léa", "Hugo", "Gone"))
    renewed = wall.api("POST", f"people/{hugo['id']}/tracker")["tracker_token"]
    wall.api("DELETE", f"people/{gone['id']}")
    fix = {"_type": "location", "lat": 48.85, "lon": 2.35, "name": "Hugo", "topic": "owntracks/hugo/phone"}

    def statuses(token):
        return {wall.request(method, f"{path}?id={token}&lat=48.85&lon=2.35", fix, basic(token), token=None).status
                for method, path in TRACKER_ROUTES}

    for token in ("", wall.token, hugo["tracker_token"], gone["tracker_token"]):
        assert statuses(token) == {401}
    assert wall.request("POST", "/api/location", fix).status == 401
    assert wall.tracked() == {}
    assert statuses(lea["tracker_token"]) == {200}
    assert list(wall.tracked()) == ["Léa"]
    assert statuses(renewed) == {200}


def test_there_is_no_port_until_one_is_asked_for_and_none_after_the_last_phone(parisians, city):
    wall = Wall(parisians, "--city", city, remote=())
    assert wall.status()["remote"] is None
    wall.paired()
    wall.kill()
    wall = Wall(parisians, "--city", city, remote=(), token=wall.token)
    assert wall.api("GET", "status")["phones"] == 1
    wall.api("DELETE", "phones/1")
    wall.wait_for(remote=None)
    assert not is_listening(wall.port)


def test_a_code_is_shown_until_it_is_used_and_works_once(wall):
    old, code = wall.new_code(), wall.new_code()
    assert wall.code_on_screen() == f"http://127.0.0.1:{wall.port}/#{code}"
    assert [wall.request("POST", "/api/pair", {"code": each}, token=None).status
            for each in (old, "", code, code)] == [401, 401, 200, 401]
    wait_until(lambda: not wall.code_on_screen(), "the code to go")


def test_the_code_is_shown_at_each_start_until_a_phone_is_paired(parisians, city):
    first = Wall(parisians, "--city", city, "--set", "pairing.at_start=true")
    wait_until(first.code_on_screen, "the code")
    first.kill()
    wall = Wall(parisians, "--city", city, "--set", "pairing.at_start=true")
    code = wait_until(wall.code_on_screen, "the code").partition("#")[2]
    assert wall.request("POST", "/api/pair", {"code": code}).status == 200
    wall.kill()
    assert not Wall(parisians, "--city", city, "--set", "pairing.at_start=true").code_on_screen()


def test_a_port_that_is_taken_is_an_error_on_a_desktop_and_waited_for_on_a_wall(parisians, city):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        process = parisians.start("run", "--city", city, "--remote", port, SDL_VIDEODRIVER="dummy")
        assert "port is in use" in process.communicate(timeout=PATIENCE_S)[1]
        app = Running(parisians, "--city", city, "--remote", port, "--kiosk", "--card", parisians.home)
        assert "port is in use" in app.fault()
    app.wait_for(remote=f"127.0.0.1:{port}", fault=None)


def test_tokens_are_stored_hashed_and_stores_are_private(wall):
    wall.api("POST", "people", {"name": "Léa"})
    wall.api("PATCH", "settings", {"pace": 3})
    for name in ("phones.json", "roster.json", "choices.json"):
        file = wall.home / name
        assert wall.token not in file.read_text() and not file.stat().st_mode & stat.S_IRWXO
        assert json.loads(file.read_text())["version"] == 1


def test_other_names_and_other_sites_are_refused(wall):
    own = f"127.0.0.1:{wall.port}"
    for headers in ({"Host": "evil.example"}, {"Host": f"localhost.evil.example:{wall.port}"}, {"Host": "192.0.2.1"},
                    {"Host": ""}, {"Origin": "http://evil.example"}, {"Origin": "null"},
                    {"Origin": "http://127.0.0.1:1"}):
        for path in ("/", "/api/status"):
            assert wall.request("GET", path, headers=headers).status == 403, headers
    for headers in ({"Origin": f"http://{own}"}, {"Host": f"LOCALHOST:{wall.port}"},
                    {"Host": socket.gethostname().partition(".")[0] + ".local"}):
        reply = wall.request("GET", "/api/status", headers=headers)
        assert reply.status == 200 and not any(name.startswith("Access-Control") for name in reply.headers)
    wall.ctl("set", "pairing.hosts", "wall.vpn.example, Map.example")
    assert wall.request("GET", "/", headers={"Host": "map.example:443"}).status == 200
    assert "JSON" in wall.refusal("PATCH", "settings", '{"pace": 3}', 415, headers={"Content-Type": "text/plain"})


@pytest.mark.parametrize("path", ["/page/../occasions.json", "/page/..%2foccasions.json", "/page/%2e%2e", "/fonts/x",
                                  "/page/../../CMakeLists.txt", "/page/none.js", "//etc/passwd"])
def test_only_the_pages_own_files_are_served(wall, path):
    assert wall.request("GET", path).status == 404


def test_commands_paths_and_servers_are_never_read(parisians, city):
    folder = parisians.home / "secret folder"
    folder.mkdir()
    (folder / "family.json").write_text('[{"name": "Léa", "featured": true}]')
    (folder / "mine.json").write_text('{"base": "night"}')
    wall = Wall(parisians, "--city", city, "--names", folder / "family.json", "--theme", folder / "mine.json",
                "--listen", 0, "--set", "weather=live", "--set", "download.tries=1",
                *(f"--set={key}={value}" for key, value in SECRETS.items())).paired()
    wall.api("GET", "people")
    wall.api("POST", "town", {"center": "48.85,2.35"})
    assert wall.await_bake()["bake"] == "failed"
    (folder / "family.json").write_text("[{")
    wall.wait_for(lambda status: status["fault"] and status["weather_fault"] and status["mqtt_fault"])
    said = [wall.request(method, path).body for method, path in PHONE_ROUTES if method == "GET"]
    said += [wall.request("POST", "/api/people", {"name": "Hugo"}).body,
             wall.request("PATCH", "/api/settings", {"view.theme": "none"}).body]
    assert b"family.json, line 1" in b"".join(said)
    for text in said:
        assert not re.search(rb'secret(?!")|127\.0\.0\.(77|1(?!:%d))' % wall.port, text), text
        assert str(city.parent).encode() not in text and str(ROOT).encode() not in text
    assert "secret-word" not in wall.stop()


def test_commands_and_paths_are_never_set_not_by_a_backup_either(wall):
    backup = wall.api("GET", "backup")
    before = {key: wall.get(key) for key in LOCAL}
    for key, value in LOCAL.items():
        assert key in wall.refusal("PATCH", "settings", {"pace": 7, key: value})
        assert key in wall.refusal("PUT", "backup", backup | {"settings": {key: value}, "people": [{"name": "Léa"}]})
        wall.refusal("PATCH", "settings", {f" {key}": value})
    wall.refusal("PATCH", "settings", {"sleep": {"off_command": "touch pwned"}})
    wall.refusal("PATCH", "settings", {"city": None})
    assert ({key: wall.get(key) for key in LOCAL}, wall.get("pace"), wall.api("GET", "people")) == (before, 2, [])


def test_a_broker_can_be_set_but_not_read_back(wall):
    assert "secret" not in wall.refusal("PATCH", "settings", {"mqtt.url": "http://me:secret@127.0.0.1"})
    assert "mqtt.url" not in wall.api("PATCH", "settings", {"mqtt.url": SECRETS["mqtt.url"]})
    assert wall.get("mqtt.url") == SECRETS["mqtt.url"]


def test_large_deep_and_broken_bodies_are_refused(wall):
    assert "16 KB" in wall.refusal("POST", "people", json.dumps({"name": "x" * 2000000}), 413)
    assert wall.refusal("POST", "pair", (b"x" * 1000 for _ in range(100)), 413, token=None)
    assert "1 MB" in wall.refusal("PUT", "backup", " " * 2000000, 413)
    assert wall.refusal("PUT", "town/map", None, 413, headers={"Content-Length": str(10**12)})
    for body in ("[" * 5000, "", "{", "[]", '"x"', b'{"name": "\xff"}', '{"name": 1e999}', '{"name": "a\\u0000b"}',
                 '{"name": {"a": 1}}'):
        for path in ("people", "pins", "occasions", "follow", "pair", "town"):
            assert wall.request("POST", f"/api/{path}", body).status in (400, 401), (path, body)
    assert wall.api("GET", "people") == []


def test_no_mixture_of_keys_and_values_is_an_internal_error(wall):
    dice = random.Random(1)
    keys = re.findall(r"\w+", "name home work age colour kind featured at mark every_min show date until days hours "
                      "move text pace code id format version settings people town tracker_name named_places_only")
    values = [None, True, -1, 1e300, "", " ", "Rue Haute", "48.85,2.35", "é" * 200, [], [[1]], {}, {"lat": {}}, 1,
              "parisians-backup", "02-29"]
    for which in ("people", "pins", "occasions"):
        wall.api("POST", which, {"name": "A"} | ({"at": "Rue Haute"} if which == "pins" else {}))
    routes = [(method, path) for method, path in PHONE_ROUTES if method in ("POST", "PATCH") and "town" not in path]
    routes += [("PATCH", "/api/pins/2"), ("PATCH", "/api/occasions/3"), ("PUT", "/api/backup")] * 3
    for _ in range(180):
        method, path = dice.choice(routes)
        body = {dice.choice(keys): dice.choice(values) for _ in range(dice.randrange(3))}
        body = ({"format": "parisians-backup", "version": 1} if "backup" in path else {}) | body
        assert wall.request(method, path, body).status < 500, (method, path, body)


def test_a_flood_of_changes_is_slowed(wall):
    assert wait_until(lambda: any(wall.request("POST", "/api/follow", "").status == 429 for _ in range(100)), "a 429")
    assert wall.request("GET", "/api/status").status == 200


def test_slow_clients_shut_nobody_out_and_are_dropped(wall):
    stalled = [socket.create_connection(("127.0.0.1", wall.port), PATIENCE_S) for _ in range(300)]
    assert wall.api("GET", "status")["state"] == "awake"
    dribbler = stalled[-1]
    dribbler.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nX: ")

    def is_dropped():
        try:
            return not dribbler.send(b"x")
        except ConnectionError:
            return True

    wait_until(is_dropped, "the client that sends a byte at a time to be dropped")
    for each in stalled[:-1]:
        assert each.recv(1) == b""
    for each in stalled:
        each.close()
