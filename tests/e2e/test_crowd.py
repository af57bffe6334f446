"""Dense crowds, the ways round them, and the figures that `simulate` gives of them."""

import collections
import csv
import json
import math
import statistics

import pytest

import town

OUT = ("--set", "life.routines=false", "--birds", 0)


def baked(parisians, ways, places=(), radius_m=400):
    """A city of `ways`, each a list of points in metres with its tags."""
    nodes, lines = {}, []

    def tags_of(tags):
        return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())

    for number, (points, tags) in enumerate(ways, 1):
        refs = "".join(f'<nd ref="{nodes.setdefault(point, len(nodes) + 1)}"/>' for point in points)
        lines.append(f'<way id="{number}">{refs}{tags_of(tags)}</way>')
    dots = [(at, {}) for at in nodes] + list(places)
    lines[:0] = ['<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>'.format(number, *town.to_globe(*at), tags_of(tags))
                 for number, (at, tags) in enumerate(dots, 1)]
    (parisians.home / "map.osm").write_text(f'<osm version="0.6">{"".join(lines)}</osm>')
    parisians.run("bake", "map.osm", "--center", town.CENTER, "--radius", radius_m, "--out", "made")
    return "made"


def block(left, top, right, bottom, **tags):
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], tags or {"building": "yes"}


def yard(*sides):
    return block(*sides, highway="pedestrian", area="yes")


