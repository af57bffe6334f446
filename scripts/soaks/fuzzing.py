"""The stage that fuzzes each of our parsers, under ASan and UBSan."""

import json
import os
import re
import shutil
import struct
import subprocess
import zlib
from typing import Any

import puppets
from rig import ROOT, Rig, output_of

SECONDS = int(os.environ.get("PARISIANS_FUZZ_SECONDS", 180))
TARGETS = os.environ.get("PARISIANS_FUZZ_TARGETS", "").split()
BUILD = ROOT / "build-fuzz"


def small_map() -> list[dict[str, Any]]:
    places = [(0, -9), (0, 0), (0, 9), (3, 3), (3, 6), (6, 6), (6, 3), (-5, -9), (-5, 9), (-8, 0)]
    ways = [([1, 2, 3], {"highway": "primary", "name": "A", "lanes": "2", "width": "9"}),
            ([4, 5, 6, 7, 4], {"building": "yes", "height": "9"}), ([8, 9], {"natural": "coastline"}),
            ([2, 10], {"highway": "footway", "bridge": "yes", "layer": "1"}), ([1, 8, 10], {"waterway": "river"})]
    return [*({"type": "node", "id": id, "lat": 48.85 + y / 1e4, "lon": 2.35 + x / 1e4}
              for id, (y, x) in enumerate(places, 1)),
            *({"type": "way", "id": id, "nodes": nodes, "tags": tags} for id, (nodes, tags) in enumerate(ways, 1)),
            {"type": "relation", "id": 1, "tags": {"type": "multipolygon", "natural": "water"},
             "members": [{"type": "way", "ref": 5}, {"type": "way", "ref": 9, "geometry": [{"lat": 48.85, "lon": 2}]}]}]


def as_xml(elements: list[dict[str, Any]]) -> str:
    lines = []
    for element in elements:
        attributes = " ".join(f'{key}="{element[key]}"' for key in ("id", "lat", "lon") if key in element)
        inside = [*(f'<nd ref="{node}"/>' for node in element.get("nodes", [])),
                  *(f'<member type="way" ref="{member["ref"]}"/>' for member in element.get("members", [])),
                  *(f'<tag k="{key}" v="{value}"/>' for key, value in element.get("tags", {}).items())]
        lines.append(f'<{element["type"]} {attributes}>{"".join(inside)}</{element["type"]}>')
    return "\n".join(["<osm>", *lines, '<node id="-1" action="delete"/><remark>none</remark></osm>'])


def small_images() -> list[bytes]:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = [bytes((255, 85, 0)[(x // 6 + y // 8) % 3] for x in range(24)) for y in range(24)]
    png = (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 24, 24, 8, 0, 0, 0, 0))
           + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))) + chunk(b"IEND", b""))
    # With no checksums, a bitmap lets changes through to the pixels.
    bitmap = b"BM" + struct.pack("<IIIIiiHH6I", 0, 0, 54, 40, 24, 24, 1, 24, *[0] * 6)
    return [png, bitmap + bytes(grey for row in rows for grey in row for _ in range(3))]


