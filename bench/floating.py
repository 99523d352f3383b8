#!/usr/bin/env python3
"""Drops up to 1,000 bodies into a basin, and prints the time of a step and of a frame as Markdown.

Crates, planks, balls and concave wedges fall in five layers, so they splash, collide and float while they are timed.
"""
import json
import random

from measuring import bench, parser_for, work_folder

COUNTS = [250, 500, 1000]
FORMS = ["by_area", "by_box"]
LAYERS = 5
SPACING = 0.7
DEPTH = 5
SHAPES: list[dict[str, object]] = [
    {"kind": "rectangle", "size": [0.4, 0.4], "color": "#b07a40"},
    {"kind": "rectangle", "size": [0.6, 0.12], "color": "#d8b070"},
    {"kind": "ellipse", "size": [0.35, 0.35], "color": "#d04030"},
    {"kind": "polygon", "points": [[-0.25, -0.2], [0, -0.05], [0.25, -0.2], [0, 0.25]], "color": "#70a060"},
]


def wall(x: float, y: float, width: float, height: float) -> dict[str, object]:
    return {"kind": "rectangle", "position": [x, y], "size": [width, height], "color": "#404040", "body": {}}


def scene(count: int, form: str) -> dict[str, object]:
    chance = random.Random(1)
    columns = count // LAYERS
    width = columns * SPACING
    bodies = [{**chance.choice(SHAPES),
               "position": [(i % columns + 0.5) * SPACING - width / 2, (i // columns + 1) * SPACING],
               "rotation": chance.uniform(0, 360),
               "body": {"kind": "dynamic", "density": chance.uniform(200, 800), "floats": form}} for i in range(count)]
    tank = [wall(0, -DEPTH - 0.5, width + 2, 1), *(wall(side * (width + 1) / 2, 0, 1, 2 * DEPTH) for side in (-1, 1)),
            {"kind": "rectangle", "position": [0, -DEPTH / 2], "size": [width, DEPTH], "basin": {}}]
    return {"version": 1, "kind": "side", "ground": {"present": False},
            "camera": {"center": [0, 0], "height": (width + 2) * 9 / 16}, "elements": [*bodies, *tank]}


def main() -> None:
    parser = parser_for(__doc__, keeps="the scenes")
    parser.add_argument("--frames", type=int, default=600)
    parser.add_argument("--size", default="1280x720")
    given = parser.parse_args()
    print("| Bodies | Buoyancy | Step, ms | Step p95, ms | Step a body, µs | Frame, ms |\n|---|---|---|---|---|---|")
    with work_folder(given.keep) as folder:
        for count in COUNTS:
            for form in FORMS:
                path = folder / f"floating-{count}-{form}.json"
                path.write_text(json.dumps(scene(count, form)))
                report = bench(given.program, path, "--backend=cpu", f"--frames={given.frames}", f"--size={given.size}")
                step, frame = report["simulate_ms"], report["frame_ms"]
                print(f"| {count} | {form} | {step['median']:.2f} | {step['p95']:.2f} "
                      f"| {step['median'] * 1000 / count:.1f} | {frame['median']:.2f} |", flush=True)


if __name__ == "__main__":
    main()
