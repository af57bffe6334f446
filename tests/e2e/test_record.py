import json
import signal
import subprocess

import pytest
from PIL import Image, ImageChops, ImageStat

import town
from program import NOBODY, PATIENCE_S, mean_difference

VIEW = ("--size", "320x200", "--camera", "still", "--center", town.CENTER, "--seed", 1, "--walkers", 800)


def probe(film):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", f"file:{film}"]
    (stream,) = json.loads(subprocess.check_output(command))["streams"]
    return stream


def frames_of(film, size=(320, 200)):
    command = ["ffmpeg", "-v", "error", "-i", f"file:{film}", "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    raw = subprocess.check_output(command, stdin=subprocess.DEVNULL)
    step = size[0] * size[1] * 3
    return [Image.frombytes("RGB", size, raw[start:start + step]) for start in range(0, len(raw), step)]


@pytest.fixture
def record(parisians, city):
    def make(name, *arguments):
        assert parisians.run("record", "--city", city, *VIEW, "--out", name, *arguments).stdout == ""
        assert [file.name for file in parisians.home.glob(name + "*")] == [name]
        return parisians.home / name

    return make


@pytest.mark.parametrize("name, codec, fps", [("film.mp4", "h264", 30), ("film.gif", "gif", 12)])
def test_a_film_starts_with_the_snapshot_and_lasts_its_seconds_over_the_pace(parisians, city, record, name, codec, fps):
    film = record(name, "--seconds", 6, "--pace", 3)
    assert probe(film)["codec_name"] == codec
    assert float(probe(film)["duration"]) == pytest.approx(2, abs=0.1)
    frames = frames_of(film)
    assert len(frames) == 2 * fps
    assert mean_difference(frames[0], parisians.snapshot(city, *VIEW, "--pace", 3)) < 5
    assert sum(ImageChops.difference(frames[0], frames[-1]).convert("L").histogram()[60:]) > 50


@pytest.mark.parametrize("name, camera", [("loop.gif", ()), ("loop.mp4", ()), ("loop.gif", ("--camera", "drift"))])
def test_a_loops_last_frame_leads_to_its_first_as_any_other_does(parisians, city, name, camera):
    def steps(*flags):
        parisians.run("record", "--city", city, "--size", "320x200", "--center", town.CENTER, "--seed", 1,
                      "--walkers", 3000, "--seconds", 20, "--fps", 10, "--out", name, *flags)
        frames = frames_of(parisians.home / name)
        assert len(frames) == 100 and [file.name for file in parisians.home.glob("loop*")] == [name]
        return [sum(ImageChops.difference(one, other).convert("L").histogram()[40:])
                for one, other in zip(frames, frames[1:] + frames[:1])]

    *within, seam = steps("--seamless", *camera)
    assert seam <= max(within)
    *within, seam = steps(*(camera or ("--camera", "still")))
    assert seam > max(within)


def test_an_mp4_is_tagged_so_that_it_shows_the_snapshots_hues(parisians, city, record):
    film = record("film.mp4", "--seconds", 1)
    tags = [probe(film)[f"color_{key}"] for key in ("space", "primaries", "transfer", "range")]
    assert tags == ["bt709", "bt709", "iec61966-2-1", "tv"]
    means = (ImageStat.Stat(image).mean[:3] for image in (frames_of(film)[0], parisians.snapshot(city, *VIEW)))
    assert next(means) == pytest.approx(next(means), abs=2)


def test_loop_without_a_replay_points_to_seamless(parisians, city):
    done = parisians.run("record", "--city", city, *VIEW, "--out", "a.gif", "--seconds", 1, "--loop")
    assert "--seamless" in done.stderr


def test_odd_sides_and_odd_names_still_give_a_film_that_players_take(record):
    stream = probe(record("l'île: à 5%d.MP4", "--seconds", 1, "--fps", 10, "--size", "201x133"))
    assert (stream["width"], stream["height"], stream["pix_fmt"]) == (200, 132, "yuv420p")
    assert stream["nb_read_frames"] == "5"


@pytest.mark.parametrize("camera, moves", [("still", False), ("drift", True), ("tour", True)])
def test_the_camera_works_in_a_film(record, camera, moves):
    frames = frames_of(record("film.gif", "--seconds", 8, "--fps", 5, *NOBODY, "--camera", camera))
    assert (mean_difference(frames[0], frames[-1]) > 3) == moves


def test_without_ffmpeg_it_says_how_to_get_it(parisians, city):
    parisians.environment["PATH"] = str(parisians.home)
    assert "apt install ffmpeg" in parisians.refuses("record", "--city", city, "--out", "film.mp4", "--seconds", 1)
    assert not list(parisians.home.glob("film*"))


def test_when_ffmpeg_fails_the_old_film_stays(parisians, city):
    broken = parisians.home / "ffmpeg"
    broken.write_text("#!/bin/sh\necho 'No space left on device' >&2\nexit 1\n")
    broken.chmod(0o755)
    parisians.environment["PATH"] = str(parisians.home)
    (parisians.home / "film.mp4").write_text("old")
    message = parisians.refuses("record", "--city", city, *VIEW, "--out", "film.mp4", "--seconds", 1)
    assert "No space left" in message and "film.mp4" in message
    assert [file.read_text() for file in parisians.home.glob("film*")] == ["old"]


def test_an_interrupted_recording_leaves_nothing(parisians, city):
    process = parisians.start("record", "--city", city, *VIEW, "--out", "film.mp4", "--seconds", 80000)
    assert "Recording" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    # Standard error closes only when ffmpeg has gone too.
    assert "stopped" in process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode == 1
    assert not list(parisians.home.glob("film*"))


def test_an_encoder_that_is_slow_to_start_does_not_outlive_an_interrupted_recording(parisians, city):
    slow = parisians.home / "ffmpeg"
    slow.write_text('#!/bin/sh\nfor last; do :; done\nsleep 5\ntouch "${last#file:}"\n')
    slow.chmod(0o755)
    parisians.environment["PATH"] = f"{parisians.home}:{parisians.environment['PATH']}"
    test_an_interrupted_recording_leaves_nothing(parisians, city)


def test_another_kind_of_film_is_a_wrong_call(parisians, city):
    assert ".mp4 or .gif" in parisians.refuses("record", "--city", city, "--out", "a.avi", "--seconds", 1, status=2)
