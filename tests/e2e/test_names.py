import csv
import json
import math
import subprocess
import sys

import pytest
from PIL import ImageChops

import town
from program import EXECUTABLE, NOBODY, ROOT
from running import Running

FAMILY = "2 names, 2 of them different\n  Léa Martin; featured; home 48.85010,2.35020; colour #1f5fa8\n"


@pytest.fixture
def write(parisians):
    def save(text, name="names", encoding="utf-8"):
        (parisians.home / name).write_bytes(text.encode(encoding))
        return parisians.home / name

    return save


@pytest.mark.parametrize("text, encoding", [
    ('[{"ID": "7", "name": "Léa Martin", "home": "48.8501,2.3502", "colour": "blue", "featured": true}, "Hugo"]',
     "utf-8"),
    ('// Us\r\n{"version": 1, "names": [{"Name": " Léa\u00a0Martin", "home": [48.8501, 2.3502], "color": "#1F5FA8",\r\n'
     '"featured": "yes"}, {"id": 7, "name": "Hugo"},]}', "utf-16"),
    ('name,home,colour,featured\nLéa Martin,"48.8501,2.3502",blue,TRUE\nHugo,,,\n', "utf-8-sig"),
    ("sep=;\r\nOur family;;;;;\r\n\r\nNom;Prénom;Latitude;Longitude;Couleur;Vedette\r\n"
     "Martin;Léa;48,8501;2,3502;blue;VRAI\r\n;;;;;\r\n;Hugo\r\n", "cp1252"),
    ("Featured\tColor\tFull name\tHome\nx\tblue\tLéa Martin\t48.8501, 2.3502\n\t\tHugo\t", "utf-16"),
    ('```csv\nname,home,colour,featured\n"Léa\nMartin",48.8501 2.3502,blue,1\nHugo\n```\n', "utf-8"),
], ids=["json", "json from notepad", "csv", "french spreadsheet", "tabs", "pasted"])
def test_every_form_reads_the_same(parisians, write, text, encoding):
    assert parisians.run("names", "check", write(text, encoding=encoding)).stdout == FAMILY


@pytest.mark.parametrize("text", ["# Us\nMartin, Léa\n\nHugo\nHugo", 'Name\r"Martin, Léa"\rHugo\rHugo\r'])
def test_plain_text_has_a_name_on_each_line(parisians, write, text):
    assert parisians.run("names", "check", write(text)).stdout == "3 names, 2 of them different\n"


@pytest.mark.parametrize("text, hint", [
    ('[\n"A"\n"B"]', "line 3: this is not JSON"),
    ('[\n{"name": "A", "home": "48.85"}]', 'line 2: a home cannot be "48.85"'),
    ("name,colour\nA,blue\nB,azure", 'line 3: a colour cannot be "azure"'),
    ("name,featured\nA,maybe", 'line 2: featured cannot be "maybe"'),
    ("name,home\nA,48.8,2.3", "line 2: this row has more cells"),
    ("who;age\nA;3", 'calls it "name"'),
    ('{"version": 2, "names": ["A"]}', "version 1"),
    ("name,featured\n" + "A,yes\n" * 101, "line 102: at most 100"),
    ("A" * 300, "Shorten it"),
    ("[" * 100000, "nested over 16"),
    ("PK\x03\x04", "Save it as CSV"),
], ids=range(11))
def test_a_wrong_file_is_refused_and_left_alone(parisians, write, text, hint):
    file = write(text)
    for action in (["check", file], ["reindex", file], ["add", file, "Zoé"]):
        message = parisians.refuses("names", *action)
        assert "names" in message and hint in message
    assert file.read_text() == text


@pytest.mark.parametrize("text, hint", [
    ('[\n{"name": "A"},\n{"id": 3}]', "line 3: this entry has no name, and is skipped"),
    ("first name,last name\nA,B\n,,\n", ""),
    ("name,age\n,44\nA,3", "line 2: this entry has no name, and is skipped"),
    ("name,feature\nA,true", '"feature" is not a known key, and is ignored. Did you mean "featured"?'),
    ('[\n{"name": "A", "houshold": "B"}]',
     'line 2: "houshold" is not a known key, and is ignored. Did you mean "household"?'),
    ("name,E-mail 1\nA,a@example.org", "is ignored. The keys are name, home,"),
    ("name,age\nA,12/05/2019", 'line 2: an age cannot be "12/05/2019"'),
    ("name,kind\nA,cat", 'line 2: a kind cannot be "cat"'),
], ids=range(8))
def test_what_can_be_done_without_gets_a_warning(parisians, city, write, text, hint):
    result = parisians.run("names", "check", write(text))
    assert result.stdout.startswith("1 names") and hint in result.stderr and bool(hint) == bool(result.stderr)
    assert hint in parisians.run("simulate", "--city", city, "--seconds", 0, "--names", write(text)).stderr


