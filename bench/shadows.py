#!/usr/bin/env python3
"""Measures 200 shadowed lamps among 1,000 blockers at several reaches, and prints a Markdown table.

The lamps and blockers are the same in every row, so the lit area is all that changes. In the last row the camera
looks away from them all.
"""
import argparse
import json
import math
import random
from pathlib import Path
from typing import Any

from measuring import bench, parser_for, pass_ms, work_folder

LAMPS, BLOCKERS = 200, 1000
WIDTH, HEIGHT = 64.0, 36.0  # Of the view, in metres.
REACHES = [1.0, 2.0, 3.0, 4.0, 6.0]
COLORS = ["#ffb060", "#60a0ff", "#ff7080", "#90ffb0"]


def place(chance: random.Random) -> list[float]:
    return [chance.uniform(-WIDTH / 2, WIDTH / 2), chance.uniform(-HEIGHT / 2, HEIGHT / 2)]


def blocker(chance: random.Random) -> dict[str, Any]:
    angle = chance.uniform(0, 90)
    return {"kind": "rectangle", "position": place(chance), "color": "#c09070", "blocker": True,
            "size": [chance.uniform(0.2, 0.7), chance.uniform(0.2, 0.7)],
            "rotation": {"keys": [[0, angle], [10, angle + 360]], "ease": "linear", "play": "loop"}}


def lamp(chance: random.Random, reach: float, shadows: bool) -> dict[str, Any]:
    return {"position": place(chance),
            "light": {"kind": "point", "color": chance.choice(COLORS), "intensity": 1.5, "range": reach,
                      "radius": 0.1, "shadows": shadows}}


def scene(reach: float, shadows: bool, camera_x: float) -> dict[str, Any]:
    chance = random.Random(1)
    wall = {"kind": "rectangle", "position": [camera_x, 0], "size": [WIDTH + 1, HEIGHT + 1], "color": "#b0b0b0"}
    return {"version": 1, "kind": "side", "camera": {"center": [camera_x, 0], "height": HEIGHT},
            "ground": {"present": False}, "night": {"ambient": [0.02, 0.02, 0.03], "darkness": 1, "haze": 0},
            "elements": [wall] + [blocker(chance) for _ in range(BLOCKERS)]
            + [lamp(chance, reach, shadows) for _ in range(LAMPS)]}


def lit_screens(description: dict[str, Any]) -> float:
    """The sum of the lamps' circles within the view, over the view's area."""
    strips, area = 64, 0.0
    for element in description["elements"][-LAMPS:]:
        (x, y), reach = element["position"], element["light"]["range"]
        for strip in range(strips):
            offset = reach * ((2 * strip + 1) / strips - 1)
            half = math.sqrt(reach * reach - offset * offset)
            if abs(x + offset - description["camera"]["center"][0]) < WIDTH / 2:
                area += (min(y + half, HEIGHT / 2) - max(y - half, -HEIGHT / 2)) * 2 * reach / strips
    return area / (WIDTH * HEIGHT)


def measure(given: argparse.Namespace, path: Path, description: dict[str, Any]) -> tuple[float, float]:
    """The milliseconds of the median frame, and of the shadow pass."""
    path.write_text(json.dumps(description))
    report = bench(given.program, path, f"--backend={given.backend}", f"--frames={given.frames}",
                   "-o", str(path.with_suffix(".png")))
    return report["frame_ms"]["median"], pass_ms(report, "shadows")


def main() -> None:
    parser = parser_for(__doc__, keeps="the scenes and their last frames")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--frames", type=int, default=60)
    given = parser.parse_args()
    print("| Reach, m | Lit area, screens | Frame, ms | Without shadows, ms | Shadow pass, ms |")
    print("|---|---|---|---|---|")
    with work_folder(given.keep) as folder:
        for row, (reach, camera_x) in enumerate([(reach, 0.0) for reach in REACHES] + [(REACHES[-1], 2 * WIDTH)]):
            shadowed = scene(reach, True, camera_x)
            frame, shadow_pass = measure(given, folder / f"shadows-{row}.json", shadowed)
            plain, _ = measure(given, folder / f"plain-{row}.json", scene(reach, False, camera_x))
            print(f"| {reach:g} | {lit_screens(shadowed):.2f} | {frame:.1f} | {plain:.1f} | {shadow_pass:.1f} |")


if __name__ == "__main__":
    main()
