"""The stage that watches a whole day of traffic."""

import os

from rig import ROOT, Rig, output_of


def traffic(rig: Rig) -> None:
    """24 simulated hours and then a jam on a small --city or the middle of the sketch: no accident, no gridlock"""
    output_of([ROOT / "scripts" / "test", "unit", "[traffic]"])
    city = rig.city
    if city.name == "sketch":
        city = rig.home / "centre"
        rig.run("bake", "--place", "sketch", "--center", "48.855,2.347", "--radius", 1200, "--out", city)
    report = output_of([ROOT / "build" / "tests" / "parisians_tests", "[.day]"],
                       env=os.environ | {"PARISIANS_CITY": str(city)})
    rig.note("the watcher", " ".join(report.split("warning:")[-1].split("====")[0].split()))
