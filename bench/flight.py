#!/usr/bin/env python3
"""Flies from corner to corner of a large height map with colours, and fails if its tiles outgrow their budget.

It writes the two pictures, cuts them with `petrichor tiles`, and prints the frame times and the memory as Markdown.
"""
import json
import math
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from measuring import bench, parser_for, work_folder

HEIGHT = 500  # Metres. A texel is one across.
STEPS_A_SECOND = 60
GREY, RGB = 0, 2  # PNG's colour types.


def write_png(path: Path, side: int, depth: int, color_type: int, rows: Iterable[bytes]) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    # Row by row, since a child's peak memory starts from that of this script.
    packer = zlib.compressobj(1)
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", side, side, depth, color_type)))
        file.writelines(chunk(b"IDAT", packed) for row in rows if (packed := packer.compress(b"\0" + row)))
        file.write(chunk(b"IDAT", packer.flush()) + chunk(b"IEND", b""))


def waves(count: int, phase: float) -> list[float]:
    """From 0 to 1."""
    return [0.5 + sum(math.sin(i * 2.3**n / 400 + phase * n) / 2.3**n for n in range(6)) / 3.6 for i in range(count)]


def height_rows(side: int) -> Iterator[bytes]:
    """Two sets of waves that cross. Each row is one huge integer, so that adding them is quick."""
    along, slanted = (struct.pack(f">{2 * side}H", *(int(32767 * h) for h in waves(2 * side, p))) for p in (1, 2))
    for y in range(side):
        rows = along[2 * y:2 * (y + side)], slanted[2 * (side - y):2 * (2 * side - y)]
        yield sum(int.from_bytes(row, "big") for row in rows).to_bytes(2 * side, "big")


def color_rows(side: int) -> Iterator[bytes]:
    band = b"".join(bytes((int(60 + 90 * h), int(100 + 50 * h), 50)) for h in waves(2 * side, 3))
    return (band[3 * y:3 * (y + side)] for y in range(side))


def scene(side: int, frames: int, budget: float) -> dict[str, object]:
    def path(height: float, ahead: float) -> dict[str, object]:
        ends = ((0, -0.48 * side + ahead), (frames / STEPS_A_SECOND, 0.48 * side + ahead))
        return {"keys": [[time, [at, height, at]] for time, at in ends]}

    view = {"viewpoint": "look_at", "position": path(HEIGHT, 0), "target": path(HEIGHT - 50, 100),
            "camera": {"vertical_fov": 60}, "background": "environment", "sky": {"enabled": True}}
    terrain = {"tiles": "tiles", "size": side - 1, "height": HEIGHT, "tile_budget": budget}
    return {"version": 1, "kind": "3d", "view": view, "nodes": [{"terrain": terrain}]}


def main() -> int:
    parser = parser_for(__doc__, keeps="the pictures, the tiles and the scene")
    parser.add_argument("--side", type=int, default=8192, help="of the map, in texels")
    parser.add_argument("--budget", type=float, default=64, help="in MiB")
    parser.add_argument("--frames", type=int, default=600)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--backends", nargs="+", default=["cpu", "gl"])
    given = parser.parse_args()
    fits = True
    with work_folder(given.keep) as folder:
        write_png(folder / "heights.png", given.side, 16, GREY, height_rows(given.side))
        write_png(folder / "colors.png", given.side, 8, RGB, color_rows(given.side))
        subprocess.run([given.program, "tiles", "heights.png", "--colors", "colors.png", "-o", "tiles"], cwd=folder,
                       check=True)
        (folder / "flight.json").write_text(json.dumps(scene(given.side, given.frames, given.budget)))
        print("| Device | Frame, ms | Frame p95, ms | Tiles | Loads | For tiles, MiB | Whole program, MiB |")
        print("|---|---|---|---|---|---|---|")
        for backend in given.backends:
            report = bench(given.program, folder / "flight.json", f"--backend={backend}", f"--frames={given.frames}",
                           f"--size={given.size}")
            frame, terrain = report["frame_ms"], report["terrain"]
            fits &= terrain["tiles_mb"] <= given.budget
            print(f"| {report['device']} | {frame['median']:.2f} | {frame['p95']:.2f} | {terrain['tiles']} "
                  f"| {terrain['loads']} | {terrain['tiles_mb']:.1f} | {report['peak_rss_mb']:.0f} |", flush=True)
    print(f"\nThe tiles {'stayed inside' if fits else 'outgrew'} {given.budget:g} MiB.")
    return 0 if fits else 1


if __name__ == "__main__":
    sys.exit(main())
