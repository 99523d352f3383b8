#!/usr/bin/env python3
"""Usage: viewer.py PETRICHOR OWN_WINDOW

Uses `petrichor view` as a person would, with real input events, and looks at the screen.
"""
import json
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from display import Color, Display, open_display, skip_without

PATIENCE = 90  # Seconds. Only a failure waits this long.
RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)

# The window is 480 by 300, at the screen's corner, so a metre is 50 pixels and the origin is at 240, 150.
SIDE: dict[str, Any] = {
    "version": 1, "kind": "side", "sky": "#0000ff",
    "camera": {"center": [0, 0], "height": 6},
    "ground": {"extent": 6, "eye_height": 2, "nearest": 4},
    "view": {"tonemap": "none", "bloom": 0},
    "textures": {"paint": {"file": "paint.tga"}},
    "elements": [
        {"name": "box", "kind": "rectangle", "size": [1, 1], "position": [1, 0.6], "color": "#ff0000",
         "texture": "paint"},
        {"name": "timer", "kind": "rectangle", "size": [0.4, 0.4], "position": [4, 0.6],
         "color": {"keys": [[0, "#000000"], [0.2, "#ffffff"]], "ease": "step"}},
        {"name": "pond", "kind": "rectangle", "depth": 0.5, "size": [20, 6], "wetting": {"wetness": 1, "dry_rate": 0},
         "water": {"reflectivity": 4}},
    ],
    "sliders": [{"path": "elements.box.color.g", "label": "Green", "min": 0, "max": 1},
                {"path": "elements.box.visible", "label": "Box"}],
}
BOX, TIMER, POND = (290, 120), (440, 120), (200, 200, 160, 80)
SLIDER_Y, SWITCH = 49, (206, 75)

# A red quad faces +Z and a green one lies behind it.
MODEL = """mtllib pair.mtl
v -1 -1 0.1\nv 1 -1 0.1\nv 1 1 0.1\nv -1 1 0.1\nv -1 -1 -0.1\nv 1 -1 -0.1\nv 1 1 -0.1\nv -1 1 -0.1
usemtl front\nf 1 2 3 4\nusemtl back\nf 8 7 6 5
"""
MATERIALS = "newmtl front\nKd 0 0 0\nKe 1 0 0\nnewmtl back\nKd 0 0 0\nKe 0 1 0\n"

# From above, at 60 pixels to the metre. The sun throws the roof's shadow 2.5 m to the left.
ROOM: dict[str, Any] = {
    "version": 1, "kind": "3d",
    "view": {"viewpoint": "look_at", "position": [0, 9, 0], "target": [0, 0, 0], "up": [0, 0, -1], "tonemap": "none",
             "camera": {"projection": "orthographic", "height": 6}, "environment_intensity": 0,
             "post": {"grading": {"gain": [1, 0, 0]}}},
    "shapes": {"slab": {"size": [1, 0.1, 1]}},
    "materials": {"chalk": {"lighting": "lambert", "base_color": "#ffffff"}},
    "nodes": [{"name": "floor", "shape": "slab", "material": "chalk", "scale": [7, 1, 5]},
              {"name": "roof", "position": [0, 2.5, 0], "children": [{"shape": "slab", "material": "chalk"}]},
              {"rotation": [-45, 90, 0], "light": {"kind": "directional", "intensity": 5}}],
}
SHADOW = (80, 180)
FEATURES = {"2": "Occlusion", "3": "Reflections", "4": "Probes", "5": "Fog", "6": "Sky", "7": "Bloom", "9": "Lens",
            "0": "Auto exposure", "a": "Anti-aliasing", "n": "Anisotropy", "x": "X-ray", "b": "Bounds"}


def paint(folder: Path, grey: int) -> None:
    (folder / "paint.tga").write_bytes(struct.pack("<2xB9xHHBx3B", 2, 1, 1, 24, grey, grey, grey))


def is_near(found: Color, wanted: Color) -> bool:
    return all(abs(a - b) < 100 for a, b in zip(found, wanted))


