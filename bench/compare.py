#!/usr/bin/env python3
"""Measures what features cost, by drawing scenes with and without them, and prints the medians as Markdown."""
import json
import math
from collections.abc import Callable, Sequence
from functools import partial

from measuring import SCENES, Sample, Setup, compare, print_table, report_on, take_turns, time_frames

RAINY_NIGHT, CRYPT = SCENES / "rainy-night.json", SCENES / "crypt.json"
FOREST, STORM_STREET = SCENES / "forest.json", SCENES / "storm-street.json"


def compare_scenes(setup: Setup, title: str, contenders: dict[str, Callable[[], Sample]]) -> None:
    samples = take_turns(setup, title.lower(), list(contenders.values()))
    print_table(title, ["Run", "Device", "Frame", "Simulation", "Recording", "Over the first"],
                [[name, sample.device, f"{sample.milliseconds:.1f} ms", f"{sample.simulate_ms:.2f} ms",
                  f"{sample.record_ms:.2f} ms", f"{sample.milliseconds / samples[0].milliseconds:.2f}"]
                 for name, sample in zip(contenders, samples)])


def compare_rainy_night(setup: Setup) -> None:
    flags = ["--backend cpu", "--without lighting", "--without water", "--without rain"]
    compare_scenes(setup, "The rainy night",
                   {f"`{each}`": partial(time_frames, setup, RAINY_NIGHT, *each.split()) for each in flags})


def compare_crypt(setup: Setup) -> None:
    flags = ["--backend cpu", "--set view.shadows.enabled=false", "--set view.occlusion.enabled=false"]
    compare_scenes(setup, "The crypt",
                   {f"`{each}`": partial(time_frames, setup, CRYPT, *each.split()) for each in flags})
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
                   {name: partial(time_frames, setup, STORM_STREET, *each.split()) for name, each in flags.items()})


def trees_within(metres: float) -> list[str]:
    return [f"--set=plants.{kind}.range={metres:.0f}" for kind in ("spruces", "aspens")]


def compare_forest(setup: Setup) -> None:
    tenth = trees_within(4000 / math.sqrt(10))
    flags = {"cpu": ["--backend=cpu"], "cpu, a tenth of the area": tenth}
    compare_scenes(setup, "The forest",
                   {name: partial(time_frames, setup, FOREST, *each) for name, each in flags.items()})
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
    return partial(time_frames, setup, path)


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
             "depth": 0.01, "light": {"intensity": 0.05, "range": 0.4, "radius": 0.02}} for i in range(count)]


def compare_puddles(setup: Setup) -> None:
    lamps = {"position": [-3, 4], "depth": 0.1, "light": True, "repeat": {"count": 2, "step": [6, 0]}}
    compare_scenes(setup, "Puddles of one total area",
                   {"2 puddles": street(setup, "two-puddles", [lamps, *puddles(2, 1)]),
                    "20 puddles": street(setup, "twenty-puddles", [lamps, *puddles(5, 4)])})


def compare_lights(setup: Setup) -> None:
    compare_scenes(setup, "Small lights",
                   {f"{count} lights": street(setup, f"lights-{count}", [*puddles(2, 1), *small_lights(count)])
                    for count in (10, 1000)})


if __name__ == "__main__":
    compare(__doc__, {"rainy-night": compare_rainy_night, "puddles": compare_puddles, "lights": compare_lights,
                      "crypt": compare_crypt, "forest": compare_forest, "storm-street": compare_storm_street})
