import csv
import json
import pickle
import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageOps

import castle
import town
from program import ALL_OUT, EXECUTABLE, NOBODY, PATIENCE_S, Program, mean_difference

M_PER_PX = 12000 / 23000
PLACE = ("--center", town.CENTER)
ROADS, BUILDINGS = "heatmap_roads.png", "heatmap_buildings.png"


@pytest.fixture
def drawing(tmp_path):
    return castle.save(tmp_path / "drawing")


@pytest.fixture(scope="module")
def baked(tmp_path_factory):
    """The castle as a city, with its images gone."""
    program = Program(tmp_path_factory.mktemp("castle"))
    program.run("bake", castle.save(program.home / "drawing"), *PLACE, "--out", "city")
    shutil.rmtree(program.home / "drawing")
    return program.home / "city"


def about(folder):
    return json.loads((folder / "city.json").read_text(encoding="utf-8"))


def checksums(folder):
    return {name: section["crc32"] for name, section in about(folder)["sections"].items()}


def bake(parisians, folder, *flags):
    parisians.run("bake", folder, *PLACE, *flags, "--out", "city")
    return parisians.home / "city"


def walk(parisians, city, crowd=ALL_OUT, seconds=600):
    """Each sighting's state, and its place in metres."""
    parisians.simulate(city, *crowd, "--seed", 1, "--walkers", 100, "--trace", "walk.csv", "--every", 2,
                       seconds=seconds)
    with open(parisians.home / "walk.csv", encoding="utf-8") as trace:
        return [(row["state"], town.to_map(float(row["lat"]), float(row["lon"]))) for row in csv.DictReader(trace)]


def view(parisians, city, zoom, size=castle.SIZE, **theme):
    plain = {"paper.grain": 0, "paper.stain": "none"}
    (parisians.home / "plain.json").write_text(json.dumps(plain | theme))
    return parisians.snapshot(city, "--theme", "plain.json", *NOBODY, "--camera", "still", *PLACE,
                              "--zoom", zoom, "--size", f"{size[0]}x{size[1]}")


