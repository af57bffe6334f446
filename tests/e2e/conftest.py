import shutil

import pytest

pytest.register_assert_rewrite("broker", "installed", "phone", "program", "puppetry", "running", "wall", "window")

import town  # noqa: E402
from program import Program  # noqa: E402
from wall import Wall  # noqa: E402
from window import x_server  # noqa: E402


@pytest.fixture
def parisians(tmp_path):
    program = Program(tmp_path)
    yield program
    program.stop_all()


@pytest.fixture(scope="session")
def osm(tmp_path_factory):
    file = tmp_path_factory.mktemp("osm") / "town.osm"
    file.write_text(town.osm_xml(), encoding="utf-8")
    return file


@pytest.fixture(scope="session")
def city(tmp_path_factory, osm):
    """The baked town, which no test may change."""
    program = Program(tmp_path_factory.mktemp("bake"))
    program.run("bake", osm, "--center", town.CENTER, "--radius", town.RADIUS_M, "--out", "town")
    return program.home / "town"


@pytest.fixture
def wall(parisians, city):
    """The town on a wall, with a phone paired."""
    return Wall(parisians, "--city", city).paired()


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


@pytest.fixture
def own_city(tmp_path, city):
    """A copy to spoil."""
    return shutil.copytree(city, tmp_path / "copy")
