"""Each job of the page, in a real browser, against the real program."""

import base64
import json
import math
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium.webdriver.common.keys import Keys

import town
from broker import PASSWORD, USER, Broker
from map_server import MapServer, serve
from phone import Phone
from program import wait_until
from wall import Wall, basic, read_qr


@pytest.fixture
def phone(wall, tmp_path):
    """Paired from the code in a screenshot of the wall."""
    with Phone(tmp_path) as browser:
        wall.ctl("pair")
        browser.driver.get(wall.code_on_screen())
        browser.await_title("town")
        yield browser
        browser.check_screen()


def centre(status):
    return town.to_map(status["lat"], status["lon"])


def await_setting(wall, key, value):
    wait_until(lambda: wall.get(key) == value, f"{key} to be {value}")


def add_person(phone, name):
    phone.open("People")
    phone.tap("Add somebody")
    phone.await_title("Add somebody")
    phone.type("Name", name)


def test_one_scan_pairs_for_good_and_a_phone_can_be_removed(wall, phone, parisians, city):
    assert phone.driver.current_url.endswith("/#/now")
    wall.kill()
    phone.await_text("The map does not answer")
    wall = Wall(parisians, "--city", city, remote=("--remote", wall.port), token=wall.token)
    phone.driver.refresh()
    phone.open("Settings")
    phone.tap("Pair another phone")
    link = wait_until(wall.code_on_screen, "the code")
    phone.tap("Remove: A phone")
    phone.confirm()
    wait_until(lambda: wall.request("GET", "/api/status").status == 401, "the other phone to be shut out")
    wait_until(lambda: "A phone" not in phone.text(), "the list")
    phone.tap("Remove: This phone")
    phone.confirm()
    phone.await_title("Welcome")
    phone.driver.get(link[:-1])
    phone.await_text("That code is used up, or too old")
    phone.driver.get(link)
    phone.await_title("town")


def test_now(wall, phone):
    phone.tap_picture(100, -50)
    metres_per_px = 320 / phone.find("", "img").size["width"] * 12000 / 23000 / 4
    wall.wait_for(lambda status: math.dist(centre(status), (100 * metres_per_px, -50 * metres_per_px)) < 1)
    phone.type("Find a place", "jard")
    phone.tap("Jardin des Simples")
    wall.wait_for(lambda status: math.dist(centre(status), (120, -120)) < 20, zoom=4)
    phone.tap("Closer")
    wall.wait_for(zoom=8)
    for name, option, key, value in (("Theme", "Night", "view.theme", "night"), ("Weather", "Snow", "weather", "snow"),
                                     ("Pace", "As in life", "pace", 1)):
        phone.choose(name, option)
        await_setting(wall, key, value)
    phone.tap("Put it to sleep")
    wall.wait_for(state="asleep")
    phone.tap("Wake it")
    wall.wait_for(state="awake")
    phone.type("A few words", "<b>À table !</b>")
    phone.tap("Show it on the wall")
    await_setting(wall, "message.text", "<b>À table !</b>")
    phone.tap("Take it down")
    await_setting(wall, "message.text", "")
    phone.type("Anybody in the town", "Xyzzy" + Keys.ENTER)
    phone.await_text("Nobody here is called “Xyzzy”")
    wall.api("POST", "people", {"name": "Léa"})
    phone.driver.refresh()
    phone.tap("Léa")
    wall.wait_for(following="Léa")


def test_a_family_needs_its_address_only_once_and_gets_an_ink_each(wall, phone):
    wall.api("POST", "people", {"name": "Aino", "featured": True, "home": "Rue du Four"})
    for name in ("Mikko", "Musti"):
        add_person(phone, name)
        phone.tap("Add to the map")
        phone.await_title("People")
    family = wall.api("GET", "people")
    assert [each["home"] for each in family] == ["Rue du Four"] * 3
    assert len({each.get("colour") for each in family}) == 3


