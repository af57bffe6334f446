"""Lives and pictures are exactly as pinned. pins.py says how to pin them again."""

import json

import pytest

import pins
import releases

PINNED = json.loads(pins.FILE.read_text())


@pytest.fixture(autouse=True)
def cities(parisians):
    releases.unpack(pins.RELEASE, parisians.home)


@pytest.mark.parametrize("scene", pins.LIVES)
def test_a_life_has_its_pinned_hash(parisians, scene):
    assert pins.state_hash(parisians, scene) == PINNED["lives"][scene]


@pytest.mark.parametrize("scene", pins.PICTURES)
def test_a_picture_has_its_pinned_checksum(parisians, scene):
    if pins.drawing_system() != PINNED["drawn_with"]:
        pytest.skip(f"the pictures are pinned for {PINNED['drawn_with']}")
    assert pins.picture_checksum(parisians, scene) == PINNED["pictures"][scene]
