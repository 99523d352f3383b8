#!/usr/bin/env python3
"""Times the reading of a 100,000-triangle OBJ by Petrichor and by tinyobjloader, and prints the result as Markdown.

The model is a torus, written in three of the ways that exporters do. Each reading has a process of its own, the
readers take turns, and the median is given. The model's pack is timed too, both once and over and over in one
process, and so is the first frame from each file. It needs a C++ compiler, tinyobjloader, and libpetrichor.so
beside the program.
"""
import math
import os
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measuring import parser_for, work_folder

HERE = Path(__file__).resolve().parent
AROUND, ACROSS = 250, 200
TRIANGLES = 2 * AROUND * ACROSS
TUBE_RADIUS = 0.4

# What a corner looks like, and whether the faces are quads.
STYLES = {
    "Triangles with UVs and normals": ("{0}/{0}/{0}", False),
    "Quads with UVs and normals": ("{0}/{0}/{0}", True),
    "Triangles with positions only": ("{0}", False),
}


def torus(corner: str, in_quads: bool) -> Iterator[str]:
    grid = [(i / AROUND, j / ACROSS) for i in range(AROUND + 1) for j in range(ACROSS + 1)]
    angles = [(math.tau * u, math.tau * v) for u, v in grid]
    for a, b in angles:
        reach = 1 + TUBE_RADIUS * math.cos(b)
        yield f"v {reach * math.cos(a):.6f} {TUBE_RADIUS * math.sin(b):.6f} {reach * math.sin(a):.6f}"
    if "/" in corner:
        yield from (f"vt {u:.6f} {v:.6f}" for u, v in grid)
        for a, b in angles:
            yield f"vn {math.cos(b) * math.cos(a):.4f} {math.sin(b):.4f} {math.cos(b) * math.sin(a):.4f}"
    for first in (1 + i * (ACROSS + 1) + j for i in range(AROUND) for j in range(ACROSS)):
        p, q, r, s = (corner.format(first + step) for step in (0, 1, ACROSS + 2, ACROSS + 1))
        yield f"f {p} {q} {r} {s}" if in_quads else f"f {p} {q} {r}\nf {p} {r} {s}"


def compile_timer(build: Path, folder: Path) -> Path:
    timer = folder / "loading"
    subprocess.run([os.environ.get("CXX", "c++"), "-O2", HERE / "loading.cpp", "-o", timer, f"-I{HERE.parent}/include",
                    f"-L{build}", f"-Wl,-rpath,{build}", "-lpetrichor", "-ltinyobjloader"], check=True)
    return timer


def median_times(timer: Path, readings: list[tuple[str, Path]], runs: int, wall: bool) -> list[float]:
    """Milliseconds for each pair of a reader and a file."""
    times: list[list[float]] = [[] for _ in readings]
    for _ in range(runs):
        for (reader, path), samples in zip(readings, times):
            output = subprocess.run([timer, reader, path], check=True, stdout=subprocess.PIPE).stdout
            triangles, processor_ms, wall_ms = map(float, output.split())
            if triangles != TRIANGLES:
                raise SystemExit(f"{reader} found {triangles:.0f} triangles in {path}")
            samples.append(wall_ms if wall else processor_ms)
    return [statistics.median(samples) for samples in times]


def main() -> None:
    parser = parser_for(__doc__, keeps="the models and the timing program")
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--wall", action="store_true", help="give wall time in place of processor time")
    given = parser.parse_args()
    print("| OBJ | tinyobjloader | Petrichor | Ratio | Pack | Ratio | Pack, first time | First frame, OBJ "
          "| First frame, pack |\n|---" + "|---:" * 8 + "|")
    with work_folder(given.keep) as folder:
        timer = compile_timer(given.program.parent, folder)
        for number, (name, style) in enumerate(STYLES.items()):
            model = folder / f"torus{number}.obj"
            model.write_text("\n".join(torus(*style)) + "\n")
            pack = model.with_suffix(".pcpack")
            subprocess.run([given.program, "pack", model, "-o", pack], check=True)
            readings = [("tinyobjloader", model), ("petrichor", model), ("repeated", pack), ("petrichor", pack),
                        ("frame", model), ("frame", pack)]
            theirs, ours, packed, once, frame, packed_frame = median_times(timer, readings, given.runs, given.wall)
            print(f"| {name}, {os.path.getsize(model) / 1e6:.1f} MB | {theirs:.1f} ms "
                  f"| {ours:.1f} ms | {theirs / ours:.2f} | {packed:.3f} ms | {theirs / packed:.0f} | {once:.3f} ms "
                  f"| {frame:.0f} ms | {packed_frame:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