def test_people(wall, phone):
    name = "<img src=x onerror=alert(1)> Léa"
    add_person(phone, name)
    phone.type("Age", 34)
    phone.type("Home address", "Nowhere Lane")
    phone.tap("Blue")
    phone.tap("Add to the map")
    phone.await_text("“Nowhere Lane” is not one clear place")
    phone.type("Home address", "rue du fo")
    phone.tap("Rue du Four")
    phone.type("Work or school", "ecol")
    phone.find("Rue des Écoles")
    phone.find("Work or school").send_keys(Keys.ARROW_DOWN, Keys.ENTER)
    phone.tap("Add to the map")
    phone.await_title("People")
    assert {"name": name, "age": 34, "home": "Rue du Four", "work": "Rue des Écoles", "colour": "#1f5fa8",
            "featured": True}.items() <= wall.api("GET", "people")[0].items()
    wall.wait_for(following=name)
    phone.tap(name)
    phone.await_title(name)
    phone.tap("The whole day")
    phone.await_text("Asleep at home")
    phone.type("Name", "Léa")
    phone.type("Age", "")
    phone.tap("Save")
    phone.await_title("People")
    assert "age" not in wall.api("GET", "people")[0] and wall.ctl("follow", "Léa") == "Léa\n"
    phone.tap("Léa")
    phone.tap("Remove")
    phone.confirm()
    phone.await_text("Add your own people")
    assert wall.api("GET", "people") == []


def test_a_tracker_is_set_up_from_its_code(wall, phone, tmp_path):
    add_person(phone, "Léa")
    phone.tap("Add to the map")
    phone.tap("Léa")
    phone.tap("Set their phone up")
    phone.find("A code that sets OwnTracks up", "canvas").screenshot(str(tmp_path / "code.png"))
    link = read_qr(tmp_path / "code.png")
    assert link == phone.find("Or set up this phone").get_attribute("href")
    setup = json.loads(base64.b64decode(parse_qs(urlsplit(link).query)["inline"][0]))
    assert (setup["_type"], setup["mode"], setup["auth"]) == ("configuration", 3, True)
    assert setup["url"] == f"http://127.0.0.1:{wall.port}/api/location"
    wall.report({"tracker_token": setup["password"]}, 40, 0)
    phone.await_text("In Rue Haute. Seen just now.")
    phone.tap("This is their home")
    phone.confirm()
    phone.await_text("At home.")
    wall.report({"tracker_token": setup["password"]}, -80, -160)
    phone.tap("Show named places only")
    phone.await_text("Out and about.")
    phone.tap("Stop a phone from reporting")
    phone.tap("Make a new link")
    phone.confirm()
    phone.await_text("The old link no longer works")
    assert wall.request("POST", "/api/location", "", basic(setup["password"]), token=None).status == 401


def test_pins_and_occasions(wall, phone):
    phone.open("People")
    phone.tap("Add a pin")
    phone.await_title("Add a pin")
    phone.type("Name", "Our bench")
    phone.type("Place", "simp")
    phone.tap("Jardin des Simples")
    phone.tap("Add to the map")
    phone.tap("Our bench")
    phone.choose("Mark", "A heart")
    phone.tap("Save")
    phone.tap("Add an occasion")
    phone.await_title("Add an occasion")
    phone.type("Name", "Léa’s birthday")
    for name, value in (("Date", "2027-03-21"), ("From", "15:00"), ("Until", "18:00")):
        phone.pick(name, value)
    phone.tap("Add to the map")
    phone.tap("Léa’s birthday")
    phone.choose("What is seen", "Fireworks")
    phone.tap("Save")
    phone.await_title("People")
    assert {"at": "Jardin des Simples", "mark": "heart"}.items() <= wall.api("GET", "pins")[0].items()
    saved = wall.api("GET", "occasions")[0]
    assert {"date": "03-21", "hours": "15:00-18:00", "show": "fireworks"}.items() <= saved.items()
    for name in ("Our bench", "Léa’s birthday"):
        phone.tap(name)
        phone.tap("Remove")
        phone.confirm()
        phone.await_title("People")
    assert wall.api("GET", "pins") == wall.api("GET", "occasions") == []


