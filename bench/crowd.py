#!/usr/bin/env python3
"""Draws 500 running foxes, each at its own time, on both back ends, and prints their frame times as Markdown.

The model is Khronos's sample Fox. Each copy has 24 joints and a player of its own, and all are in view.
"""
import argparse
import json
import math
import os
import shutil
from pathlib import Path

from measuring import bench, parser_for, work_folder

BACKENDS = ["cpu", "gl"]
CLIPS = ["Walk", "Run", "Survey"]
SCALE = 0.01  # The Fox is modelled in centimetres.
SPACING = (1.1, 1.9)
GOLDEN_RATIO = (1 + math.sqrt(5)) / 2  # Its multiples spread any number of times evenly.


def scene(model: Path, count: int) -> dict[str, object]:
    columns = math.ceil(math.sqrt(count * SPACING[1] / SPACING[0]))
    width = columns * SPACING[0]
    foxes = [{"model": "fox", "scale": [SCALE] * 3, "rotation": [0, 40 * math.sin(i), 0],
              "position": [(i % columns + 0.5) * SPACING[0] - width / 2, 0, -(i // columns) * SPACING[1]],
              "animation": {"clip": CLIPS[i % len(CLIPS)]}, "time_offset": i * GOLDEN_RATIO % 3} for i in range(count)]
    sun = {"rotation": [-50, 30, 0], "light": {"kind": "directional", "intensity": 2}}
    view = {"viewpoint": "look_at", "position": [0, 0.55 * width, 0.45 * width], "target": [0, 0, -0.33 * width],
            "camera": {"vertical_fov": 48}}
    return {"version": 1, "kind": "3d", "view": view, "models": {"fox": {"file": model.name}}, "nodes": [sun, *foxes]}


def find_fox(parser: argparse.ArgumentParser) -> Path:
    corpus = os.environ.get("PETRICHOR_CORPUS")
    found = sorted(Path(corpus).rglob("Fox.glb")) if corpus else []
    if not found:
        parser.error("give --model, or set PETRICHOR_CORPUS to a folder that holds Fox.glb")
    return found[0]


def main() -> None:
    parser = parser_for(__doc__, keeps="the scene and a copy of the model")
    parser.add_argument("--model", type=Path, help="Fox.glb; by default it is looked for under $PETRICHOR_CORPUS")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--frames", type=int, default=100)
    parser.add_argument("--size", default="1280x720")
    given = parser.parse_args()
    model = (given.model or find_fox(parser)).resolve()
    print("| Device | Animation, ms | Frame, ms | Frame p95, ms | Memory, MB |\n|---|---|---|---|---|")
    medians: dict[str, float] = {}
    with work_folder(given.keep) as folder:
        path = folder / "crowd.json"
        shutil.copyfile(model, path.parent / model.name)
        path.write_text(json.dumps(scene(model, given.count)))
        for backend in BACKENDS:
            report = bench(given.program, path, f"--backend={backend}", f"--frames={given.frames}",
                           f"--size={given.size}")
            frame = report["frame_ms"]
            medians[backend] = frame["median"]
            print(f"| {report['device']} | {report['simulate_ms']['median']:.2f} | {frame['median']:.2f} "
                  f"| {frame['p95']:.2f} | {report['peak_rss_mb']:.0f} |", flush=True)
    print(f"\ncpu is {medians['gl'] / medians['cpu']:.2f} times as fast as gl.")


if __name__ == "__main__":
    main()
