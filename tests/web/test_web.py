"""Usage: test_web.py PROGRAM [GROUP]

Exports sites and visits them in Chromium. The sites and the pictures are left in web-tests/, beside the program.
"""
import base64
import gzip
import json
import os
import shutil
import struct
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from browser import CHROMIUM, Browser, serving

PROGRAM = Path(sys.argv.pop(1)).resolve()
BUILD = PROGRAM.parent
WORK = BUILD / "web-tests"
SCENES = Path(__file__).resolve().parents[2] / "examples/scenes"
WIDTH, HEIGHT = 320, 180
SIZE = f"{WIDTH}x{HEIGHT}"
HOSTILE = '<img src=x onerror="window.broken=1">'

# Unlit, so that SwiftShader has little to compile.
BOX: dict[str, Any] = {
    "version": 1, "kind": "3d",
    "view": {"viewpoint": "look_at", "position": [0, 1, 4], "target": [0, 0, 0], "plain": True, "samples": 1},
    "textures": {"bricks": {"pattern": "masonry", "from": "#c05030", "to": "#f0c080"}},
    "materials": {"wall": {"lighting": "unlit", "base_color_map": {"texture": "bricks"}}},
    "shapes": {"box": {"kind": "box"}},
    "nodes": [{"name": "box", "shape": "box", "material": "wall"}],
    "sliders": [{"label": HOSTILE, "path": "view.exposure", "min": -3, "max": 3}],
}


def petrichor(*arguments: object, program: Path = PROGRAM) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=False)


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = WORK / self.id().rpartition(".")[2]
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        self.site = self.folder / "site"

    def scene(self, name: str = "box", **changes: Any) -> Path:
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps(BOX | changes))
        return path

    def succeed(self, *arguments: object) -> None:
        result = petrichor(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)


class Export(Case):
    def refuse(self, scene: Path, *words: str) -> None:
        result = petrichor("web", scene, "-o", self.site)
        self.assertEqual(result.returncode, 1)
        for word in words:
            self.assertIn(word, result.stderr)

    def test_the_player_is_under_600_kb_gzipped(self) -> None:
        self.succeed("web", self.scene(), "-o", self.site)
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in self.site.iterdir() if path.suffix != ".pcpack")
        print(f"The player is {size} bytes gzipped")
        self.assertLess(size, 600_000)

    def test_what_the_web_lacks_is_refused_by_name(self) -> None:
        self.refuse(self.scene(shapes={"box": {"kind": "box", "makes_levels": True}}), "shapes.box", "meshoptimizer")
        self.refuse(self.scene(overlay=[{"name": "sign", "text": "Ω"}]), "overlay.sign", "U+03A9")
        self.refuse(SCENES / "flooded-cellar.json", "flooded-cellar.json", "Box2D")
        self.assertFalse(self.site.exists())

    def test_a_failed_export_leaves_the_older_site(self) -> None:
        self.succeed("web", self.scene(), "-o", self.site)
        (self.site / "notes.txt").write_text("The user's own")
        (self.site / "index.html").unlink()
        (self.site / "index.html").mkdir()
        before = {path: path.is_file() and path.read_bytes() for path in self.site.iterdir()}
        self.refuse(self.scene(overlay=[{"text": "Ω"}]), "U+03A9")
        self.refuse(self.scene("other", sliders=[]), "index.html")
        self.assertEqual({path: path.is_file() and path.read_bytes() for path in self.site.iterdir()}, before)

    def test_a_file_in_place_of_the_folder_is_left_alone(self) -> None:
        self.site.write_text("The user's own")
        self.refuse(self.scene(), "site: it is not a folder")
        self.assertEqual(self.site.read_text(), "The user's own")

    def test_the_site_does_not_replace_its_own_scene(self) -> None:
        self.site = self.folder
        self.refuse(self.scene("site"), "would replace it")
        self.assertEqual(json.loads((self.folder / "site.json").read_text()), BOX)

    def test_an_installed_program_finds_the_player_or_says_how_to_get_one(self) -> None:
        prefix = self.folder / "prefix"
        self.addCleanup(shutil.rmtree, prefix)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], stdout=subprocess.DEVNULL, check=True)
        call = "web", self.scene(), "-o", self.site
        self.assertEqual(petrichor(*call, program=prefix / "bin/petrichor").stderr, "")
        self.assertEqual((self.site / "engine.wasm").read_bytes(), (BUILD / "web-kit/engine.wasm").read_bytes())
        shutil.rmtree(prefix / "libexec/petrichor/web")
        result = petrichor(*call, program=prefix / "bin/petrichor")
        self.assertEqual(result.returncode, 1)
        self.assertIn("make web", result.stderr)