class Session:
    """A running program, and its window."""

    def __init__(self, display: Display, process: subprocess.Popen[bytes], log: Path) -> None:
        self.display, self.process, self.log = display, process, log
        self.window = ""

    def wait_for(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"{self.process.args!r} never showed {what}:\n{self.log.read_text()}")
            time.sleep(0.02)

    def sees(self, color: Color, x: int, y: int) -> None:
        self.wait_for(f"{color} at {x}, {y}", lambda: is_near(self.display.screen().at(x, y), color))

    def prints(self, words: str) -> None:
        self.wait_for(repr(words), lambda: words in self.log.read_text())

    def do(self, command: str) -> None:
        self.display.xdotool(command)

    def drag(self, button: int, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.do(f"mousemove {start[0]} {start[1]} mousedown {button} mousemove {end[0]} {end[1]} mouseup {button}")

    def find_window(self, title: str) -> bool:
        self.window = self.display.xdotool(f"search --onlyvisible --name {title}").strip()
        return bool(self.window)

    def ends_well(self) -> None:
        assert self.process.wait(PATIENCE) == 0, self.log.read_text()


@contextmanager
def start(display: Display, title: str, *command: str) -> Iterator[Session]:
    log = display.folder / "log"
    with log.open("w") as output, subprocess.Popen(command, env=display.environment, cwd=display.folder,
                                                   stdout=output, stderr=output) as process:
        try:
            session = Session(display, process, log)
            session.wait_for("a window", lambda: session.find_window(title))
            session.do(f"windowmove {session.window} 0 0 windowfocus {session.window} mousemove 470 290")
            yield session
        finally:
            process.kill()


def use_sliders(view: Session) -> None:
    view.drag(1, (40, SLIDER_Y), (400, 200))  # Past its end, and off the panel.
    view.prints("--set elements.box.color.g=1\n")
    view.sees((255, 255, 0), *BOX)
    view.do("mousemove {} {} click 1".format(*SWITCH))
    view.sees(BLUE, *BOX)
    view.do("click 1")
    view.drag(1, (215, SLIDER_Y), (0, SLIDER_Y))
    view.sees(RED, *BOX)
    view.sees(WHITE, *TIMER)  # It is paused, so a restart would leave this black.


def use_camera(view: Session) -> None:
    view.drag(1, (300, 200), (360, 230))
    view.sees(RED, BOX[0] + 80, BOX[1] + 50)
    view.sees(BLUE, BOX[0] + 30, BOX[1] + 10)
    view.do("key Home")
    view.sees(RED, *BOX)
    view.sees(BLUE, BOX[0] + 40, BOX[1])
    view.do("mousemove {} {} click --repeat 4 --delay 1 4".format(*BOX))
    view.sees(RED, BOX[0] + 40, BOX[1])
    view.sees(RED, BOX[0] - 40, BOX[1])
    view.do("key Home")
    view.sees(BLUE, BOX[0] + 40, BOX[1])


def splash(view: Session) -> None:
    """Clicks while paused, then lets time pass in short runs, so that even a slow look cannot miss the ring."""
    calm = view.display.screen().crop(*POND)

    def is_disturbed() -> bool:
        view.do("mousemove 280 240 click 1 key space sleep 0.1 key space")
        return view.display.screen().crop(*POND) != calm
    view.wait_for("a splash", is_disturbed)


def save_badly_then_well(view: Session, scene: Path) -> None:
    def shows_error() -> bool:
        red, green, blue = view.display.screen().at(18, 270)
        return red > 2 * max(green, blue, 20)

    scene.write_text('{"version": 1,\n "kind": }')
    view.prints("side.json: line 2")
    view.wait_for("the error", shows_error)
    view.sees(RED, *BOX)
    spare = scene.with_suffix(".new")
    spare.write_text(json.dumps(SIDE).replace("#ff0000", "#00ff00"))
    spare.replace(scene)
    view.sees(GREEN, *BOX)
    view.wait_for("that the error had gone", lambda: not shows_error())
    for grey, color in ((0, BLACK), (255, GREEN)):
        paint(scene.parent, grey)
        view.sees(color, *BOX)


def resize_and_photograph(view: Session, backend: str) -> None:
    view.do(f"windowsize {view.window} 640 240")
    for x in (343, 377):  # A metre is now 40 pixels, both ways.
        view.sees(GREEN, x, 96)
    view.sees(BLUE, 384, 96)
    name = f"side-000{1 + (backend == 'gl')}.png"  # The second run leaves the first's alone.
    view.do("key s")
    view.prints(f"Saved {name}")
    assert struct.unpack_from(">16xII", (view.display.folder / name).read_bytes()) == (640, 240)


def view_a_side_scene(display: Display, program: str, backend: str) -> None:
    scene = display.folder / "side.json"
    scene.write_text(json.dumps(SIDE))
    paint(display.folder, 255)
    with start(display, "side.json", program, "view", "side.json", "--size=480x300", f"--backend={backend}") as view:
        view.sees(WHITE, *TIMER)
        view.sees(RED, *BOX)
        view.do("key space h")
        view.sees(BLACK, 400, 120)
        view.do("key Escape")
        view.sees(BLUE, 400, 120)
        use_sliders(view)
        use_camera(view)
        splash(view)
        save_badly_then_well(view, scene)
        resize_and_photograph(view, backend)
        view.do("key Escape")
        view.ends_well()


def view_a_model(display: Display, program: str) -> None:
    (display.folder / "pair.obj").write_text(MODEL)
    (display.folder / "pair.mtl").write_text(MATERIALS)
    options = "--size=200x200 --camera=0,0,8 --background=#000000 --plain".split()
    with start(display, "pair.obj", program, "view", "pair.obj", *options) as view:
        view.sees(RED, 100, 110)
        view.do("key Tab")
        view.drag(1, (20, 150), (177, 150))  # Half a turn.
        view.sees(GREEN, 100, 100)
        view.drag(3, (100, 150), (150, 150))
        view.sees(GREEN, 175, 100)
        view.sees(BLACK, 100, 100)
        view.do("click --repeat 5 --delay 1 5")
        view.sees(BLACK, 175, 100)
        view.sees(GREEN, 122, 100)
        view.do("key r")
        view.prints("Reloaded pair.obj")
        view.sees(GREEN, 122, 100)  # The camera stays where it was put.
        view.do("key Home")
        view.sees(RED, 100, 100)
        view.process.terminate()
        view.ends_well()


def switch_features(display: Display, program: str) -> None:
    (display.folder / "room.json").write_text(json.dumps(ROOM))
    with start(display, "room.json", program, "view", "room.json", "--size=480x360", "--backend=cpu") as view:
        view.sees(BLACK, *SHADOW)
        view.do("key 1")
        view.sees(RED, *SHADOW)
        view.do("key 8")  # The scene's grading is what takes out green and blue.
        view.sees(WHITE, *SHADOW)
        view.do("key 8")
        view.sees(RED, *SHADOW)
        view.do("key e mousemove 200 32 click 1")
        view.sees(BLACK, *SHADOW)
        assert "Picked" not in view.log.read_text()
        view.do("key e")
        for key, label in FEATURES.items():
            view.do(f"key {key}")
            view.prints(f"{label} o")
            view.do(f"key {key}")
        for x, name in ((240, "roof"), (150, "floor"), (10, "nothing")):
            view.do(f"mousemove {x} 180 click 1")
            view.prints(f"Picked {name}\n")
        assert "Feature:" not in view.log.read_text()
        view.process.terminate()
        view.ends_well()


def see_own_window(display: Display, example: str) -> None:
    def has_gold() -> bool:
        screen = display.screen()
        return any(red > 150 and red > 1.3 * blue for red, _, blue in (screen.at(x, 180) for x in range(640)))

    with start(display, "Your.own.window", example) as session:
        session.sees((0, 153, 77), 10, 355)
        session.sees((13, 20, 51), 5, 5)
        session.wait_for("the ring", has_gold)
        session.process.terminate()
        session.ends_well()


def scrub_a_clip(display: Display, program: str) -> None:
    figure = Path(__file__).parents[2] / "examples/scenes/figures/red.glb"
    lens = "--size=480x300 --backend=cpu --background=#0000ff --camera=0,1.9,3 --target=0,1.9,0 --fov=30"
    with start(display, "red.glb", program, "view", str(figure), "--clip=smile", *lens.split()) as view:
        def is_in_the_air() -> bool:
            return not is_near(display.screen().at(240, 143), BLUE)

        view.sees(BLUE, 5, 150)
        view.do("key bracketleft")
        view.prints("Clip: cheer")
        view.drag(1, (300, 272), (146, 272))  # A quarter of the way, at the top of the leap.
        view.wait_for("a leap", is_in_the_air)
        view.drag(1, (146, 272), (334, 272))
        view.wait_for("a crouch", lambda: not is_in_the_air())
        view.do("mousemove 452 260 click 1")
        view.prints("Clip: smile")
        view.do("key bracketright")
        view.prints("Clip: none")
        view.do("key Escape")
        view.ends_well()


def refuse_clearly(display: Display, program: str) -> None:
    headless = {name: value for name, value in display.environment.items() if name != "DISPLAY"}
    (display.folder / "libSDL2-2.0.so.0").touch()
    without_sdl = {**display.environment, "LD_LIBRARY_PATH": str(display.folder)}
    for environment, file, words in ((headless, "side.json", "no display"), (without_sdl, "side.json", "needs SDL2"),
                                     (display.environment, "absent.json", "absent.json")):
        result = subprocess.run([program, "view", file, "--backend=cpu"], env=environment, cwd=display.folder,
                                capture_output=True, text=True, timeout=PATIENCE)
        assert result.returncode == 1 and words in result.stderr, result


def walk_on_terrain(display: Display, program: str) -> None:
    """From high up, a bar at eye height over the ground is out of sight, until a step lands the camera."""
    (display.folder / "land.json").write_text(json.dumps({
        "version": 1, "kind": "3d",
        "view": {"viewpoint": "look_at", "position": [0, 90, 0], "target": [0, 90, -1], "tonemap": "none",
                 "background": "color", "background_color": "#0000ff"},
        "shapes": {"box": {"size": [300, 1, 1]}},
        "materials": {"red": {"lighting": "unlit", "base_color": "#ff0000"}},
        "nodes": [{"position": [0, 20, 0], "terrain": {"size": 100, "height": 0, "noise": {"resolution": 9}}},
                  {"shape": "box", "material": "red", "position": [0, 21.7, -25]}]}))
    with start(display, "land.json", program, "view", "land.json", "--size", "480x300", "--backend", "cpu") as view:
        view.sees(BLUE, 240, 150)
        view.do("keydown Down")
        view.sees(RED, 240, 150)
        view.do("keyup Down key Home")
        view.sees(BLUE, 240, 150)


def main(program: str, example: str) -> None:
    skip_without("Xvfb", "xdotool")
    with open_display() as display:
        for backend in ("cpu", "gl"):
            view_a_side_scene(display, program, backend)
        view_a_model(display, program)
        scrub_a_clip(display, program)
        switch_features(display, program)
        walk_on_terrain(display, program)
        see_own_window(display, example)
        refuse_clearly(display, program)


if __name__ == "__main__":
    main(*sys.argv[1:])
