"""The words of the wall and of the page, and the strangers' names."""

import json
import re

import pytest

import town
from program import NOBODY, ROOT, mean_difference
from wall import Wall

GERMAN = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "asleep at home"\nmsgstr "schläft"\n'


def night(parisians, city, *arguments):
    day = json.loads(parisians.run("diary", "--city", city, 0, *arguments).stdout)["day"]
    return next(entry for entry in day if entry["activity"] == "sleep")


def own_language(parisians, text, encoding="utf-8"):
    (parisians.home / "languages").mkdir()
    (parisians.home / "languages" / "de.po").write_text(text, encoding=encoding, newline="")


def test_the_language_follows_the_setting_or_else_the_environment(parisians, city):
    assert night(parisians, city)["text"] == "asleep at home"
    parisians.environment["LANG"] = "fr_CA.UTF-8"
    assert night(parisians, city)["text"] == "dort à la maison"
    assert night(parisians, city, "--set", "language=en")["text"] == "asleep at home"
    assert "auto, en, fr" in parisians.refuses("diary", "--set", "language=xx", "0", status=2)


def test_french_keeps_every_placeholder():
    text = re.sub(r'"\n"', "", (ROOT / "assets/languages/fr.po").read_text(encoding="utf-8"))
    pairs = re.findall(r'^msgid "(.+)"\nmsgstr "(.*)"', text, re.M)
    assert len(pairs) > 800 and "language model" in text
    for english, french in pairs:
        assert french and set(re.findall(r"\{\w+\}|#", english)) == set(re.findall(r"\{\w+\}|#", french)), english


@pytest.mark.parametrize("text, encoding", [(GERMAN, "utf-8"), (GERMAN.replace("\n", "\r\n"), "utf-8-sig"),
                                            (GERMAN, "utf-16"), (GERMAN, "cp1252")])
def test_a_new_language_is_one_file(parisians, city, text, encoding):
    own_language(parisians, text, encoding)
    assert night(parisians, city, "--set", "language=de")["text"] == "schläft"


@pytest.mark.parametrize("rest", ['msgid "a"\nmsgstring "b"\n', "nonsense\n" * 100])
def test_a_wrong_file_is_refused_with_its_line_and_stops_no_phone(parisians, city, rest):
    own_language(parisians, GERMAN + rest)
    assert re.search(r"de\.po, line [67]", parisians.refuses("diary", "--city", city, "--set", "language=de", 0))
    wall = Wall(parisians, "--city", city).paired()
    assert wall.request("GET", "/words.json", headers={"Accept-Language": "de"}).json["language"] == "en"
    assert "de.po" in wall.refusal("PATCH", "settings", {"language": "de"})


def test_each_phone_has_its_own_language_unless_one_is_set(wall):
    def language(accepted):
        return wall.request("GET", "/words.json", headers={"Accept-Language": accepted}).json["language"]

    assert [language(each) for each in ("fr-BE,en;q=0.5", "ja, FR;q=0.8", "en-US,fr", "ja", "")] == [
        "fr", "fr", "en", "en", "en"]
    assert "pas associé" in wall.refusal("GET", "status", status=401, token=None, headers={"Accept-Language": "fr"})
    wall.api("PATCH", "settings", {"language": "fr"})
    assert language("en") == "fr"


def test_the_glass_changes_language_at_once(parisians, city):
    wall = Wall(parisians, "--city", city, *NOBODY, "--theme", "parchment")
    wall.ctl("pair")
    english = wall.picture()
    wall.ctl("set", "language", "fr")
    assert mean_difference(english, wall.picture()) > 0.5


@pytest.mark.parametrize("lat, lon, folder", [
    (50.776, 6.083, "de"), (48.582, 7.751, ""), (60.17, 24.94, "fi"), (51.51, -0.13, "gb"), (44.49, 11.34, "it"),
    (40.42, -3.70, "es"), (38.71, -9.14, "pt"), (52.37, 4.89, "nl"), (40.73, -74.0, "us"), (59.33, 18.07, "se"),
    (55.68, 12.57, "dk"), (59.91, 10.75, "no"), (25.03, 121.56, "")])
def test_names_are_those_of_where_the_town_lies(parisians, lat, lon, folder):
    (parisians.home / "map.osm").write_text(town.osm_xml(lat, lon))
    parisians.run("bake", "map.osm")

    def is_from(folder, *arguments):
        given, surnames = ((ROOT / "assets/names" / folder / file).read_text(encoding="utf-8").splitlines()
                           for file in ("given.txt", "surnames.txt"))
        names = [json.loads(parisians.run("diary", number, *arguments).stdout)["name"] for number in (0, 7, 30)]
        return all(name.partition(" ")[0] in given and name.partition(" ")[2] in surnames for name in names)

    assert is_from(folder) and is_from("it", "--set", "name_list=it")