def test_a_french_table_has_colours_ages_and_dogs(parisians, write):
    file = write("Prénom;Couleur;Âge;Espèce;Foyer\nLéa;Bleue;7 ans;;Martin\nPif;doré;3,0;chien;Martin\n",
                 encoding="cp1252")
    assert parisians.run("names", "check", file).stdout.splitlines()[1:] == [
        "  Léa; colour #1f5fa8; age 7; household Martin", "  Pif; colour #a67c00; dog; age 3; household Martin"]


@pytest.mark.parametrize("before, after", [
    ('[{"name": "Zoé Roy", "age": 9}, "A"]', '["A"]'),
    ('[\n  "A", // First\n  {"name": "Zoé Roy"}\n]\n', '[\n  "A" // First\n]\n'),
    ('first name;last name;note\r\nZoé;Roy;"x\r\ny"\r\nA;B;\r\n', "first name;last name;note\r\nA;B;\r\n"),
    ("# Us\nA\nZoé Roy", "# Us\nA\n"),
], ids=["first", "last", "csv", "plain"])
def test_remove_takes_out_one_entry_and_nothing_else(parisians, write, before, after):
    file = write(before)
    assert 'Did you mean "Zoé Roy"?' in parisians.refuses("names", "remove", file, "Zoé Ray")
    assert file.read_bytes().decode() == before
    parisians.run("names", "remove", file, "zoe", "roy")
    assert file.read_bytes().decode("utf-8-sig") == after


@pytest.mark.parametrize("form", ["json", "csv", "plain"])
def test_a_file_of_27_mb_is_read_in_250(parisians, city, write, form):
    entry, start, end = {"json": ('{"ID": %d, "name": "Léa %d"},', "[", "]"), "csv": ("%d,Léa %d\n", "id,name\n", ""),
                         "plain": ("L%.0s%x\n", "", "")}[form]
    count = 27_000_000 // len((entry % (2_000_000, 2_000_000)).encode())
    file = write(start + "".join(entry % (number, number) for number in range(count)) + end)
    # A child inherits its parent's peak memory, so a fresh interpreter is the parent.
    parent = ("import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True);"
              "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)")
    figures, peak_kb = subprocess.check_output([sys.executable, "-c", parent, EXECUTABLE, "simulate", "--city", city,
                                                "--names", file, "--seconds", "0"],
                                               env=parisians.environment).splitlines()
    assert json.loads(figures)["walkers"] > 0 and int(peak_kb) < 250 * 1024


def test_reindex_changes_the_ids_and_nothing_else(parisians, write):
    text = '[\r\n  // Elders\r\n  {{"ID": {}, "name": "Ève", "pet": {{"id": 9}}}},\r\n  {{{}"name": "Zoé"}},' \
           ' "Max",\r\n  {{"name": "Léo", "ID": {}}}\r\n]'
    file = write(text.format(5, "", '"5"'))
    assert "1 ids are missing and 1 are repeated" in parisians.run("names", "check", file).stderr
    parisians.run("names", "reindex", file)
    assert file.read_bytes().decode() == text.format(0, '"ID": 1, ', 2)


def test_reindex_numbers_a_table_s_id_column(parisians, write):
    file = write('name;id;note\nA;;"x;y"\nB;7;z\n')
    parisians.run("names", "reindex", file)
    assert file.read_text() == 'name;id;note\nA;0;"x;y"\nB;1;z\n'


