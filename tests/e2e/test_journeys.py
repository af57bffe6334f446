import csv
import json
import math

import pytest

import town
from program import NOBODY, ROOT


def at(x, y):
    return list(town.to_globe(x, y))


# In the park, where nothing else queues.
HEAD, WEST, EAST = (120, -92), (100, -92), (140, -92)


def plan():
    return {
        "version": 1,
        "stages": {
            "kiosk": {"kind": "queue", "at": at(*HEAD), "direction": "north", "count": 6, "spacing": 2,
                      "release": {"every": 150, "count": 6}},
            "west": {"kind": "exit", "at": at(*WEST)},
            "east": {"kind": "exit", "at": at(*EAST)},
        },
        "journeys": {
            "round": {"walkers": 6, "away": 1000, "stages": ["kiosk", "west", "east"],
                      "transitions": {"kiosk": {"round_robin": {"west": 2, "east": 1}}}},
        },
    }


def save(parisians, content):
    text = content if isinstance(content, str) else json.dumps(content, indent=1, ensure_ascii=False)
    (parisians.home / "trip.json").write_text(text, encoding="utf-8")
    return text


def changed(path, value):
    content = plan()
    *parents, last = path.split("/")
    part = content
    for key in parents:
        part = part[key]
    part[last] = value
    return content


