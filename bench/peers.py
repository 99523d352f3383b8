#!/usr/bin/env python3
"""Measures Petrichor beside its peers, and prints medians, ratios and peak memory as Markdown.

PETRICHOR_CORPUS names the folder of models. NEWER_MESA may name a prefix that holds a second llvmpipe.
"""
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from measuring import (HEIGHT, ROOT, SCENES, WIDTH, Sample, Setup, compare, pass_ms, print_table, report_on, run,
                       take_turns, time_frames)

sys.path.append(str(ROOT / "tests" / "web"))
from browser import Browser, serving  # noqa: E402

MODELS = ["DamagedHelmet", "FlightHelmet", "2CylinderEngine"]
THREE_JS = "three@0.188.0"
FIELD_OF_VIEW = 40
# A blank or flat picture of this size compresses to a few kilobytes, and a lit model to hundreds.
SMALLEST_REAL_PICTURE = 50_000


def with_memory(sample: Sample) -> str:
    return f"{sample.milliseconds:,.1f} ms, {sample.peak_mib:,.0f} MiB"


# ---- llvmpipe, threads and size

def llvmpipes() -> list[dict[str, str]]:
    """The environment that selects each."""
    plain = {"LIBGL_ALWAYS_SOFTWARE": "1"}
    prefix = os.environ.get("NEWER_MESA")
    newer = {"LD_LIBRARY_PATH": f"{prefix}/lib",
             "__EGL_VENDOR_LIBRARY_FILENAMES": f"{prefix}/share/glvnd/egl_vendor.d/50_mesa.json"}
    return [plain, plain | newer] if prefix else [plain]


def compare_frames(setup: Setup) -> None:
    works = {name: [setup.model(name), "--env", setup.panorama] for name in MODELS}
    works |= {f"`{path.name}`": [str(path)] for path in sorted(SCENES.glob("*.json"))}
    rows, ratios = [], []
    for name, work in works.items():
        draw = partial(time_frames, setup, *work)
        two, one, large, *gl = take_turns(setup, name, [
            partial(draw, "--threads=2"), partial(draw, "--threads=1"),
            partial(draw, "--threads=2", "--size=1920x1080"),
            *(partial(draw, "--backend=gl", LP_NUM_THREADS="2", **each) for each in llvmpipes())])
        ratios.append(min(each.milliseconds for each in gl) / two.milliseconds)
        rows.append([name, with_memory(two), *map(with_memory, gl), f"{ratios[-1]:.1f}",
                     f"{one.milliseconds / two.milliseconds:.2f}", f"{large.milliseconds / two.milliseconds:.2f}"])
    print_table("Live frames", ["Work", two.device, *(each.device for each in gl), "Ratio to the faster",
                                "One thread over two", "1920x1080 over this"], rows)
    print(f"\nThe geometric mean of the ratios is {statistics.geometric_mean(ratios):.1f}.")


def compare_floors(setup: Setup) -> None:
    """Times the pass that fills the picture with one unlit colour."""
    path = setup.pictures / "floor.json"
    path.write_text(json.dumps({
        "version": 1, "kind": "3d", "shapes": {"box": {}}, "materials": {"flat": {"lighting": "unlit"}},
        "view": {"viewpoint": "look_at", "position": [0, 0, 2], "plain": True},
        "nodes": [{"shape": "box", "material": "flat", "scale": [9, 9, 1]}]}))

    def time_pass(*flags: str, **environment: str) -> Sample:
        report = report_on(setup, path, *flags, **environment)
        return Sample(pass_ms(report, "scene"), 0, report["device"])

    samples = take_turns(setup, "the floor",
                         [time_pass, *(partial(time_pass, "--backend=gl", **each) for each in llvmpipes())])
    print_table("The floor", ["Device", "One colour in every pixel"],
                [[each.device, f"{each.milliseconds:.1f} ms"] for each in samples])


# ---- three.js

def camera_for(setup: Setup, model: str) -> tuple[list[float], list[float]]:
    """A place from which the model about fills the picture, and its middle."""
    towards_camera = (0.47, 0.34, 0.81)
    fill = 0.85  # A model's own corners fall well inside those of its box.
    bounds = json.loads(run([str(setup.program), "info", setup.model(model), "--json"])[0])["bounds"]
    middle = [(low + high) / 2 for low, high in zip(bounds["min"], bounds["max"])]
    distance = fill * math.dist(bounds["min"], middle) / math.tan(math.radians(FIELD_OF_VIEW / 2))
    return [at + distance * way for at, way in zip(middle, towards_camera)], middle


def peak_mib_of_family(process: int) -> float:
    """Pages that processes share are counted in each."""
    folder = Path("/proc", str(process))
    own = [int(line.split()[1]) / 1024 for line in (folder / "status").read_text().splitlines() if "VmHWM" in line]
    children = [int(child) for path in folder.glob("task/*/children") for child in path.read_text().split()]
    return sum(own) + sum(map(peak_mib_of_family, children))


