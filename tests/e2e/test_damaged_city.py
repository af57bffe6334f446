import pytest


def remove(file):
    file.unlink()


def empty(file):
    file.write_bytes(b"")


def cut_short(file):
    file.write_bytes(file.read_bytes()[:file.stat().st_size // 2])


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 0x80
    file.write_bytes(data)


@pytest.mark.parametrize("spoil", [remove, empty, cut_short, flip_a_bit])
@pytest.mark.parametrize("part", ["city.json", "ground-*", "streets-*", "features-*", "places-*", "walkways-*"])
def test_the_message_names_the_file_and_the_cure(parisians, own_city, part, spoil):
    [file] = own_city.glob(part)
    spoil(file)
    message = parisians.refuses("simulate", "--city", own_city, "--seconds", 1)
    assert file.name in message
    assert "bake" in message.lower()


@pytest.mark.parametrize("command", ["simulate --seconds 1", "snapshot --out a.png", "bench"])
def test_a_missing_city_is_refused(parisians, command):
    assert "absent: there is no city here" in parisians.refuses(*command.split(), "--city", "absent")