def test_town(wall, phone, tmp_path):
    def draw(button):
        phone.tap(button)
        phone.confirm()

    (tmp_path / "holiday.jpg").write_bytes(b"\xff\xd8 no map")
    (tmp_path / "Neustadt.osm").write_text(town.osm_xml(50.1, 8.7))
    phone.open("Town")
    for file, outcome in (("holiday.jpg", "nothing has changed"), ("Neustadt.osm", "Neustadt, 0.")):
        phone.type("A map from OpenStreetMap", tmp_path / file)
        draw("Draw from this file")
        phone.await_text(outcome)
    with MapServer() as server:
        wall.ctl("set", "download.overpass_url", server.url)
        server.play(server.stall)
        phone.choose("Town", "Nice")
        draw("Draw this town")
        phone.await_text("Fetching the map from OpenStreetMap")
        wait_until(lambda: server.requests, "the download")
        phone.tap("Stop")
        assert wall.await_bake()["name"] == "Neustadt"
        server.play(serve(town.osm_xml(48.649, -2.025).encode()))
        phone.choose("Town", "Saint-Malo")
        draw("Draw this town")
        phone.await_text("Saint-Malo, 2 km across")
        wall.await_bake()
        server.play(serve(town.osm_xml(52.5, 13.4).encode()))
        phone.type("Latitude and longitude", "52.5, 13.4")
        phone.type("Radius", 250)
        draw("Draw around this point")
        wall.wait_for(lambda status: abs(status.get("lat", 0) - 52.5) < 0.01)


def test_settings(wall, phone, tmp_path):
    phone.open("Settings")
    wall.ctl("wake")
    phone.tap("Go dark every night")
    await_setting(wall, "sleep.hours", "23:00-07:00")
    assert wall.get("sleep.timezone")
    phone.pick("From", "22:30")
    await_setting(wall, "sleep.hours", "22:30-07:00")
    phone.tap("Other hours on some nights")
    phone.choose("Friday", "Other hours")
    phone.pick("Until", "09:00", index=1)
    phone.choose("Saturday", "Stays awake")
    await_setting(wall, "sleep.saturday", "never")
    await_setting(wall, "sleep.friday", "23:00-09:00")
    phone.choose("A touch on the wall", "Can only look around")
    await_setting(wall, "input.lock", "settings")
    phone.tap("Footprints")
    phone.type("Size of the prints", "2" + Keys.TAB)
    await_setting(wall, "ghost.size", 2)
    phone.tap("Reset: ghost.size")
    await_setting(wall, "ghost.size", 1)
    phone.driver.execute_script("document.querySelectorAll('details').forEach(each => each.open = true)")
    phone.await_text("download.largest_mb")
    phone.check_screen()
    broker = Broker(tmp_path).start()
    try:
        for name, text in (("Address of the MQTT", f"127.0.0.1:{broker.port}"), ("User", USER), ("Password", PASSWORD)):
            phone.type(name, text)
        phone.tap("Connect", "button")
        phone.await_text("It is connected.")
    finally:
        broker.stop()
    phone.choose("Language", "Français")
    phone.await_title("Réglages")


def test_a_poster_is_asked_for_and_saved(phone):
    phone.choose("Paper", "A4")
    phone.tap("On its long side")
    phone.type("Title", "Home")
    phone.tap("Make a poster")
    phone.await_text("The poster is ready.")
    phone.tap("Save the poster")
    (pdf,) = wait_until(lambda: list(phone.downloads.glob("*.pdf")), "the download")
    assert b"/MediaBox [ 0 0 841.8" in pdf.read_bytes()


def test_health_and_backup(wall, phone):
    wall.api("POST", "people", {"name": "Léa"})
    phone.open("Health")
    phone.await_text("All is well.")
    phone.tap("Save a backup")
    backup = wait_until(lambda: list(phone.downloads.glob("parisians-*.json")), "the download")[0]
    wall.api("DELETE", "people/1")
    phone.type("A backup to restore", backup)
    phone.tap("Restore")
    phone.confirm()
    phone.await_text("Restored.")
    assert [person["name"] for person in wall.api("GET", "people")] == ["Léa"]
    (wall.home / "settings.json").write_text("{oops")
    phone.open("Now", "town")
    phone.tap("Something needs a look")
    phone.await_text("settings.json, line 1")


def test_a_french_phone_gets_every_screen_in_french(wall, tmp_path):
    wall.api("POST", "people", {"name": "Léa", "home": "Rue du Four"})
    with Phone(tmp_path, "fr-FR") as phone:
        phone.driver.get(wall.ctl("pair").strip())
        for tab in ("Ville", "Réglages", "État", "Proches"):
            phone.open(tab)
        phone.tap("Léa")
        phone.tap("Toute la journée")
        phone.await_text("Dort à la maison")
        assert phone.driver.execute_script("return document.documentElement.lang") == "fr"
