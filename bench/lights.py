#!/usr/bin/env python3
"""Measures a floor of pillars under more and more lamps, and under each lighting model, and prints a Markdown table.

The lamps' range shrinks as their number grows, so that about as many reach each point of the floor in every row.
"""
import json
import math
import random
from typing import Any

from measuring import bench, parser_for, work_folder

SIDE = 40.0  # Of the floor, in metres.
OVERLAP = 4.0  # The lamps that reach a point.
COLORS = ["#ffb060", "#60a0ff", "#ff7080", "#90ffb0"]
ROWS = [(count, "physical") for count in (0, 4, 16, 64, 256, 1000)] + [
    (16, model) for model in ("blinn_phong", "toon", "lambert", "unlit")]


def lamp(chance: random.Random, count: int) -> dict[str, Any]:
    reach = SIDE * math.sqrt(OVERLAP / (math.pi * count))
    return {"position": [chance.uniform(-SIDE / 2, SIDE / 2), reach / 4, chance.uniform(-SIDE / 2, SIDE / 2)],
            "light": {"kind": "point", "color": chance.choice(COLORS), "intensity": reach * reach / 6, "range": reach}}


def scene(count: int, model: str) -> dict[str, Any]:
    chance = random.Random(1)
    pillars = [{"shape": "pillar", "material": "stone", "position": [x, 1.5, z]}
               for x in range(-15, 16, 6) for z in range(-15, 16, 6)]
    return {"version": 1, "kind": "3d",
            "view": {"viewpoint": "look_at", "position": [0, 14, 22], "target": [0, 0, 4], "plain": True,
                     "environment_intensity": 0.05},
            "materials": {"stone": {"lighting": model, "base_color": "#c0b8b0"}},
            "shapes": {"floor": {"kind": "plane", "size": [2 * SIDE, 0, 2 * SIDE]},
                       "pillar": {"kind": "cylinder", "height": 3}},
            "nodes": [{"shape": "floor", "material": "stone"}] + pillars + [lamp(chance, count) for _ in range(count)]}


def main() -> None:
    parser = parser_for(__doc__, keeps="the scenes and their last frames")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--frames", type=int, default=60)
    given = parser.parse_args()
    print("| Lamps | Lighting | Frame, ms |")
    print("|---|---|---|")
    with work_folder(given.keep) as folder:
        for count, model in ROWS:
            path = folder / f"{model}-{count}.json"
            path.write_text(json.dumps(scene(count, model)))
            report = bench(given.program, path, f"--backend={given.backend}", f"--frames={given.frames}",
                           "-o", str(path.with_suffix(".png")))
            print(f"| {count} | {model} | {report['frame_ms']['median']:.1f} |")


if __name__ == "__main__":
    main()