def frames_of(parisians, from_s):
    """The places of those out of doors, by time and id."""
    frames = collections.defaultdict(dict)
    with open(parisians.home / "trace.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["kind"] == "walker" and row["state"] in ("walking", "waiting") and float(row["t"]) >= from_s:
                frames[float(row["t"])][row["id"]] = town.to_map(float(row["lat"]), float(row["lon"]))
    return [frames[time] for time in sorted(frames)]


def shuttle(parisians, city, people, from_s, seconds):
    """Sends people to and fro between two points, 80 m apart from north to south."""
    ends = {name: {"kind": "waypoint", "at": town.to_globe(0, y), "distance": 5} for name, y in (("n", -40), ("s", 40))}
    trips = {a: {"walkers": people // 2, "stages": [a, b, a]} for a, b in ("ns", "sn")}
    (parisians.home / "trips.json").write_text(json.dumps({"version": 1, "stages": ends, "journeys": trips}))
    parisians.simulate(city, *OUT, "--journeys", "trips.json", "--walkers", people, "--vehicles", 0,
                       "--trace", "trace.csv", seconds=seconds)
    return frames_of(parisians, from_s)


def passage(x, width):
    return [(0, -42), (x, -28), (x, 28), (0, 42)], {"highway": "pedestrian", "width": width}


def test_a_crowd_in_a_passage_slows_keeps_apart_and_keeps_right(parisians):
    city = baked(parisians, [passage(0, 3), block(-390, -24, -1.5, 24), block(1.5, -24, 390, 24),
                             yard(-12, -50, 12, -24), yard(-12, 24, 12, 50)])
    speeds = []
    for people in (30, 300):
        frames = shuttle(parisians, city, people, 240, 300)
        steps = [(at, after[who][1] - at[1], before) for before, after in zip(frames, frames[1:])
                 for who, at in before.items() if abs(at[0]) < 3 and abs(at[1]) < 12 and who in after]
        speeds.append(statistics.mean(abs(south) for _, south, _ in steps))
        assert statistics.mean(sum(math.dist(at, other) < 0.3 for other in frame.values()) > 1
                               for at, _, frame in steps[::5]) < 0.03
        # Whoever goes south has the west on their right.
        assert statistics.mean(x * south < 0 for (x, _), south, _ in steps if abs(south) > 0.1) > 0.75
    assert speeds[0] > 1.15 and 0.5 < speeds[1] < 0.8 * speeds[0]


def test_streams_that_meet_at_a_corner_do_not_heap_up(parisians):
    bend = [(0, -42), (0, -28), (0, -3), (9, -3), (9, 28), (0, 42)], {"highway": "pedestrian", "width": 3}
    city = baked(parisians, [bend, block(-390, -24, -1.5, 24), block(1.5, -24, 390, -4.5), block(-1.5, -1.5, 7.5, 24),
                             block(10.5, -4.5, 390, 24), yard(-12, -50, 12, -24), yard(-12, 24, 12, 50)])
    frames = shuttle(parisians, city, 900, 60, 420)
    assert 18 < max(max(collections.Counter((x // 3, y // 3) for x, y in frame.values()).values())
                    for frame in frames[::10]) <= 40


def test_a_crowd_keeps_moving_where_its_route_leaves_the_street(parisians):
    street = [(-8, y) for y in range(-80, 81, 20)], {"highway": "pedestrian", "width": 6}
    city = baked(parisians, [street, block(-390, -90, -11, 90)])
    # Both ends are in the open, 5 m from the street, so every route ends at one of two points.
    frames = shuttle(parisians, city, 400, 300, 600)
    passes = sum(y * after[who][1] < 0 for before, after in zip(frames, frames[1:])
                 for who, (_, y) in before.items() if who in after)
    assert passes > 700


def test_a_crowd_is_served_all_round_a_stall(parisians):
    street = [(x, 0) for x in range(-300, 301, 50)], {"highway": "pedestrian", "width": 10}
    city = baked(parisians, [street, block(-300, 60, 300, 80)], [((x, 2), {"shop": "books"}) for x in (-80, 80)])
    figures = parisians.simulate(city, *OUT, "--walkers", 900, "--vehicles", 0, "--set", "errand.flaneurs=0",
                                 "--set", "errand.reach_m=160", seconds=600)
    assert figures["errands_completed"] > max(1000, 10 * figures["errands_abandoned"])


def test_a_crowd_does_not_burst_out_of_a_stations_one_exit(parisians):
    streets = [([(x, y) for x in range(-300, 301, 50)], {"highway": "pedestrian", "width": 12}) for y in (-100, 0, 100)]
    streets += [([(x, -100), (x, 0), (x, 100)], {"highway": "pedestrian", "width": 12}) for x in (-300, -100, 100, 300)]
    # Nobody comes up at the station where they went down, so all who use the 36 entrances of one make for the other.
    stairs = [((x, y), {"railway": "subway_entrance", "name": "Nord"})
              for x in range(-275, 276, 50) for y in (-96, 4, 104)]
    city = baked(parisians, [*streets, block(-280, 20, 280, 80)],
                 [*stairs, ((304, 50), {"railway": "subway_entrance", "name": "Sud"})])
    parisians.simulate(city, *OUT, "--walkers", 6000, "--vehicles", 0, "--set", "errand.flaneurs=0",
                       "--set", "errand.reach_m=120", "--trace", "trace.csv", "--every", 20, seconds=600)
    assert 10 < max(max(collections.Counter((x // 3, y // 3) for x, y in frame.values()).values())
                    for frame in frames_of(parisians, 300)) <= 40


def test_a_trains_riders_come_up_a_few_at_a_time(parisians):
    # Two quarters, too far apart to walk between, have one station each.
    street = [(x, 0) for x in range(-1000, 1001, 50)], {"highway": "pedestrian", "width": 20}
    houses = [block(side * x, y, side * (x + 18), y + 30) for side in (-1, 1) for x in range(700, 960, 20)
              for y in (-41, 11)]
    stairs = [((x, 4), {"railway": "subway_entrance", "name": name}) for x, name in ((-800, "Ouest"), (800, "Est"))]
    city = baked(parisians, [street, *houses], stairs, radius_m=1100)

    def place(x):
        return "{:.6f},{:.6f}".format(*town.to_globe(x, 9))

    (parisians.home / "commuters.json").write_text(json.dumps([
        {"name": f"No. {i}", "age": 40, "household": str(i), "home": place(-700 - i % 260),
         "work": place(700 + i % 260)} for i in range(6000)]))
    parisians.simulate(city, "--names", "commuters.json", "--birds", 0, "--walkers", 6000, "--vehicles", 0,
                       "--set", "date=2026-05-12", "--set", "hour=8.6", "--trace", "trace.csv", "--every", 3,
                       seconds=240)
    on_the_step = [{who for who, at in frame.items() if math.dist(at, (800, 4)) < 3}
                   for frame in frames_of(parisians, 0)]
    assert max(map(len, on_the_step)) <= 30
    assert len(set().union(*on_the_step)) > 100


def test_a_jam_sheds_people_onto_a_longer_way(parisians):
    city = baked(parisians, [passage(0, 1.5), passage(24, 5), block(-390, -24, -0.75, 24), block(0.75, -24, 21.5, 24),
                             block(26.5, -24, 390, 24), yard(-12, -50, 30, -24), yard(-12, 24, 30, 50)])

    def share_on_the_longer(people):
        """Of those who pass the middle. The choice swings between the two ways, so it takes some minutes to judge."""
        frames = shuttle(parisians, city, people, 60, 600)
        return statistics.mean(x > 15 for before, after in zip(frames, frames[1:]) for who, (x, y) in before.items()
                               if abs(x) < 30 and who in after and y * after[who][1] < 0)

    assert share_on_the_longer(10) < 0.05
    assert share_on_the_longer(400) > 0.3


def test_a_wanderer_finds_the_hidden_way_out_of_a_courtyard(parisians):
    street = [(x, 60) for x in range(-380, 381, 40)], {"highway": "pedestrian", "width": 8}
    way_out = [(0, 0), (0, 30), (5, 30), (5, 60)], {"highway": "footway", "width": 1}
    ways = [street, way_out, yard(-25, -25, 25, 25), block(-60, -60, 60, -25), block(-60, -25, -25, 25),
            block(25, -25, 60, 25), block(-380, 25, -0.7, 56), block(0.7, 25, 380, 29.3), block(-0.7, 30.7, 4.3, 56),
            block(5.7, 29.3, 380, 56), block(-380, 64, 380, 80)]
    ways.append(([(0, 0), (-20, -20), (20, -20), (20, 20), (-20, 20), (-20, -20)], {"highway": "pedestrian"}))
    shops = [(x, 66) for x in range(-370, 371, 20)] + [(x, -27) for x in range(-20, 21, 5)]
    city = baked(parisians, ways, [(at, {"shop": "books"}) for at in shops])
    parisians.simulate(city, *OUT, "--walkers", 300, "--vehicles", 0, "--set", "errand.flaneurs=1",
                       "--trace", "trace.csv", "--every", 20, seconds=900)
    frames = frames_of(parisians, 0)
    shut_in = [who for who, (x, y) in frames[0].items() if max(abs(x), abs(y)) < 25]
    assert len(shut_in) > 15
    assert sum(all(frame.get(who, (0, 0))[1] < 50 for frame in frames) for who in shut_in) <= len(shut_in) / 10


@pytest.mark.parametrize("ground", ["carriageway", "path"])
def test_errands_go_on_when_a_kind_of_ground_has_no_heat(parisians, ground):
    lane = {"highway": "residential"}
    ways = [([(x, y) for x in range(-300, 301, 100)], lane) for y in (-150, -100, 100, 150)]
    ways += [([(x, side * 100), (x, side * 150)], lane) for x in (-300, 0, 300) for side in (-1, 1)]
    # The only way between the two halves is a path, which a drive with no crossing cuts in two.
    ways += [([(0, side * 100), (0, side * 3)], {"highway": "footway"}) for side in (-1, 1)]
    ways += [([(-80, 0), (80, 0)], {"highway": "service", "width": 6})]
    ways += [block(x * 2, y * 3, x * 290, y * 92) for x in (-1, 1) for y in (-1, 1)]
    city = baked(parisians, ways, [((x, y), {"shop": "books"}) for x in range(-270, 271, 60) for y in (-90, 90)])
    usual, shunning = (parisians.simulate(city, *OUT, "--walkers", 100, "--set", f"heat.{ground}={heat}", seconds=1500)
                       for heat in (0.6, 0))
    assert shunning["errands_completed"] > 0.8 * usual["errands_completed"] > 50
    assert shunning["errands_abandoned"] <= 0.02 * shunning["errands_completed"]


def test_the_steady_state_agrees_with_the_trace(parisians, city):
    crowd = (*OUT, "--walkers", 4000, "--set", "company.share=0", "--set", "company.room_m=0")
    before = parisians.simulate(city, *crowd, seconds=120)
    figures = parisians.simulate(city, *crowd, "--steady-after", 120, "--trace", "trace.csv", "--every", 150,
                                 seconds=150)
    steady, places = figures["steady"], list(frames_of(parisians, 150)[0].values())
    squares = collections.Counter((x // 3, y // 3) for x, y in places)
    overlapping = sum(sum(abs(x - a) < 0.4 and math.hypot(x - a, y - b) < 0.4 for a, b in places) > 1
                      for x, y in places)
    assert "steady" not in before and (steady["simulated_s"], steady["outdoors"]) == (30, len(places))
    assert steady["overlapping_percent"] == pytest.approx(100 * overlapping / len(places), rel=0.1)
    assert steady["fullest_square"] == pytest.approx(max(squares.values()), abs=2)
    assert steady["errands_per_person_hour"] == pytest.approx(
        (figures["errands_completed"] - before["errands_completed"]) / 4000 * 120)
