"""`snapshot --paper`."""

import io
import re

import pytest
from PIL import Image, ImageChops

import town
from program import NOBODY, mean_difference, wait_until
from wall import Wall

QUICK = ("--seed", 1, "--dpi", 100)
PURE = "#00c0ff"


@pytest.fixture
def poster(parisians, city):
    def make(*arguments, name="poster.png"):
        done = parisians.run("snapshot", "--city", city, *QUICK, "--out", name, *arguments)
        assert "Painting the map" in done.stderr
        assert [file.name for file in parisians.home.glob(name + "*")] == [name]
        content = (parisians.home / name).read_bytes()
        return content if name.endswith(".pdf") else Image.open(io.BytesIO(content))

    return make


def foot_of(image):
    return image.crop((0, image.height - min(image.size) // 6, image.width, image.height))


@pytest.mark.parametrize("paper, size", [
    (["A4"], (827, 1169)), (["a5", "--landscape"], (827, 583)), (["Letter"], (850, 1100)), (["5x7"], (500, 700)),
    (["7 X 5in"], (700, 500)), (["5x7", "--landscape"], (700, 500))])
def test_a_png_has_the_papers_size_and_knows_its_resolution(poster, paper, size):
    image = poster("--paper", *paper, *NOBODY)
    assert image.size == size
    assert image.info["dpi"] == pytest.approx((100, 100), abs=0.1)
    # The edge is bare, for a frame.
    assert len(image.crop((0, 0, image.width, min(size) // 25)).getcolors()) == 1


def test_a_pdf_is_one_page_of_the_papers_size_with_the_same_picture(poster):
    pdf = poster("--paper", "A5", "--title", "L'île (a\\b)", name="poster.pdf")
    (page,) = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+) \]", pdf)
    assert [float(points) / 72 * 25.4 for points in page] == pytest.approx([148, 210], abs=0.1)
    inside = Image.open(io.BytesIO(pdf[pdf.index(b"\xff\xd8\xff"):]))
    assert mean_difference(inside, poster("--paper", "A5", "--title", "L'île (a\\b)")) < 3


def test_the_same_ground_is_shown_at_any_resolution(poster):
    coarse, fine, closer = (poster("--paper", "A5", *flags, *NOBODY).resize((146, 207), Image.BOX)
                            for flags in (["--dpi", 150], ["--dpi", 300], ["--dpi", 300, "--zoom", 2.3]))
    assert mean_difference(coarse, fine) < mean_difference(closer, fine) / 2


def test_the_title_changes_only_the_cartouche_however_long_it_is(poster):
    plain = poster("--paper", "A5")
    left, top, right, _ = ImageChops.difference(plain, poster("--paper", "A5", "--title", "W<b>&" * 12)).getbbox()
    assert top > 0.85 * plain.height and 0.28 * plain.width < left < right < 0.72 * plain.width


def test_the_scale_follows_the_zoom(poster):
    near, far = (foot_of(poster("--paper", "A5", "--zoom", zoom, *NOBODY)) for zoom in (4, 3))
    assert ImageChops.difference(near, far).getbbox()[2] < 0.25 * near.width


def test_the_family_is_on_it_even_far_from_the_opening_view(parisians, poster):
    homes = ["{:.6f},{:.6f}".format(*town.to_globe(x, 0)) for x in (-180, 180)]
    (parisians.home / "family.csv").write_text(
        f'name,featured,colour,home\nAnna,true,{PURE},"{homes[0]}"\nBruno,true,{PURE},"{homes[1]}"\n')

    def lettered_sides(*view):
        image = poster("--paper", "A6", "--dpi", 300, "--names", "family.csv", "--theme", "relief", "--set", "hour=4",
                       *view)
        return {2 * (index % image.width) // image.width for index, (red, _, blue) in enumerate(image.getdata())
                if blue - red > 150}

    assert lettered_sides() == {0, 1}
    assert lettered_sides("--center", town.CENTER, "--zoom", 4) == set()


def test_a_small_sheet_holds_the_towns_famous_landmark(parisians):
    def posters_of(name):
        corners = [town.to_globe(*at) for at in ((-215, -60), (-175, -60), (-175, -20), (-215, -20))]
        nodes = "".join(f'<node id="{9000 + i}" lat="{lat}" lon="{lon}"/>' for i, (lat, lon) in enumerate(corners))
        refs = "".join(f'<nd ref="{9000 + i % 4}"/>' for i in range(5))
        tags = {"building": "cathedral", "name": name, "wikidata": "Q1", "wikipedia": "fr:A", "heritage": 1}
        pairs = "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())
        xml = town.osm_xml().replace("<way ", f'{nodes}<way id="9000">{refs}{pairs}</way><way ', 1)
        (parisians.home / "town.osm").write_text(xml)
        parisians.run("bake", "town.osm", "--center", town.CENTER, "--radius", town.RADIUS_M, "--out", name)
        for view in ([], ["--center", town.CENTER]):
            parisians.run("snapshot", "--city", name, *QUICK, *NOBODY, "--paper", "A6", "--zoom", 3, "--title", "Ici",
                          "--set", "hour=12", *view, "--out", "poster.png")
            yield Image.open(parisians.home / "poster.png").tobytes()

    # Only the landmark's name differs between the two towns.
    assert [one != other for one, other in zip(posters_of("Saint-Luc"), posters_of("Sainte-Anne"))] == [True, False]


@pytest.mark.parametrize("arguments, cure", [
    (["--paper", "B2"], "A0 to A6"), (["--paper", "500x700"], "inches from 4 to 60"), (["--paper", "nanx5"], "24x36"),
    (["--paper", "A0", "--dpi", 600], "--dpi 311 or less"), (["--paper", "A4", "--dpi", 0], "72 to 600"),
    (["--paper", "A4", "--size", "800x600"], "--size"), (["--title", "Home"], "--paper"), ([], "--paper A3"),
    (["--paper", "A4", "--title", "a\nb"], "one line"), (["--paper", "A4", "--title", "é" * 61], "60 letters"),
    (["--paper", "A4", "--out", "poster.jpg"], ".pdf or .png")])
def test_a_wrong_call_says_what_to_give_and_writes_nothing(parisians, city, arguments, cure):
    assert cure in parisians.refuses("snapshot", "--city", city, "--out", "poster.pdf", *arguments, status=2)
    assert not list(parisians.home.glob("poster*"))


def await_poster(wall):
    return wait_until(lambda: (state := wall.api("GET", "poster"))["poster"] != "making" and state, "the poster")


def test_a_phone_gets_a_poster_with_its_people_while_the_wall_goes_on(parisians, city):
    # The second process must neither want the wall's port, nor read a settings file that has gone wrong.
    wall = Wall(parisians, "--city", city, "--listen", 0).paired()
    wall.refusal("GET", "poster/file", status=409)
    wall.api("POST", "people", {"name": "Anna", "featured": True, "colour": PURE, "home": "Rue du Four"})
    wall.api("PATCH", "settings", {"view.theme": "relief"})
    (wall.home / "settings.json").write_text("{oops")
    order = {"paper": "A6", "title": "--help $(id)", "hour": 4}
    assert wall.api("POST", "poster", order)["dpi"] == 300
    assert "already" in wall.refusal("POST", "poster", order, status=409)
    assert await_poster(wall) == {"poster": "done", "percent": 100, "doing": ""}
    pdf = wall.request("GET", "/api/poster/file").body
    picture = Image.open(io.BytesIO(pdf[pdf.index(b"\xff\xd8\xff"):]))
    assert picture.size == (1240, 1748) and any(blue - red > 150 for red, _, blue in picture.getdata())

    wall.api("POST", "poster", {"paper": "A1", "view": "town"})
    wall.api("DELETE", "poster")
    assert await_poster(wall)["poster"] == "idle"
    assert wall.request("GET", "/api/poster/file").body == pdf
    wall.api("POST", "poster", {"paper": "4x4", "view": "wall"})
    assert await_poster(wall)["poster"] == "done"
    for wrong in ({"paper": "B2"}, {"title": "x" * 61}, {"hour": 24}, {"hour": "9"}, {"landscape": 1}, {"view": "a"}):
        assert next(iter(wrong)) in wall.refusal("POST", "poster", {"paper": "A6"} | wrong)
