"""Runs the stages of scripts/soak. A stage is a function of a Rig, and its docstring is its line in --help."""

import argparse
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import builds
import crowd
import fuzzing
import mishaps
import puppets
import remote
import showing
import starved
import traffic
from rig import Failure, Rig

STAGES: dict[str, Callable[[Rig], None]] = {stage.__name__: stage for stage in (
    crowd.age,
    mishaps.sigterm,
    mishaps.disks,
    mishaps.kills,
    showing.cpu,
    puppets.puppets,
    remote.requests,
    remote.changes,
    remote.saves,
    builds.install,
    fuzzing.fuzz,
    starved.starved,
    showing.tour,
    traffic.traffic,
    crowd.month,
)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/soak", description="Runs the long proofs, prints their figures, and fails if one is out.",
        epilog="stages:\n" + "\n".join(f"  {name:<9} {stage.__doc__}" for name, stage in STAGES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help="those to run [all]")
    parser.add_argument("--city", type=Path, metavar="DIR", help="a baked city [the built-in Paris]")
    parser.add_argument("--seed", type=int, metavar="N", default=random.randrange(1 << 30), help="[a new one]")
    arguments = parser.parse_args()
    for name in arguments.stages:
        if name not in STAGES:
            parser.error(f'there is no stage "{name}". The stages are: {" ".join(STAGES)}')
    if arguments.city and not (arguments.city / "city.json").is_file():
        parser.error(f"{arguments.city} is not a baked city. Make one with `parisians bake`.")
    return arguments


def passes(name: str, city: Path, seed: int) -> bool:
    print(f"== {name}: {STAGES[name].__doc__}", flush=True)
    start_s = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="parisians-soak-") as home:
        rig = Rig(Path(home), city, seed)
        try:
            STAGES[name](rig)
        except Failure as failure:
            print(f"  OUT   {failure}")
            rig.misses += 1
    print(f"== {name} took {time.monotonic() - start_s:.0f} s", flush=True)
    return rig.misses == 0


def main() -> int:
    arguments = parse_arguments()
    names = arguments.stages or list(STAGES)
    print(f"== seed {arguments.seed}", flush=True)
    with tempfile.TemporaryDirectory(prefix="parisians-soak-") as folder:
        city = (arguments.city or Path(folder) / "sketch").resolve()
        if not arguments.city:
            Rig(Path(folder), city, arguments.seed).run("bake", "--place", "sketch", "--out", city)
        failed = [name for name in names if not passes(name, city, arguments.seed)]
    print(f"== failed: {' '.join(failed)}" if failed else f"== passed: {' '.join(names)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