def places(parisians, city, content, *arguments, seconds):
    """Where everyone is, by time and id."""
    save(parisians, content)
    parisians.simulate(city, "--seed", 1, *NOBODY, "--journeys", "trip.json", "--trace", "trace.csv",
                       "--every", 5, *arguments, seconds=seconds)
    moments = {}
    with open(parisians.home / "trace.csv", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            moments.setdefault(float(row["t"]), {})[int(row["id"])] = town.to_map(float(row["lat"]), float(row["lon"]))
    return moments


def count_near(moment, place, within=0.5):
    return sum(math.dist(where, place) <= within for where in moment.values())


def test_they_queue_split_by_round_robin_and_exit(parisians, city):
    # The world's clock starts 17 s after one release, so the next comes at 133 s.
    moments = places(parisians, city, plan(), "--set", "start_day=0.0002", seconds=240)
    assert [count_near(moments[130], (HEAD[0], HEAD[1] - 2 * slot)) for slot in range(6)] == [1] * 6
    last = {id: where for moment in moments.values() for id, where in moment.items()}
    assert (count_near(last, WEST, 8), count_near(last, EAST, 8)) == (4, 2)


@pytest.mark.parametrize("hour, waiting", [(8, 6), (10, 0)])
def test_a_waiting_set_opens_at_its_hours(parisians, city, hour, waiting):
    content = changed("stages/kiosk", {"kind": "waiting_set", "at": at(*HEAD), "release": {"hours": "9-17"}})
    moments = places(parisians, city, content, "--set", f"hour={hour}", seconds=200)
    assert count_near(moments.get(200, {}), HEAD, 4) == waiting


def test_a_place_is_found_by_name_however_it_is_typed(parisians, city):
    content = plan()
    content["stages"] = {"school": {"kind": "waypoint", "at": "rue\u00a0des\u2011ecoles", "distance": 1}}
    content["journeys"] = {"run": {"walkers": 3, "stages": ["school"]}}
    everyone = places(parisians, city, content, seconds=120)[120].values()
    assert len(everyone) == 3
    assert all(abs(x - 80) < 8 for x, _ in everyone)


def test_people_by_name_are_those_of_the_file_of_names_or_else_new(parisians, city):
    (parisians.home / "names.json").write_text('[{"name": "Zoé", "featured": true}, {"name": "Léa", "colour": "#123"}]',
                                               encoding="utf-8")
    content = changed("journeys/round", {"people": ["LEA", "Hugo"], "stages": ["kiosk"]})
    moment = places(parisians, city, content, "--names", "names.json", seconds=140)[140]
    assert len(moment) == 3
    assert [id for id, where in moment.items() if math.dist(where, HEAD) < 2.5] == [1, 2]


def test_its_path_in_a_settings_file_is_from_that_file(parisians, city):
    folder = parisians.home / "elsewhere"
    folder.mkdir()
    (folder / "mine.json").write_text("// Mine\n" + json.dumps(plan())[:-1] + ",}", encoding="utf-16")
    (folder / "settings.json").write_text('{"journeys": "mine.json", "walkers": 0}')
    assert parisians.simulate(city, "--config", folder / "settings.json")["walkers"] == 6


@pytest.mark.parametrize("path, value, line_has, words", [
    ("stages/kiosk/at", at(0, 125), '"kiosk": {', 'stage "kiosk": slot 1 is on ground that cannot be walked on. The'),
    ("stages/kiosk/at", at(40, -40), '"kiosk": {', 'stage "kiosk": slot 1 is on ground that is cut off'),
    ("stages/kiosk/at", at(0, 0)[::-1], '"kiosk": {', "latitude comes first"),
    ("stages/kiosk/at", "Rue des Ecolles", '"kiosk": {', 'Did you mean "Rue des Écoles"?'),
    ("stages/kiosk/kind", "line", '"line"', 'stage "kiosk": "kind" must be one of waypoint, exit, queue'),
    ("stages/kiosk/cuont", 3, '"cuont"', 'Did you mean "count"?'),
    ("stages/kiosk/count", 201, "201", "a whole number from 1 to 200"),
    ("stages/kiosk/release", None, '"kiosk": {', '"release" is missing'),
    ("stages/kiosk/release", {"hours": "noon"}, "noon", "hours such as"),
    ("stages/kiosk", {"kind": "queue", "slots": [], "release": {"every": 1}}, '"kiosk": {', "list of slots is empty"),
    ("stages/west", {"kind": "exit", "corners": [at(*WEST)]}, '"west": {', 'stage "west": an exit needs at least'),
    ("journeys/round/transitions/kiosk/round_robin/west", 0, '"kiosk": {', 'stage "kiosk": each weight'),
    ("journeys/round/transitions/kiosk", {"least_targeted": []}, '"kiosk": {', "list of stages is empty"),
    ("journeys/round/transitions/kiosk", "wets", "wets", 'no stage "wets". Did you mean "west"?'),
    ("journeys/round/transitions/kiosk", "west", '"round": {', 'stage "east": nothing leads to it'),
    ("journeys/round/transitions/west", "east", '"west": "east"', "an exit ends a journey"),
    ("journeys/round/stages", ["kiosk", "west"], '"kiosk": {', 'journey "round", stage "kiosk": its transition leads'),
    ("journeys/round/stages", [], '"round": {', 'journey "round": its list of stages is empty'),
    ("journeys/round/walkers", None, '"round": {', "nobody takes part"),
    ("journeys/round/walkers", 2001, "2001", "from 0 to 2000"),
    ("journeys/round/people", ["Léa", "lea"], '"lea"', "lea takes part twice"),
    ("version", 2, '"version"', "reads version 1"),
])
def test_a_wrong_file_is_refused_with_its_line_stage_and_reason(parisians, city, path, value, line_has, words):
    lines = save(parisians, changed(path, value)).splitlines()
    message = parisians.refuses("simulate", "--city", city, "--seconds", 1, "--journeys", "trip.json")
    assert words in message
    number = message.split("trip.json, line ")[1].replace(":", ",").split(",")[0]
    assert line_has in lines[int(number) - 1]


@pytest.mark.parametrize("text, words", [("", "one object"), ("[]", "one object"), ('{"stages": {\n', "not JSON"),
                                         ('{"stages": {}, "stages": {}}', "given twice")])
def test_what_is_no_file_of_journeys_is_refused(parisians, city, text, words):
    save(parisians, text)
    assert words in parisians.refuses("simulate", "--city", city, "--seconds", 1, "--journeys", "trip.json")


def test_the_doctor_checks_it_against_the_city(parisians, city):
    def finding(content):
        save(parisians, content)
        report = parisians.run("doctor", "--city", city, "--set", "journeys=trip.json", status=1).stdout
        return next(line for line in report.splitlines() if line.split()[1] == "journeys")

    assert finding(plan()).startswith("ok")
    assert finding(changed("stages/west/at", at(0, 125))).startswith("FAULT")


def test_the_examples_run_on_the_built_in_paris(parisians):
    for name, taking_part in (("ticket-queue", 60), ("guided-tour", 26)):
        file = ROOT / "assets" / "journeys" / f"{name}.json"
        result = parisians.run("simulate", "--seconds", 5, *NOBODY, "--journeys", file)
        assert json.loads(result.stdout)["walkers"] == taking_part
