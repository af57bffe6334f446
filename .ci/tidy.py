"""Runs clang-tidy over a build's files, and skips those that have passed before with the same content."""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "parisians-tidy"


@dataclass
class Unit:
    file: Path
    command: list[str]  # Without its output file.


def units_of(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        command = shlex.split(entry["command"])
        output = command.index("-o")
        units.append(Unit(Path(entry["file"]), command[:output] + command[output + 2:]))
    return units


@functools.cache
def digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def key_of(unit: Unit, version: str) -> str:
    """Covers all that a verdict depends on, but not where the checkout lies."""
    rule = subprocess.run([*unit.command, "-M"], capture_output=True, text=True, check=True).stdout
    sources = [Path(name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    configs = [folder / ".clang-tidy" for folder in unit.file.parents if (folder / ".clang-tidy").exists()]
    key = hashlib.sha256((version + shlex.join(unit.command).replace(str(ROOT), "")).encode())
    for file in sources + configs:
        key.update(digest(file))
    return key.hexdigest()


def passes(unit: Unit, tool: str, version: str, build: Path) -> bool:
    try:
        stamp = CACHE / key_of(unit, version)
    except subprocess.CalledProcessError as error:
        print(error.stderr, flush=True)
        return False
    if stamp.exists():
        return True
    # The compiler's own warnings are the strict build's business.
    result = subprocess.run([tool, "--quiet", "--extra-arg=-w", "-p", build, unit.file], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder that holds compile_commands.json")
    parser.add_argument("only", type=Path, nargs="*", default=[ROOT], help="folders of the build to check")
    parser.add_argument("--tool", default="clang-tidy")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    CACHE.mkdir(parents=True, exist_ok=True)
    # The rest of what it prints names the processor.
    version = subprocess.check_output([options.tool, "--version"], text=True).splitlines()[0]
    units = [unit for unit in units_of(options.build)
             if any(unit.file.resolve().is_relative_to(path.resolve()) for path in options.only)]
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = list(pool.map(lambda unit: passes(unit, options.tool, version, options.build), units))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files are clean")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