@pytest.mark.parametrize("before, after", [
    ('[{"ID": 4, "name": "A", "age": 9}]', '[{"ID": 4, "name": "A", "age": 9}, {"ID": 5, "name": "=\\"Zoé\\", Jr"}]'),
    ('[\n\t"A", // First\n]', '[\n\t"A", // First\n\t"=\\"Zoé\\", Jr"\n]'),
    ("id,name,age\r\n4,A,9", 'id,name,age\r\n4,A,9\r\n5,"\'=""Zoé"", Jr",\r\n'),
    ("# Us\nA\n", '# Us\nA\n"\'=""Zoé"", Jr"\n'),
], ids=["objects", "strings", "csv", "plain"])
def test_add_writes_as_the_file_does_and_the_name_stays_text(parisians, write, before, after):
    file = write(before)
    file.chmod(0o640)
    (parisians.home / "link").symlink_to(file)
    parisians.run("names", "add", "link", '="Zoé", Jr')
    assert file.read_bytes().decode() == after
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["new.json", "new.csv"])
def test_add_starts_a_file_and_several_at_once_lose_nobody(parisians, name):
    parisians.run("names", "add", name, "Léa", "Martin", "--featured", "--home", "48.8501,2.3502", "--colour", "blue")
    parisians.run("names", "add", name, "Hugo")
    assert parisians.run("names", "check", name).stdout == FAMILY
    assert [adder.wait() for adder in [parisians.start("names", "add", name, f"N{i}") for i in range(8)]] == [0] * 8
    assert parisians.run("names", "check", name).stdout.startswith("10 names, 10 of")


def test_add_refuses_what_the_file_has_no_place_for(parisians, write):
    assert '"featured"' in parisians.refuses("names", "add", write("A\n"), "B", "--featured")


@pytest.mark.parametrize("setting", ["life.routines=false", "hour=3"])
def test_featured_people_exist_in_an_empty_city_and_start_at_home(parisians, city, write, setting):
    home = "{},{}".format(*town.to_globe(-160, -160))
    file = write(json.dumps(["Max", {"name": "Léa", "home": home, "featured": True}]))
    assert parisians.simulate(city, "--names", file, *NOBODY, "--set", setting, "--trace", "trace.csv")["walkers"] == 1
    row = next(csv.DictReader((parisians.home / "trace.csv").read_text().splitlines()))
    assert math.dist(town.to_map(float(row["lat"]), float(row["lon"])), (-160, -160)) < 85


@pytest.mark.parametrize("zoom", [0.5, 2])
def test_a_featured_portrait_always_shows_in_its_own_colour(parisians, city, write, zoom):
    file = write('[{"name": "Léa", "featured": true, "colour": "#0000ff"}]')
    picture = parisians.snapshot(city, "--names", file, "--walkers", 3000, "--set", "portrait.most=0", "--zoom", zoom,
                                 "--size", "900x900", "--center", town.CENTER, "--seed", 1)
    red, _, blue = picture.split()
    assert sum(ImageChops.subtract(blue, red).histogram()[80:]) > 100


def test_the_camera_follows_a_featured_person_first(parisians, city, write):
    file = write("name,featured\nLéa,yes\nHugo,yes\nMax,no")
    app = Running(parisians, "--city", city, "--names", file, "--walkers", 200, "--camera", "follow")
    app.wait_for(following="Léa")


def test_scripts_and_markup_are_drawn_as_their_own_letters(parisians, city, write):
    def portrait(name):
        file = write(json.dumps([{"name": name, "featured": True}]))
        return parisians.snapshot(city, "--names", file, *NOBODY, "--zoom", 0.5, "--center", town.CENTER,
                                  "--size", "500x500", "--seed", 1).tobytes()

    assert len({portrait(name) for name in ("A", "<b>A</b>", "A &amp; B", "A & B", "Жанна", "Ζωή")}) == 6


def test_letters_with_no_font_get_a_hint(parisians, write):
    fonts = write("<fontconfig><dir>/usr/share/fonts/opentype/ebgaramond</dir><cachedir>cache</cachedir></fontconfig>",
                  "fonts.conf")
    parisians.environment["FONTCONFIG_FILE"] = str(fonts)
    assert "apt install fonts-noto-cjk fonts-noto-core" in parisians.run("names", "check", write("李小龍\nمحمد")).stderr
    assert parisians.run("names", "check", write("Zoé\nŒdipe")).stderr == ""


def test_the_original_s_file_is_read_as_it_is(parisians):
    file = ROOT.parent / "shared" / "data" / "FrenchName_Database.json"
    if not file.exists():
        pytest.skip("there is no ../shared/data/FrenchName_Database.json to read")
    assert parisians.run("names", "check", file).stdout.startswith("10883 names")


def test_a_family_is_warned_of_a_name_that_strangers_would_share_and_of_twins(parisians):
    def add(*words):
        return parisians.run("names", "add", "family.json", *words).stderr

    assert add("Hugo", "--featured") == ""
    assert "Hugo more than once" in add("Hugo", "--featured")
    assert "strangers will be called Mamie" in add("Mamie")