class Visit(Case):
    browser: Browser
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.address = cls.enterClassContext(serving(BUILD))
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def url(self, query: str = "") -> str:
        return f"{self.address}/{self.site.relative_to(BUILD)}/{query}"

    def play(self, scene: Path, *flags: object, query: str = "?paused&bare",
             size: tuple[int, int] = (WIDTH, HEIGHT)) -> None:
        self.succeed("web", scene, "-o", self.site, *flags)
        self.browser.visit(self.url(query), *size)
        self.player("null")

    def player(self, script: str) -> Any:
        return self.browser.run(f"petrichor.then((player) => {script})")

    def message(self) -> str:
        return str(self.browser.run("document.getElementById('notice').innerText"))

    def look(self, name: str) -> Path:
        self.browser.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.browser.wait_until("petrichor.then((player) => player.isSettled()) ")
        return self.browser.screenshot(self.folder / f"{name}.png")

    def share_differing(self, a: Path, b: Path, threshold: int) -> float:
        result = petrichor("compare", a, b, "--threshold", threshold, "--json", "-o", self.folder / "difference.png")
        report = json.loads(result.stdout)
        return float(report["differing_pixels"] / (WIDTH * HEIGHT))

    def check_still(self, scene: Path, *flags: object, budget: float = 0.01) -> None:
        """The budget is the share of pixels with a channel off by more than 8 of 255."""
        self.play(scene, *flags)
        still, cpu = self.folder / "still.png", self.folder / "cpu.png"
        still.write_bytes(base64.b64decode(self.player("player.still().toDataURL()").partition(",")[2]))
        self.succeed("render", scene, "-o", cpu, "--size", SIZE, *flags)
        share = self.share_differing(still, cpu, 8)
        print(f"{scene.name}: {share:.2%} of pixels differ")
        self.assertEqual(self.browser.faults, [])
        self.assertLessEqual(share, budget)

    def check_recovery(self) -> None:
        before = self.look("before")
        self.browser.run("window.loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')")
        self.browser.run("loser.loseContext()")
        self.player("player.set('view.exposure', player.get('view.exposure'))")  # So that it tries to draw meanwhile.
        self.assertGreater(self.share_differing(before, self.look("lost"), 0), 0.9)
        self.assertIn("graphics", self.message())
        self.browser.run("loser.restoreContext()")
        self.browser.wait_until("document.getElementById('notice').hidden")
        self.assertEqual(self.share_differing(before, self.look("after"), 0), 0)
        self.assertEqual([fault for fault in self.browser.faults if "CONTEXT_LOST_WEBGL" not in fault], [])