def inner(picture):
    return ImageOps.crop(picture, picture.height // 10)


@pytest.mark.parametrize("crowd", [ALL_OUT, ("--set", "hour=12.5")], ids=["all out", "routines"])
def test_people_keep_to_a_castles_paths_and_visit_its_buildings(parisians, baked, crowd):
    picture = castle.draw()[0]
    # The hall has about three visitors in ten minutes, so a shorter walk may see none by chance.
    sightings = [(state, (x / M_PER_PX + 300, y / M_PER_PX + 200))
                 for state, (x, y) in walk(parisians, baked, crowd, seconds=1800)]
    colours = [picture.getpixel((int(x), int(y))) for _, (x, y) in sightings]
    outdoors = [colour for colour, (state, _) in zip(colours, sightings) if state != "indoors"]
    assert outdoors.count(castle.PATH) > 0.97 * len(outdoors)
    assert castle.MOAT not in colours
    indoors = [at for state, at in sightings if state == "indoors"]
    visits = [sum(left - 1 <= x <= right + 2 and top - 1 <= y <= bottom + 2 for x, y in indoors)
              for left, top, right, bottom in (castle.KEEP, castle.HALL)]
    assert min(visits) > 60 and sum(visits) == len(indoors)


def test_nobody_starts_on_a_scrap_of_path_with_no_way_out(parisians, drawing):
    roads = castle.draw()[1]
    roads.paste(255, (560, 20, 585, 45))
    roads.save(drawing / ROADS)
    assert max(x for _, (x, _) in walk(parisians, bake(parisians, drawing))) / M_PER_PX + 300 < 500


def test_the_bake_says_what_is_off_and_what_looks_wrong(parisians, drawing):
    said = parisians.run("bake", drawing).stderr
    assert "no street network" in said and "warning" not in said and "classic" not in said
    picture, roads, _ = castle.draw()
    ImageOps.invert(roads).resize((600, 600)).save(drawing / ROADS)
    Image.new("L", castle.SIZE).save(drawing / BUILDINGS)
    picture.point(lambda value: value // 4).save(drawing / "castle.png")
    said = parisians.run("bake", drawing).stderr
    assert all(hint in said for hint in ("invert it", "stretched", "to have a door", "--theme classic"))


@pytest.mark.parametrize("zoom, tolerance", [(1, 0), (4, 1), (0.5, 1.5), (0.25, 3)])
def test_the_picture_shows_at_every_zoom_with_no_seam(parisians, baked, zoom, tolerance):
    # Four tiles meet in the middle of each view.
    size = (int(600 * zoom), int(400 * zoom))
    expected = castle.draw()[0].resize(size, Image.Resampling.BICUBIC if zoom > 1 else Image.Resampling.BOX)
    shown = view(parisians, baked, zoom, size)
    assert mean_difference(inner(shown), inner(expected)) <= tolerance
    assert ImageChops.difference(inner(shown), inner(expected)).convert("L").getextrema()[1] <= 8


def test_filters_night_and_the_rim_work_on_a_picture(parisians, baked):
    plain = view(parisians, baked, 1)
    filtered = view(parisians, baked, 1, filters={"invert": True, "flip_horizontal": True})
    assert mean_difference(inner(filtered), inner(ImageOps.mirror(ImageOps.invert(plain)))) == 0
    assert max(view(parisians, baked, 1, base="night").getpixel((125, 200))) < 120
    moonlit = view(parisians, baked, 1, base="relief-night")
    assert max(moonlit.getpixel((125, 200))) < 160
    assert all(night <= day for night, day in zip(inner(moonlit).tobytes(), inner(plain).tobytes())), "it is fogged"
    framed = view(parisians, baked, 0.5, paper={"ink": "#000000", "rim": "#ff00ff", "surround": "#00ffff"})
    assert framed.getpixel((300, 20)) == (0, 255, 255)
    assert framed.getpixel((300, 200)) != (0, 255, 255)


def test_the_originals_checkout_bakes_as_one_image_does(parisians, baked):
    picture, roads, buildings = castle.draw()
    maps = parisians.home / "checkout" / "maps"
    maps.mkdir(parents=True)
    castle.cut_tiles(picture, maps.parent / "tiles", 55)
    for name, own, other in ((ROADS, roads, buildings), (BUILDINGS, buildings, roads)):
        ImageChops.lighter(own, other.point(lambda grey: grey // 3)).save(maps / name)
    (maps / "heatmap_roads.b").write_bytes(pickle.dumps([1]))
    city = bake(parisians, "checkout")
    assert checksums(city) == checksums(baked)
    assert "OpenStreetMap" in about(city)["credit"]


def as_alpha(mask, mode):
    image = Image.new(mode, mask.size, "white")
    image.putalpha(mask)
    return image


FORMS = {
    "1 bit": lambda mask, file: mask.convert("1").save(file),
    "palette": lambda mask, file: mask.convert("RGB").quantize(2).save(file),
    "RGB": lambda mask, file: mask.convert("RGB").save(file),
    "grey and alpha": lambda mask, file: as_alpha(mask, "LA").save(file),
    "RGBA": lambda mask, file: as_alpha(mask, "RGBA").save(file),
    "transparent grey": lambda mask, file: mask.point(lambda grey: max(grey, 250)).save(file, transparency=250),
    "16 bits": lambda mask, file: mask.convert("I").point(lambda grey: grey * 257).save(file),
    "interlaced": lambda mask, file: file.write_bytes(castle.interlaced_png(mask)),
}


@pytest.mark.parametrize("scale", [1, 9], ids=["whole", "by rows"])
@pytest.mark.parametrize("form", FORMS)
def test_every_kind_of_png_gives_the_same_ground(parisians, drawing, baked, form, scale):
    FORMS[form](castle.draw()[1].resize((600 * scale, 400 * scale), Image.Resampling.NEAREST), drawing / ROADS)
    assert checksums(bake(parisians, drawing)) == checksums(baked)


def test_a_jpeg_with_coarse_masks_takes_its_size_and_name_from_map_json(parisians, drawing):
    picture, roads, _ = castle.draw()
    (drawing / "castle.png").unlink()
    picture.save(drawing / "Scan.JPG", quality=95)
    roads.reduce(4).save(drawing / ROADS)
    (drawing / "map.json").write_text('{"name": "Château", "width_m": 900, "credit": "By Léa", "center": [47, 1]}',
                                      encoding="utf-8")
    parisians.run("bake", drawing, "--out", "city")
    city = about(parisians.home / "city")
    assert (city["name"], city["credit"]) == ("Château", "By Léa")
    assert (city["half_size_m"], city["center"]) == ([450, 300], [47, 1])
    assert parisians.simulate("city")["looks"] > 0
    assert about(bake(parisians, drawing, "--radius", 150))["half_size_m"] == [150, 100]


def test_memory_does_not_follow_the_area(parisians, drawing):
    side = 12000
    (drawing / "castle.png").write_bytes(castle.grey_png((side, side), [b"\x0f" * (side // 8)] * side, depth=1))
    shutil.copy(drawing / "castle.png", drawing / ROADS)
    # Through a small parent, as a child's peak counts what it was forked from.
    measure = "import resource as r, subprocess as s, sys; s.check_call(sys.argv[1:]); print(r.getrusage(-1)[2])"
    peak_kb = subprocess.run([sys.executable, "-c", measure, EXECUTABLE, "bake", drawing], env=parisians.environment,
                             capture_output=True, check=True, timeout=PATIENCE_S).stdout
    assert int(peak_kb) * 1024 < side * side


def only_pickles(folder):
    (folder / ROADS).unlink()
    (folder / "heatmap_roads.b").write_bytes(pickle.dumps([[0]]))


def tiles_but(spoil):
    def change(folder):
        castle.cut_tiles(castle.draw()[0], folder, 250)
        spoil(folder / "Mara_1_1.png")
    return change


def cut_short(file):
    file.write_bytes(file.read_bytes()[:200])


@pytest.mark.parametrize("spoil, hints", [
    (only_pickles, ("heatmap_roads.b", "pickle", ROADS)),
    (lambda folder: (folder / BUILDINGS).unlink(), (f"no {BUILDINGS}",)),
    (lambda folder: (folder / "castle.png").unlink(), ("no map",)),
    (lambda folder: shutil.copy(folder / "castle.png", folder / "draft.png"), ("draft.png", "map.png")),
    (lambda folder: (folder / "castle.png").write_text("<svg/>"), ("castle.png", "Save it as PNG")),
    (lambda folder: cut_short(folder / "castle.png"), ("castle.png", "cut short")),
    (lambda folder: (folder / ROADS).write_bytes(castle.grey_png((6000, 4000), [bytes(6000)])), (ROADS, "cut short")),
    (lambda folder: (folder / ROADS).write_bytes(castle.grey_png((70000, 9), [])), (ROADS, "limit is 60000")),
    (lambda folder: Image.new("L", (8000, 7000)).save(folder / "map.jpg"), ("map.jpg", "50 million")),
    (lambda folder: Image.new("L", castle.SIZE).save(folder / ROADS), (ROADS, "nowhere to walk")),
    (lambda folder: Image.new("L", (8, 8)).save(folder / "castle.png"), ("4 by 4 m", "--radius")),
    (tiles_but(lambda tile: tile.unlink()), ("Mara_1_1.png is missing",)),
    (tiles_but(Image.new("L", (9, 9)).save), ("Mara_1_1.png", "250 by 150")),
    (lambda folder: (folder / "map.json").write_text('{\n"widht_m": 9}'), ("map.json", "2", '"width_m"')),
    (lambda folder: (folder / "map.json").write_text('{"round": true}'), ("map.json", "square")),
])
def test_bad_images_are_refused_and_the_city_stays(parisians, drawing, own_city, spoil, hints):
    before = sorted(own_city.iterdir())
    spoil(drawing)
    message = parisians.refuses("bake", "drawing", "--out", own_city)
    assert all(hint in message for hint in hints), message
    assert sorted(own_city.iterdir()) == before


def test_a_pickle_or_an_image_alone_points_to_the_folder(parisians, drawing):
    only_pickles(drawing)
    assert "Bake the folder that holds heatmap_roads.png" in parisians.refuses("bake", drawing / "heatmap_roads.b")
    assert "bake the folder" in parisians.refuses("bake", drawing / "castle.png")


def test_an_export_comes_back_in_the_same_place_and_people_keep_to_its_streets(parisians, city):
    parisians.run("bake", "--city", city, "--export-images", "images")
    images = parisians.home / "images"
    sizes = {file.name: Image.open(file).size for file in images.glob("*.png")}
    assert sizes == {"Mara_0_0.png": (920, 920), "Mara_0_1.png": (38, 920), "Mara_1_0.png": (920, 38),
                     "Mara_1_1.png": (38, 38), ROADS: (958, 958), BUILDINGS: (958, 958)}
    house = (479 + round(18 / M_PER_PX), 479 + round(18 / M_PER_PX))
    assert [Image.open(images / name).getpixel(house) for name in (ROADS, BUILDINGS)] == [85, 255]

    parisians.run("bake", images, "--out", "again")
    before, after = about(city), about(parisians.home / "again")
    assert all(before[key] == after[key] for key in ("name", "center", "round", "credit"))
    assert after["home_m"] == pytest.approx(before["home_m"], abs=0.01)
    # An export is lettered as for a screen of 1080 pixels. The middle of the picture is clear of the rim.
    again, first = (view(parisians, each, 1, (1080, 1080)).crop((240, 340, 840, 740)) for each in ("again", city))
    assert mean_difference(again, first) < 0.5
    sightings = walk(parisians, "again")
    outdoors = [at for state, at in sightings if state != "indoors"]
    assert 0.6 < len(outdoors) / len(sightings) < 0.99

    def from_street_m(x, y):
        return min([abs(x - at) for at in range(-160, 161, 80)] + [abs(y - at) for at in (-160, -80, 0, 80, 170)])

    assert sum(from_street_m(*at) < 8 for at in outdoors) > 0.95 * len(outdoors)
    over_river = [x for x, y in outdoors if town.RIVER_Y[0] + 1 < y < town.RIVER_Y[1] - 1]
    assert over_river and all(abs(abs(x) - 80) < 8 for x in over_river)


def test_an_export_replaces_an_earlier_one_and_nothing_else(parisians, osm, drawing):
    parisians.run("bake", osm, *PLACE, "--radius", 250, "--export-images", "images")
    (parisians.home / "images" / "notes.txt").write_text("mine")
    parisians.run("bake", osm, *PLACE, "--radius", 100, "--export-images", "images")
    assert {file.name for file in (parisians.home / "images").iterdir()} == {
        "Mara_0_0.png", ROADS, BUILDINGS, "map.json", "Mara.LICENCE.txt", "notes.txt"}
    before = (drawing / ROADS).read_bytes()
    assert "would be lost" in parisians.refuses("bake", "--export-images", drawing)
    assert (drawing / ROADS).read_bytes() == before
    assert "--city" in parisians.refuses("bake", "--export-images", "images", "--out", "town", status=2)
