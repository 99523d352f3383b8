#!/usr/bin/env python3
"""Measures Petrichor beside its peers and prints the medians and their ratios as Markdown.

The contenders in a comparison take turns, so that a change in the machine's load reaches them all. A first round
warms the file cache and Mesa's shader cache, and is not counted.
"""
import argparse
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

MODELS = ["DamagedHelmet", "FlightHelmet", "2CylinderEngine"]
RAINY_NIGHT = Path(__file__).resolve().parents[1] / "examples" / "scenes" / "rainy-night.json"
CRYPT = RAINY_NIGHT.with_name("crypt.json")
FOREST = RAINY_NIGHT.with_name("forest.json")
STORM_STREET = RAINY_NIGHT.with_name("storm-street.json")
WIDTH, HEIGHT = 1280, 720
# A blank or flat picture of this size compresses to a few kilobytes, and a lit model to hundreds.
SMALLEST_REAL_PICTURE = 50_000


@dataclass(frozen=True)
class Setup:
    program: Path
    corpus: Path
    pictures: Path
    rounds: int
    frames: int

    @property
    def panorama(self) -> str:
        return str(self.corpus / "env" / "royal_esplanade_1k.hdr")

    def model(self, name: str) -> str:
        for ending in ("glb", "gltf"):
            for path in (self.corpus / "models").rglob(f"{name}.{ending}"):
                if path.parent.name in ("models", name):
                    return str(path)
        sys.exit(f"{self.corpus} has no model {name}")

    def command(self, verb: str, model: str, *flags: str) -> list[str]:
        return [str(self.program), verb, self.model(model), "--env", self.panorama, "--size", f"{WIDTH}x{HEIGHT}",
                *flags]


@dataclass(frozen=True)
class Sample:
    milliseconds: float
    peak_mib: float
    device: str = ""
    simulate_ms: float = 0
    record_ms: float = 0
    fastest_run_ms: float = 0