def samples(rig: Rig) -> dict[str, list[bytes]]:
    maps = [json.dumps({"elements": small_map(), "remark": ""}).encode(), as_xml(small_map()).encode()]
    example = (ROOT / "assets" / "settings.example.json").read_bytes()
    sketch = [line for line in (ROOT / "assets" / "sketch" / "paris.txt").read_bytes().splitlines()
              if line.startswith((b"street", b"landmark", b"park", b"bridge", b"quarter", b"metro"))]
    person = {"name": "A", "home": "1,2", "age": 3, "colour": "red", "kind": "dog", "featured": True, "work": "B",
              "tracker_name": "a", "tracker_token": 32 * "a", "named_places_only": True}
    lists: dict[str, list[dict[str, Any]]] = {
        "people": [person], "pins": [{"name": "A", "at": "B", "mark": "key", "every_min": 5}],
        "occasions": [{"name": "A", "date": "2027-12-30", "until": "01-02", "days": ["monday"], "hours": "23:00-1:00"}]}
    records = {key: [{"id": 1, "in_file": "A", "edited": True, "removed": False, "entry": entries[0]}]
               for key, entries in lists.items()}
    owntracks = b'{"_type": "location", "lat": 48.85, "lon": 2.35, "tst": 1700000000, "acc": 5}'
    return {
        "positions": [owntracks, owntracks + b" ", b"owntracks/a/b " + owntracks,
                      b"id=a&lat=1.5&lon=-2&timestamp=2026-05-01T09%3A30:00Z&accuracy=3&location=1,22",
                      b'{"device_id": "a", "location": {"timestamp": 1e12, "coords": {"latitude": 1,"longitude": 2}}} ',
                      b'h/person/a/last_updated 2026-05-01T09:30:00+02:00\n'
                      b'h/person/a/latitude "1"\nh/person/a/longitude 2'],
        "headers": [b"[::1]:80\nhttp://[::1]:80\nBasic YTpi", b"mqtts://a%40:b@c:1\nfr-BE,pt-br;q=0.5\nBearer a",
                    b'/a/b.json, line 1: "http://c/d" ({a})'],
        "backup": [json.dumps({"format": "parisians-backup", "version": 1, "town": "A", **lists, "settings": {
            "pace": 3, "view.theme": "night", "sleep.hours": "1-2", "mqtt.url": "mqtt://a", "city": None}}).encode()],
        "stores": [json.dumps({"version": 1, "next_id": 2, **records}).encode(), json.dumps({
            "version": 1, "port": 1, "phones": [{"id": 1, "name": "A", "paired": "B", "token_sha256": "c"}]}).encode()],
        "language": [(ROOT / "assets" / "languages" / "fr.po").read_bytes()[:1500].rpartition(b"\n\n")[0]],
        "completion": [b"12 bis, rue de la Pai", b"bd saint-ger 3, Paris"],
        "names": [b'{"version": 1, "names": [{"ID": 1, "name": "A", "home": [1, 2], "featured": true}, // B\n"B",]}',
                  b'sep=;\nid;first name;nom;lat;lon;colour\n1;"A ""B""";C;1,5;2;#123\n', "# A\nB\n".encode("utf-16")],
        "pins": [b'{"version": 1, "pins": [{"name": "A", "at": "1,2", "mark": "key", "every_min": 5},]}'],
        "occasions": [b'[{"name": "A", "show": "market", "date": "02-29", "until": "03-02", "days": ["monday"],'
                      b' "hours": "23:00-01:00"}]'],
        "hours": [b"Tu-Sa 07:00-13:00,15:30-20:00; Su off", b"24/7", b"Mo,We 18:00-02:00, Fr 10:00+; PH off"],
        "settings": [re.sub(rb'// (?=")', b"", example)],
        "theme": [(ROOT / "assets" / "themes" / "parchment.json").read_bytes()],
        "journeys": [file.read_bytes() for file in sorted((ROOT / "assets" / "journeys").glob("*.json"))],
        "osm": maps,
        "baking": maps,
        "sketch": [b"\n".join([b"version 1", *sketch[::20]])],
        "reply": [maps[1], b"<html><p>Error : runtime error: rate_limited.</p></html>"],
        "images": small_images(),
        "places": [(ROOT / "assets" / "places.txt").read_bytes()[:1500]],
        "datagram": [*puppets.good_datagrams(48.85, 2.35),
                     b'[{"id":"a","remove":true},{"id":2,"model":"b","x":1,"y":2}]'],
        "replay": [b'{"format":"parisians puppets","version":1}\n{"t":1,"id":1,"name":"A","lat":48.85,"lon":2.35}\n',
                   b'<gpx><trk><name>A</name><type>bike</type><trkseg><trkpt lat="48.85" lon="2.35"><time>2026-05-01T09'
                   b':30:00.5+02:00</time></trkpt><trkpt lat="48.851" lon="2.35"/></trkseg></trk></gpx>'],
        "manifest": [(rig.city / "city.json").read_bytes()],
        "map_file": [b'{"name": "A", "center": [1, 2], "home": "1,2", "width_m": 99, "doorstep_m": 3, "round": true}'],
    }


def fuzz(rig: Rig) -> None:
    """Each parser, or $PARISIANS_FUZZ_TARGETS, for $PARISIANS_FUZZ_SECONDS [180] under ASan and UBSan"""
    output_of(["cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", "-DPARISIANS_TESTS=ON",
               f"-DCMAKE_CXX_COMPILER={shutil.which('clang++-16') or 'clang++'}", "-DPARISIANS_SANITIZE=ON",
               "-DCMAKE_CXX_FLAGS_DEBUG=-O1 -g1 -fsanitize=fuzzer-no-link"])
    output_of(["cmake", "--build", BUILD, "--target", "parisians_fuzz"])
    for target, inputs in samples(rig).items():
        if TARGETS and target not in TARGETS:
            continue
        corpus = rig.home / target / "corpus"
        corpus.mkdir(parents=True)
        for number, content in enumerate(inputs):
            (corpus / str(number)).write_bytes(content)
        result = subprocess.run(
            [BUILD / "tests" / "parisians_fuzz", corpus, f"-max_total_time={SECONDS}", "-timeout=60", "-max_len=6000",
             f"-seed={rig.seed}", f"-artifact_prefix={BUILD}/{target}-"],
            env=os.environ | {"PARISIANS_FUZZ": target, "PARISIANS_FUZZ_CITY": str(rig.city),
                              "LSAN_OPTIONS": f"suppressions={ROOT}/.ci/leaks.supp:print_suppressions=0"},
            cwd=corpus.parent, capture_output=True, errors="replace")
        runs = re.findall(r"Done (\d+) runs", result.stderr)
        rig.judge(f"faults of {target}, in {runs[0] if runs else 'some'} inputs", result.returncode != 0, most=0)
        if result.returncode != 0:
            print(result.stderr[-4000:], flush=True)