def make_three_site(setup: Setup) -> Path:
    site = setup.pictures / "three"
    shutil.copytree(ROOT / "bench" / "three", site, dirs_exist_ok=True)
    run(["npm", "install", "--prefix", str(site), "--no-save", "--ignore-scripts", "--prefer-offline", THREE_JS])
    (site / "corpus").unlink(missing_ok=True)
    (site / "corpus").symlink_to(setup.corpus)
    return site


def time_three(setup: Setup, address: str, model: str) -> Sample:
    position, target = camera_for(setup, model)
    work = {"model": f"corpus/{Path(setup.model(model)).relative_to(setup.corpus)}",
            "panorama": f"corpus/{Path(setup.panorama).relative_to(setup.corpus)}",
            "position": position, "target": target, "fov": FIELD_OF_VIEW, "frames": setup.frames}
    browser = Browser()
    try:
        browser.visit(address, WIDTH, HEIGHT)
        times = browser.run(f"timeFrames({json.dumps(work)})")
        browser.screenshot(setup.pictures / f"{model}-three.png")
        return Sample(statistics.median(times[1:]), peak_mib_of_family(browser.process.pid))
    finally:
        browser.close()


def compare_three(setup: Setup) -> None:
    rows = []
    with serving(make_three_site(setup)) as address:
        for model in MODELS:
            position, target = (",".join(map(str, point)) for point in camera_for(setup, model))
            ours = partial(time_frames, setup, setup.model(model), "--env", setup.panorama, "--plain",
                           "--background=transparent", f"--camera={position}", f"--target={target}",
                           f"--fov={FIELD_OF_VIEW}")
            two, one, large, three = take_turns(setup, f"{model} in three.js", [
                partial(ours, "--threads=2", "-o", str(setup.pictures / f"{model}-petrichor.png")),
                partial(ours, "--threads=1"), partial(ours, "--threads=2", "--size=1920x1080"),
                partial(time_three, setup, address, model)])
            rows.append([model, with_memory(two), with_memory(three), f"{three.milliseconds / two.milliseconds:.1f}",
                         f"{one.milliseconds / two.milliseconds:.2f}", f"{large.milliseconds / two.milliseconds:.2f}"])
    print_table("Plain frames", ["Model", two.device, f"{THREE_JS} on SwiftShader", "Ratio", "One thread over two",
                                 "1920x1080 over this"], rows)


# ---- f3d

@contextmanager
def virtual_display() -> Iterator[str]:
    """Starts an Xvfb of our own and gives its name once it is ready, so that its start-up counts against nobody."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                sys.exit("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def time_picture(command: Sequence[str], picture: Path, **environment: str) -> Sample:
    picture.unlink(missing_ok=True)
    sample = run([*command, str(picture)], **environment)[1]
    if not picture.exists() or picture.stat().st_size < SMALLEST_REAL_PICTURE:
        sys.exit(f"{command[0]} left {picture} missing or blank")
    return sample


def compare_cold_starts(setup: Setup) -> None:
    for tool in ("f3d", "Xvfb"):
        if not shutil.which(tool):
            sys.exit(f"{tool} is not installed; 'make bench' installs it")
    model = MODELS[0]
    f3d = ["f3d", setup.model(model), "--dry-run", f"--hdri={setup.panorama}", f"--resolution={WIDTH},{HEIGHT}",
           "--output"]
    ours = [str(setup.program), "render", setup.model(model), "--env", setup.panorama, f"--size={WIDTH}x{HEIGHT}"]
    with virtual_display() as display:
        contenders = {
            "`f3d --hdri`": partial(time_picture, f3d, setup.pictures / "f3d.png", DISPLAY=display),
            "`petrichor render --env`": partial(time_picture, [*ours, "-o"], setup.pictures / "petrichor.png"),
            # Straight after f3d, fresh pages of memory can be slower to come by.
            "The same again": partial(time_picture, [*ours, "-o"], setup.pictures / "petrichor.png"),
            **{f"With `{flag}`": partial(time_picture, [*ours, flag, "-o"], setup.pictures / f"petrichor{flag}.png")
               for flag in ("--background=env", "--threads=1", "--size=1920x1080")},
        }
        for contender in contenders.values():  # This warms the file cache and Mesa's shader cache.
            contender()
        samples = take_turns(setup, "cold starts", list(contenders.values()))
    print_table(f"Cold start to a PNG of {model}", ["Program", "Time", "Peak memory", "Ratio to f3d"],
                [[name, f"{sample.milliseconds / 1000:.2f} s", f"{sample.peak_mib:.0f} MiB",
                  f"{samples[0].milliseconds / sample.milliseconds:.1f}"] for name, sample in zip(contenders, samples)])


if __name__ == "__main__":
    compare(__doc__, {"frames": compare_frames, "floor": compare_floors, "three": compare_three,
                      "cold-start": compare_cold_starts})