def run(command: Sequence[str], **environment: str) -> tuple[str, Sample]:
    """Runs a command to its end, and gives its output with its time and peak memory."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(command)} ended with status {child.returncode}:\n{errors.read()}")
        return output.read(), Sample(elapsed * 1000, usage.ru_maxrss / 1024)


def take_turns(setup: Setup, title: str, contenders: Sequence[Callable[[], Sample]]) -> list[Sample]:
    print(f"Measuring {title}", file=sys.stderr)
    rounds = [[contender() for contender in contenders] for _ in range(1 + setup.rounds)][1:]
    return [Sample(statistics.median(sample.milliseconds for sample in samples),
                   statistics.median(sample.peak_mib for sample in samples), samples[0].device,
                   statistics.median(sample.simulate_ms for sample in samples),
                   statistics.median(sample.record_ms for sample in samples),
                   min(sample.milliseconds for sample in samples))
            for samples in zip(*rounds)]


def print_table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [heads, ["---"] + ["---:"] * (len(heads) - 1), *rows]:
        print("| " + " | ".join(row) + " |")


def time_frames(setup: Setup, model: str, *flags: str) -> Sample:
    report = json.loads(run(setup.command("bench", model, "--plain", "--frames", str(setup.frames), "--json",
                                          *flags))[0])
    return Sample(report["frame_ms"]["median"], report["peak_rss_mb"], report["device"])


def compare_frames(setup: Setup, title: str, slower: Sequence[str], faster: Sequence[str]) -> None:
    rows = []
    for model in MODELS:
        a, b = take_turns(setup, f"{title.lower()}: {model}",
                          [partial(time_frames, setup, model, *flags) for flags in (slower, faster)])
        rows.append([model, f"{a.milliseconds:.1f} ms", f"{b.milliseconds:.1f} ms",
                     f"{a.milliseconds / b.milliseconds:.2f}",
                     f"{a.fastest_run_ms:.1f} / {b.fastest_run_ms:.1f} = {a.fastest_run_ms / b.fastest_run_ms:.2f}"])
    # A shared host slows some runs and not others. The fastest run of each shows the machine undisturbed.
    print_table(title, ["Model", a.device, b.device, "Ratio", "Fastest runs"], rows)


def compare_back_ends(setup: Setup) -> None:
    compare_frames(setup, "Frame time by back end", ["--backend", "gl"], ["--backend", "cpu"])


def compare_threads(setup: Setup) -> None:
    compare_frames(setup, "Frame time by threads", ["--backend", "cpu", "--threads", "1"],
                   ["--backend", "cpu", "--threads", "2"])


def report_on(setup: Setup, scene: Path, *flags: str) -> Any:
    return json.loads(run([str(setup.program), "bench", str(scene), "--size", f"{WIDTH}x{HEIGHT}", "--time", "3",
                           "--frames", str(setup.frames), "--json", *flags])[0])


def time_scene(setup: Setup, scene: Path, *flags: str) -> Sample:
    report = report_on(setup, scene, *flags)
    return Sample(report["frame_ms"]["median"], report["peak_rss_mb"], report["device"],
                  report["simulate_ms"]["median"], report["record_ms"]["median"])


def compare_scenes(setup: Setup, title: str, contenders: dict[str, Callable[[], Sample]]) -> None:
    samples = take_turns(setup, title.lower(), list(contenders.values()))
    print_table(title, ["Run", "Device", "Frame", "Simulation", "Recording", "Over the first"],
                [[name, sample.device, f"{sample.milliseconds:.1f} ms", f"{sample.simulate_ms:.2f} ms",
                  f"{sample.record_ms:.2f} ms", f"{sample.milliseconds / samples[0].milliseconds:.2f}"]
                 for name, sample in zip(contenders, samples)])


def compare_rainy_night(setup: Setup) -> None:
    flags = ["--backend cpu", "--backend gl", "--without lighting", "--without water", "--without rain"]
    compare_scenes(setup, "The rainy night",
                   {f"`{each}`": partial(time_scene, setup, RAINY_NIGHT, *each.split()) for each in flags})


def compare_crypt(setup: Setup) -> None:
    flags = ["--backend cpu", "--backend gl", "--set view.shadows.enabled=false", "--set view.occlusion.enabled=false"]
    compare_scenes(setup, "The crypt",
                   {f"`{each}`": partial(time_scene, setup, CRYPT, *each.split()) for each in flags})
    reports = [report_on(setup, CRYPT, "--backend", name) for name in ("cpu", "gl")]
    times = [{each["name"]: each["ms"] for each in report["passes"]} for report in reports]
    print_table("The crypt's passes, in one run", ["Pass", *(report["device"] for report in reports)],
                [[name, *(f"{each.get(name, 0):.1f} ms" for each in times)] for name in times[0]])
    print(f"\nIts shadow maps take {reports[0]['shadow_maps_mb']:.0f} MiB.")


def compare_storm_street(setup: Setup) -> None:
    flags = {"cpu, dry": "--set=weather.rain=0", "cpu, 50 mm/h": "--set=weather.rain=50",
             "cpu, 50 mm/h with no traced reflections": "--set=weather.rain=50 --set=view.reflections.when_wet=false",
             "gl, 50 mm/h": "--set=weather.rain=50 --backend=gl"}
    compare_scenes(setup, "The street in a storm",
                   {name: partial(time_scene, setup, STORM_STREET, *each.split()) for name, each in flags.items()})


def trees_within(metres: float) -> list[str]:
    return [f"--set=plants.{kind}.range={metres:.0f}" for kind in ("spruces", "aspens")]


def compare_forest(setup: Setup) -> None:
    tenth = trees_within(4000 / math.sqrt(10))
    flags = {"cpu": ["--backend=cpu"], "gl": ["--backend=gl"], "cpu, a tenth of the area": tenth}
    compare_scenes(setup, "The forest",
                   {name: partial(time_scene, setup, FOREST, *each) for name, each in flags.items()})
    # The whole forest would take minutes.
    full = report_on(setup, FOREST, "--frames=1", "--set=view.detail_pixels=0", *trees_within(400))
    seconds = sum(each["ms"] for each in full["passes"]) / 1000
    print(f"\nWith no levels or impostors, and only the trees within 400 m, one frame's passes take {seconds:.1f} s.")


def street(setup: Setup, name: str, elements: Sequence[object]) -> Callable[[], Sample]:
    """Writes a scene of rain, a mirrored wall and these elements, and gives the function that times it."""
    wall = {"kind": "rectangle", "size": [20, 7], "anchor": [0.5, 0], "color": "#806050", "reflection": True}
    path = setup.pictures / f"{name}.json"
    path.write_text(json.dumps({"version": 1, "kind": "side", "night": {"darkness": 0.9, "haze": 0.3},
                                "weather": {"rain": 10}, "elements": [wall, *elements]}))
    return partial(time_scene, setup, path)


def puddles(columns: int, rows: int) -> list[object]:
    """Puddles spread evenly over one patch of ground, of which they cover the same area whatever their number."""
    width, length, extent = 7, 6, 9
    return [{"kind": "ellipse", "size": [width / columns, length / rows], "water": {"roughness": 0.1},
             "position": [width * ((column + 0.5) / columns - 0.5), 0],
             "depth": (2 + length * (row + 0.5) / rows) / extent}
            for row in range(rows) for column in range(columns)]


def small_lights(count: int) -> list[object]:
    columns = math.ceil(math.sqrt(count * 2.5))
    rows = math.ceil(count / columns)
    return [{"position": [17 * ((i % columns + 0.5) / columns - 0.5), 6.5 * (i // columns + 0.5) / rows],
             "depth": 0.01, "light": {"intensity": 0.05, "reach": 0.4, "radius": 0.02}} for i in range(count)]


def compare_puddles(setup: Setup) -> None:
    lamps = {"position": [-3, 4], "depth": 0.1, "light": True, "repeat": {"count": 2, "step": [6, 0]}}
    compare_scenes(setup, "Puddles of one total area",
                   {"2 puddles": street(setup, "two-puddles", [lamps, *puddles(2, 1)]),
                    "20 puddles": street(setup, "twenty-puddles", [lamps, *puddles(5, 4)])})


def compare_lights(setup: Setup) -> None:
    compare_scenes(setup, "Small lights",
                   {f"{count} lights": street(setup, f"lights-{count}", [*puddles(2, 1), *small_lights(count)])
                    for count in (10, 1000)})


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
    with virtual_display() as display:
        contenders = {
            "`f3d --hdri`": partial(time_picture, f3d, setup.pictures / "f3d.png", DISPLAY=display),
            "`petrichor render --env`": partial(time_picture, setup.command("render", model, "-o"),
                                                setup.pictures / "petrichor.png"),
            # f3d always draws the panorama behind the model.
            "The same with `--background env`": partial(
                time_picture, setup.command("render", model, "--background", "env", "-o"),
                setup.pictures / "petrichor-env.png"),
        }
        samples = take_turns(setup, "cold starts", list(contenders.values()))
    print_table(f"Cold start to a PNG of {model}", ["Program", "Time", "Peak memory", "Ratio to f3d"],
                [[name, f"{sample.milliseconds / 1000:.2f} s", f"{sample.peak_mib:.0f} MiB",
                  f"{samples[0].milliseconds / sample.milliseconds:.1f}"] for name, sample in zip(contenders, samples)])


def describe_machine() -> str:
    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{name.group(1) if name else os.uname().machine}, {len(os.sched_getaffinity(0))} cores"


def main() -> None:
    of_scenes = {"rainy-night": compare_rainy_night, "puddles": compare_puddles, "lights": compare_lights,
                 "crypt": compare_crypt, "forest": compare_forest, "storm-street": compare_storm_street}
    of_models = {"back-ends": compare_back_ends, "threads": compare_threads, "cold-start": compare_cold_starts}
    comparisons = of_scenes | of_models
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the petrichor program")
    parser.add_argument("--only", choices=comparisons, help="make one comparison")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each contender (default: 5)")
    parser.add_argument("--frames", type=int, default=30, help="frames in each run (default: 30)")
    arguments = parser.parse_args()
    corpus = os.environ.get("PETRICHOR_CORPUS", "")
    if arguments.only not in of_scenes and not os.path.isdir(corpus):
        parser.error("set PETRICHOR_CORPUS to the folder that holds models/ and env/")
    if not arguments.program.is_file() or arguments.rounds < 1 or arguments.frames < 1:
        parser.error("the program must exist, and rounds and frames must be at least 1")

    program = arguments.program.resolve()
    setup = Setup(program, Path(corpus), program.parent / "bench-pictures", arguments.rounds, arguments.frames)
    setup.pictures.mkdir(exist_ok=True)
    print(f"{describe_machine()}; {WIDTH}x{HEIGHT}; medians of {setup.rounds} runs, of {setup.frames} frames each.")
    for name, compare in comparisons.items():
        if arguments.only in (None, name):
            compare(setup)


if __name__ == "__main__":
    main()