# One sample a pixel keeps these quick. It also hides nothing: an edge that moves by a hair changes a whole pixel.
class Scenes(Visit):
    def test_rainy_night(self) -> None:
        self.check_still(SCENES / "rainy-night.json", "--time", 2)
        self.assertLess(self.share_differing(self.look("live"), self.folder / "cpu.png", 8), 0.01)
        self.check_recovery()
        self.browser.run("element('pause').click()")
        self.browser.run("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.browser.run("element('pause').click()")
        self.assertGreater(self.share_differing(self.look("later"), self.folder / "live.png", 8), 0.01)  # Rain falls.

    def test_crypt(self) -> None:
        self.check_still(SCENES / "crypt.json", "--time", 2, "--set", "view.samples=1")

    def test_a_floor_with_a_vertex_exactly_under_a_lamp_does_not_shadow_itself(self) -> None:
        nodes = [{"shape": "floor"}, {"position": [0, 0.8, 0], "light": {"intensity": 2}}]
        view = {"viewpoint": "look_at", "position": [0, 2, 3], "samples": 1, "environment_intensity": 0}
        self.check_still(self.scene(shapes={"floor": {"kind": "disc", "radius": 2}}, nodes=nodes, view=view))


class Forest(Visit):
    def test_forest(self) -> None:
        self.check_still(SCENES / "forest.json", "--time", 2, "--set", "view.samples=1", budget=0.06)


class Page(Visit):
    def camera(self) -> tuple[list[float], list[float]]:
        return (self.player("[...'xyz'].map((axis) => player.get(`view.position.${axis}`))"),
                self.player("[...'xyz'].map((axis) => player.get(`view.target.${axis}`))"))

    def drag(self, button: str, *path: tuple[int, int]) -> None:
        kinds = ["mousePressed", *["mouseMoved"] * (len(path) - 1), "mouseReleased"]
        for kind, (x, y) in zip(kinds, [*path, path[-1]]):
            self.browser.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1)

    def touch(self, *moments: list[tuple[int, int]]) -> None:
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, list(moments) + [[]]):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            self.browser.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)
        self.look("touched")

    def test_a_slider_changes_the_picture_and_its_label_stays_text(self) -> None:
        self.play(self.scene(HOSTILE), query="?paused", size=(900, 300))
        for shown in "document.title", "element('title').innerText", "document.querySelector('label span').innerText":
            self.assertEqual(self.browser.run(shown), HOSTILE)
        self.assertEqual(self.browser.run("[document.images.length, 'broken' in window]"), [0, False])
        self.look("panel")
        box = self.browser.run("document.getElementById('slider-0').getBoundingClientRect().toJSON()")
        self.drag("left", (box["x"] + box["width"] / 2, box["y"] + 8), (box["right"] - 1, box["y"] + 8))
        self.browser.run("document.getElementById('panel').hidden = true")
        self.browser.resize(WIDTH, HEIGHT)
        for stops, is_like in (3, True), (0, False):
            self.succeed("render", self.scene(), "-o", self.folder / "cpu.png", "--size", SIZE, "--exposure", stops)
            self.assertEqual(self.share_differing(self.look("live"), self.folder / "cpu.png", 16) < 0.05, is_like)
        self.assertEqual(self.browser.faults, [])

    def test_a_lost_and_restored_context_draws_again(self) -> None:
        self.play(self.scene(overlay=[{"text": "Back again", "text_size": 90}]))
        for _ in range(2):
            self.check_recovery()

    def test_auto_exposure_reads_frame_after_frame_without_a_warning(self) -> None:
        view = BOX["view"] | {"plain": False, "post": {"auto_exposure": {"target": 0.18}}}
        self.succeed("web", self.scene(view=view), "-o", self.site)
        self.browser.visit(self.url("?bare"), WIDTH, HEIGHT, """window.readings = 0;
            const gl = WebGL2RenderingContext.prototype, read = gl.getBufferSubData;
            gl.getBufferSubData = function (...values) { readings++; read.apply(this, values); };""")
        self.player("null")
        self.browser.wait_until("readings >= 5")  # Its buffer has been filled again several times.
        self.assertEqual(self.browser.faults, [])

    def test_the_mouse_orbits_pans_and_zooms(self) -> None:
        self.play(self.scene())
        self.drag("left", (160, 90), (180, 90), (200, 90))
        position, target = self.camera()
        self.assertLess(position[0], -2)
        self.assertAlmostEqual(position[0] ** 2 + position[2] ** 2, 16, 3)
        self.assertEqual(target, [0, 0, 0])
        self.browser.call("Input.dispatchMouseEvent", type="mouseWheel", x=160, y=90, deltaX=0, deltaY=-100)
        self.look("zoomed")
        self.assertAlmostEqual(self.camera()[0][1], 0.85, 3)
        self.drag("right", (160, 90), (160, 120))
        self.assertGreater(self.camera()[1][1], 0.2)
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", code="Home", key="Home")
        self.assertEqual(self.camera(), ([0, 1, 4], [0, 0, 0]))
        self.assertEqual(self.browser.faults, [])

    def test_fingers_pinch_pan_and_orbit(self) -> None:
        self.play(self.scene())
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=2)
        self.touch([(130, 90), (190, 90)], [(100, 90), (220, 90)])
        position, target = self.camera()
        self.assertAlmostEqual(position[2] - target[2], 2, 2)  # Twice as far apart is half as far away.
        self.touch([(130, 60), (190, 60)], [(130, 100), (190, 100)])
        self.assertGreater(self.camera()[1][1], 0.1)
        self.touch([(160, 90)], [(130, 90)], [(100, 90)])
        self.assertGreater(self.camera()[0][0], 1)
        self.assertEqual(self.browser.faults, [])

    def test_the_canvas_follows_the_window_and_its_density(self) -> None:
        self.play(self.scene())
        self.browser.resize(200, 150, 2)
        self.assertEqual(struct.unpack(">II", self.look("dense").read_bytes()[16:24]), (400, 300))
        self.assertEqual(self.player("[player.still().width, player.still().height]"), [400, 300])

    def test_flags_and_text_come_out_as_render_draws_them(self) -> None:
        shutil.copy(os.environ["PETRICHOR_FONT"], self.folder / "own.ttf")
        texts = [{"text": "AVATAR To café", "text_size": 180},
                 {"text": "Ωμέγα", "font": "own", "text_size": 180, "anchor": "bottom"}]
        self.check_still(self.scene(fonts={"own": {"file": "own.ttf"}}, overlay=texts), "--camera", "2,2,3",
                         "--fov", 30, "--background", "#204060", "--set", "materials.wall.base_color=[0.2, 1, 5e-1]")

    def test_a_model_plays_its_clip_under_a_panorama(self) -> None:
        panorama = self.folder / "sky.hdr"
        texels = bytes(value for y in range(2) for x in range(4) for value in (60 * x + 40, 128, 220 - 150 * y, 129))
        panorama.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + texels)
        self.check_still(SCENES / "figures/red.glb", "--clip", 0, "--time", 0.4, "--env", panorama, "--plain",
                         "--size", SIZE, "--up", "x", "--azimuth", 50, "--set", "view.samples=1", budget=0.002)

    def test_progress_counts_the_bytes_of_the_engine_and_the_pack(self) -> None:
        self.succeed("web", self.scene(), "-o", self.site)
        self.browser.visit(self.url("?paused"), WIDTH, HEIGHT, """window.shown = [];
            const note = () => shown.push([element("progress").value, element("progress").max]);
            new MutationObserver(note).observe(document, {subtree: true, attributeFilter: ["value"]});""")
        self.player("null")
        total = sum((self.site / name).stat().st_size for name in ("engine.wasm", "scene.pcpack"))
        shown = self.browser.run("shown")
        self.assertIn([total, total], shown)
        self.assertTrue(any(0 < value < total for value, _ in shown), shown)
        self.assertTrue(self.browser.run("element('notice').hidden"))

    def test_plain_messages_where_it_cannot_run(self) -> None:
        self.succeed("web", self.scene(), "-o", self.site)
        old = Browser("--disable-webgl2")
        self.addCleanup(old.close)
        old.visit(self.url(), WIDTH, HEIGHT)
        self.assertIn("needs WebGL2", old.run("document.body.innerText"))
        self.browser.visit(self.url(), WIDTH, HEIGHT, "WebGL2RenderingContext.prototype.getExtension = () => null")
        self.assertIn("needs floating-point render targets", self.message())
        (self.site / "scene.pcpack").write_bytes(b"short")
        self.browser.visit(self.url(), WIDTH, HEIGHT)
        self.browser.run("petrichor.catch(() => null)")
        self.assertIn("scene.pcpack has 5 bytes", self.message())

    def test_the_example_in_c_draws(self) -> None:
        self.browser.visit(f"{self.address}/web-build/example/", 660, 380)
        self.browser.wait_until("""new Promise((done) => requestAnimationFrame(() => {
            const painter = new OffscreenCanvas(1, 1).getContext("2d");
            painter.drawImage(document.getElementById("canvas"), -320, -290); // The near side of the ring.
            const [red, , blue] = painter.getImageData(0, 0, 1, 1).data;
            done(red > blue + 20);
        }))""")
        self.browser.screenshot(self.folder / "example.png")
        self.assertEqual(self.browser.faults, [])


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("These tests need Chromium on the PATH")
    unittest.main(verbosity=2)
