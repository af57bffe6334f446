"""Stages that watch the crowd through its trace."""

import collections
import csv
import json
import math
import statistics
import time
from pathlib import Path

from rig import Failure, Rig, anonymous_mb

Spot = tuple[float, float]
DAY_S = 86400
METRES_PER_DEGREE = 111195


def tracks_of(rig: Rig, trace: Path, split_at_rides: bool = False) -> list[list[Spot]]:
    """For each walker, or for each walk between their rides, the spots in metres east and north of the centre."""
    lat, lon = json.loads((rig.city / "city.json").read_text())["center"]
    tracks = collections.defaultdict(list)
    rows_away: collections.Counter[str] = collections.Counter()
    with open(trace, newline="") as file:
        for row in csv.DictReader(file):
            if split_at_rides and row["kind"] == "walker" and row["state"] == "away":
                rows_away[row["id"]] += 1
            elif row["kind"] == "walker" and row["lat"]:
                east = (float(row["lon"]) - lon) * METRES_PER_DEGREE * math.cos(math.radians(lat))
                tracks[row["id"], rows_away[row["id"]]].append((east, (float(row["lat"]) - lat) * METRES_PER_DEGREE))
    return list(tracks.values())


def month(rig: Rig) -> None:
    """30 simulated days with 1,000 walkers who never go home: flat memory, and no drift to the edges or into traps"""
    memory = []
    with rig.started("simulate", "--city", rig.city, "--seed", rig.seed, "--walkers", 1000, "--threads", 1,
                     "--vehicles", 0, "--birds", 0, "--seconds", 30 * DAY_S, "--trace", "month.csv",
                     "--every", 3600, "--set", "life.routines=false") as world:
        while world.poll() is None:
            memory.append(anonymous_mb(world.pid))
            time.sleep(1)
    if world.returncode != 0:
        raise Failure(rig.log())
    rig.note("figures", rig.log().strip())
    rig.judge_memory(memory, most_growth_mb=0.5)
    judge_drift(rig, tracks_of(rig, rig.home / "month.csv"))


def judge_drift(rig: Rig, hourly: list[list[Spot]]) -> None:
    about = json.loads((rig.city / "city.json").read_text())
    half_x, half_y = about["half_size_m"]

    def outwardness(spot: Spot) -> float:
        x, y = abs(spot[0]) / half_x, abs(spot[1]) / half_y
        return float(math.hypot(x, y) if about["round"] else max(x, y))

    def at_edge(spots: list[Spot]) -> float:
        return 100 * sum(outwardness(spot) > 0.95 for spot in spots) / len(spots)

    def middle(spots: list[Spot]) -> Spot:
        return statistics.fmean(x for x, _ in spots), statistics.fmean(y for _, y in spots)

    def thickest(spots: list[Spot]) -> float:
        return 100 * max(collections.Counter((x // 50, y // 50) for x, y in spots).values()) / len(spots)

    def traps(day: list[list[Spot]]) -> list[Spot]:
        return [track[0] for track in day if all(math.dist(spot, track[0]) < 30 for spot in track)]

    first_day, last_day = [track[:24] for track in hourly], [track[-24:] for track in hourly]
    first, last = ([spot for track in day for spot in track] for day in (first_day, last_day))
    rig.note("% of the crowd in the outer twentieth, on the first day", at_edge(first))
    rig.judge("and on the last", at_edge(last), most=at_edge(first) + 1.5)
    # Steps in all directions cancel only as far as the root of their number.
    by_chance = math.hypot(*(math.dist(track[0], track[-1]) for track in hourly)) / len(hourly)
    rig.judge("metres that its middle moved", math.dist(middle(first), middle(last)), most=3 * by_chance)
    rig.note("% in the fullest square of 50 m, on the first day", thickest(first))
    rig.judge("and on the last", thickest(last), most=thickest(first) * 1.5 + 0.3)
    rig.note("walkers who kept within 30 m of one spot, all the first day", len(traps(first_day)))
    # A trap never lets go, so each one in a month is twelve in a year.
    rig.judge("and all the last", len(traps(last_day)), most=1)
    lat, lon = about["center"]
    for east, north in traps(last_day):
        rig.note("trapped at", f"{lat + north / METRES_PER_DEGREE:.5f},"
                               f"{lon + east / METRES_PER_DEGREE / math.cos(math.radians(lat)):.5f}")


def age(rig: Rig) -> None:
    """A world that starts on day 400 moves as smoothly as a new one"""
    frame_s = 0.02

    def motion(day: int) -> tuple[float, float, float]:
        rig.run("simulate", "--city", rig.city, "--seed", rig.seed, "--walkers", 200, "--set", f"start_day={day}",
                "--seconds", 30, "--trace", "age.csv", "--every", frame_s, "--set", "life.routines=false")
        tracks = tracks_of(rig, rig.home / "age.csv", split_at_rides=True)
        steps = [math.dist(a, b) for track in tracks for a, b in zip(track, track[1:])]
        # A coarse clock shows as frames in which nobody moves, and then a leap.
        return statistics.fmean(steps) / frame_s, 100 * steps.count(0) / len(steps), 100 * max(steps)

    (speed, still, leap), (old_speed, old_still, old_leap) = motion(0), motion(400)
    rig.note("mean m/s in a new world", speed)
    rig.judge("and on day 400", old_speed, least=speed * 0.95, most=speed * 1.05)
    rig.note("% of 20 ms frames with no movement, in a new world", still)
    rig.judge("and on day 400", old_still, most=still + 3)
    rig.note("the longest step of one frame in cm, in a new world", leap)
    rig.judge("and on day 400", old_leap, most=leap * 1.5)
