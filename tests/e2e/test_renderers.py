"""The OpenGL and OpenGL ES canvases, on Mesa's software rasteriser, against the program's own software canvas."""

import json

import pytest
from PIL import ImageChops, ImageFilter

import town
from program import NOBODY, PATIENCE_S, mean_difference, wait_until
from running import IN_TOWN, Running
from window import FOOT_PX, Window

# The slowest pace and a fixed hour, so that two runs show the same moment.
VIEW = ("--size", "640x480", *IN_TOWN, "--seed", 1, "--pace", 0.05, "--set", "clock=false", "--set", "portrait.most=0")
CROWD = ("--walkers", 1500, "--vehicles", 60)
SCENES = {
    "street": (*CROWD, "--zoom", 8, "--center", "{},{}".format(*town.to_globe(0, 5))),
    "night": (*CROWD, "--theme", "night"),
    "specks": (*CROWD, "--zoom", 0.5),
    "turned and enlarged": (*CROWD, "--rotate", 90, "--set", "view.max_size=480x360"),
}


def difference(a, b):
    """The mean, out of 255, and the share of pixels that differ plainly.

    The software canvas rounds sprites to whole pixels and a GPU does not, so both pictures are softened by a pixel.
    """
    a, b = (picture.crop((FOOT_PX, 0, picture.width, picture.height - FOOT_PX)).filter(ImageFilter.GaussianBlur(1))
            for picture in (a, b))
    counts = ImageChops.difference(a, b).convert("L").histogram()
    return mean_difference(a, b), sum(counts[40:]) / sum(counts)


def is_alike(a, b):
    mean, share = difference(a, b)
    return mean < 2 and share < 0.002


@pytest.mark.parametrize("scene", SCENES)
def test_the_three_canvases_draw_the_same_picture(parisians, display, city, scene):
    def draw(renderer, *more):
        window = Window(parisians, display, "--city", city, *VIEW, *SCENES[scene], *more, "--fps", 20, "--set",
                        f"view.renderer={'software' if renderer == 'software' else 'gpu'}", SDL_RENDER_DRIVER=renderer)
        window.key("space")

        def status():
            return json.loads(parisians.run("ctl", "status").stdout)

        wait_until(lambda: status().get("frames", 0) > 40, "the fades to end")
        picture = window.picture()
        assert (status()["renderer"], status()["fault"]) == (f"x11, {renderer}", None)
        window.quit()
        return picture

    software = draw("software")
    assert not is_alike(software, draw("software", *NOBODY)), "the tolerance would pass a canvas that drew no people"
    for renderer in ("opengl", "opengles2"):
        picture = draw(renderer)
        assert is_alike(picture, software), (renderer, difference(picture, software))


@pytest.mark.parametrize("environment, renderer, words", [
    ({"MESA_EXTENSION_OVERRIDE": "-GL_EXT_framebuffer_object"}, "opengles2", "The opengl renderer did not draw"),
    ({"SDL_OPENGL_LIBRARY": "absent.so"}, "software", "The opengl renderer did not start"),
    # Mesa then accepts every call and draws nothing, as the wrong renderer does on a console.
    ({"GALLIUM_DRIVER": "llvmpipe", "LP_NO_RAST": "1"}, "software", "The opengles2 renderer did not draw")])
def test_a_renderer_that_fails_makes_way_and_is_reported(parisians, display, city, environment, renderer, words):
    view = (*IN_TOWN, *NOBODY)
    gpu = ("--set", "view.renderer=gpu")
    app = Running(parisians, "--city", city, *view, *gpu, DISPLAY=display, **environment)
    assert words in app.wait_for(renderer=f"x11, {renderer}")["fault"]
    assert mean_difference(app.picture(), parisians.snapshot(city, *view, "--size", "320x240")) < 3
    assert words in app.stop()
    doctor = parisians.start("doctor", "--city", city, *gpu, DISPLAY=display, **environment)
    report = doctor.communicate(timeout=PATIENCE_S)[0]
    assert any(line.startswith("FAULT  renderer") and words in line for line in report.splitlines()), report
