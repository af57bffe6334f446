"""`cmake --install` and the .deb, in scratch folders."""

import gzip
import os
import re
import shutil

import pytest
from PIL import Image

from installed import BUILD, call, install_into
from program import THEMES


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, to a name with a space."""
    folder = tmp_path_factory.mktemp("install")
    return install_into(folder / "first").rename(folder / "moved here")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return next(folder.glob("*.deb"))


@pytest.fixture(scope="module")
def flags_of(prefix):
    """Each command of --help, with its flags."""
    program = prefix / "bin" / "parisians"
    commands = re.findall(r"^  (\w+)", call(program, "--help").partition("Subcommands:")[2], re.MULTILINE)
    assert {"run", "bake", "ctl"} < set(commands)
    return {command: set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", call(program, command, "--help"), re.MULTILINE))
            for command in commands}


def draws_from_its_own_assets(prefix, city, home):
    # A theme that the checkout does not have.
    themes = prefix / "share" / "parisians" / "themes"
    shutil.copy(themes / "night.json", themes / "installed.json")
    call(prefix / "bin" / "parisians", "snapshot", "--city", city, "--theme", "installed", "--size", "320x240",
         "--out", "out.png", cwd=home, env={"HOME": str(home)})
    (themes / "installed.json").unlink()
    with Image.open(home / "out.png") as picture:
        return len(picture.getcolors(320 * 240)) > 100


def test_the_installed_tree_runs_from_another_folder(prefix, city, tmp_path):
    assert draws_from_its_own_assets(prefix, city, tmp_path)


def test_the_installed_program_keeps_its_city_in_the_users_folders(prefix, osm, tmp_path):
    call(prefix / "bin" / "parisians", "bake", osm, cwd="/", env={"HOME": str(tmp_path)})
    assert (tmp_path / ".local/share/parisians/maps/city/city.json").is_file()


def test_the_unpacked_package_runs_from_another_folder(package, prefix, city, tmp_path):
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    unpacked = tmp_path / "root" / "usr"
    assert {file.relative_to(unpacked) for file in unpacked.rglob("*")} == \
           {file.relative_to(prefix) for file in prefix.rglob("*")}
    assert draws_from_its_own_assets(unpacked, city, tmp_path)


def test_the_package_depends_on_its_libraries_and_on_what_it_loads(package):
    depends = {each.split()[0] for each in call("dpkg-deb", "--field", package, "Depends").split(",")}
    assert depends >= {"libsdl2-2.0-0", "libcairo2", "libsystemd0", "fonts-ebgaramond", "libgles2", "python3"}


def test_everything_in_the_package_is_roots_and_can_be_read_by_all(package):
    entries = {tuple(line.split()[:2]) for line in call("dpkg-deb", "--contents", package).splitlines()}
    assert entries == {(mode, "root/root") for mode in ("drwxr-xr-x", "-rwxr-xr-x", "-rw-r--r--")}


def test_removing_the_package_takes_down_its_kiosk_and_an_upgrade_does_not(package, city, tmp_path):
    root = tmp_path / "root"
    call("dpkg-deb", "--raw-extract", package, root)
    call(root / "usr/bin/parisians-install-kiosk", "--root", root, "--city", city)
    for action, stays in (("upgrade", True), ("remove", False)):
        call(root / "DEBIAN" / "prerm", action, env=os.environ | {"DPKG_ROOT": str(root)})
        assert (root / "etc/systemd/system/parisians.service").exists() == stays


def test_the_manual_has_every_command_flag_and_setting(prefix, flags_of):
    page = prefix / "share/man/man1/parisians.1.gz"
    assert call("man", "--warnings", "--local-file", page, output="stderr") == ""
    source = gzip.decompress(page.read_bytes()).decode().replace(r"\-", "-").replace(r"\&", "")
    sections = {part.split()[1]: part for part in source.split("\n.SS ")[:0:-1]}
    for command, flags in flags_of.items():
        assert set(re.findall(r"^\\fB(?:-\w,)?(--[\w-]+)", sections[command], re.MULTILINE)) == flags - {"--help"}
    keys = re.findall(r"^\| `([^`]+)`", call(prefix / "bin" / "parisians", "settings"), re.MULTILINE)
    assert "view.fps" in keys
    assert [key for key in keys if rf"\fB{key}\fP" not in source] == []


def complete(prefix, *words):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _parisians "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    return set(call("bash", "-c", script, prefix / "share/bash-completion/completions" / words[0], *words,
                    env={"PATH": f"{prefix}/bin:{os.environ['PATH']}"}).split())


def test_completion_offers_every_command_and_flag(prefix, flags_of):
    assert complete(prefix, "parisians", "") == set(flags_of)
    assert complete(prefix, "parisians", "--") == flags_of["run"] | {"--version"}
    for command, flags in flags_of.items():
        assert complete(prefix, "parisians", command, "--") == flags


@pytest.mark.parametrize("line, offered", [
    ("parisians --camera d", {"drift"}),
    ("parisians snapshot --rotate ", {"0", "90", "180", "270"}),
    ("parisians run --theme ", {"auto", *THEMES}),
    ("parisians run --set sleep.o", {"sleep.off_command=", "sleep.on_command="}),
    ("parisians run --fullscreen --kio", {"--kiosk"}),
    ("parisians run --config ", set()),
    ("parisians ctl s", {"status", "sleep", "screenshot", "set"}),
    ("parisians ctl get input.lo", {"input.lock"}),
    ("parisians ctl theme nig", {"night"}),
    ("parisians-install-kiosk --d", {"--desktop", "--dry-run"}),
    ("parisians-install-kiosk --board pi", {"pi3", "pi4", "pi5"}),
])
def test_completion_offers_values(prefix, line, offered):
    assert complete(prefix, *line.split(" ")) == offered


def test_the_desktop_entry_is_valid_and_has_its_icon(prefix):
    entry = prefix / "share/applications/parisians.desktop"
    assert call("desktop-file-validate", entry) == ""
    icon = re.search(r"^Icon=(.*)", entry.read_text(), re.MULTILINE)[1]
    assert (prefix / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file()
