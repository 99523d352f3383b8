#!/usr/bin/env python3
"""Renders large inputs and a tenth of each, and prints as Markdown how time and memory grow.

It fails if either grows more than 12 times. Time is that of the processor, for the whole of `petrichor render`.
"""
import json
import math
import os
import struct
import subprocess
import sys
from array import array
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from measuring import parser_for, work_folder

MAX_GROWTH = 12
FLOAT, UNSIGNED_BYTE, UNSIGNED_INT = 5126, 5121, 5125
Json = dict[str, Any]


class Glb:
    def __init__(self) -> None:
        self.data = bytearray()
        self.json: Json = {"asset": {"version": "2.0"}, "bufferViews": [], "accessors": []}

    def accessor(self, values: "array[Any]", kind: str) -> int:
        component = {"f": FLOAT, "B": UNSIGNED_BYTE, "I": UNSIGNED_INT}[values.typecode]
        index, width = len(self.json["accessors"]), 1 if kind == "SCALAR" else int(kind[-1])
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data),
                                         "byteLength": len(values) * values.itemsize})
        self.json["accessors"].append({"bufferView": index, "componentType": component, "type": kind,
                                       "count": len(values) // width})
        self.data += values.tobytes()
        return index

    def pyramid(self) -> Json:
        corners = array("f", [0, 0, 0, 0.8, 0, 0, 0, 0, 0.8, 0.3, 0.8, 0.3])
        faces = array("I", [0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0])
        return {"attributes": {"POSITION": self.accessor(corners, "VEC3")}, "indices": self.accessor(faces, "SCALAR")}

    def write(self, stem: Path, **members: object) -> Path:
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}], **members}).encode()
        text += b" " * (-len(text) % 4)
        head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON")
        path = stem.with_suffix(".glb")
        path.write_bytes(head + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        return path


def places(count: int) -> list[list[int]]:
    side = math.isqrt(count)
    return [[i % side, 0, i // side] for i in range(count)]


def hills(triangles: int) -> tuple["array[float]", "array[int]"]:
    side = math.ceil(math.sqrt(triangles / 2))
    heights = [0.03 * math.sin(20 * i / side) for i in range(side + 1)]
    positions, indices = array("f"), array("I")
    for z in range(side + 1):
        positions.extend(c for x in range(side + 1) for c in (x / side, heights[x] + heights[z], z / side))
    corners = (0, side + 1, 1, 1, side + 1, side + 2)
    for row in range(0, side * (side + 1), side + 1):
        indices.extend([first + step for first in range(row, row + side) for step in corners])
    return positions, indices[:3 * triangles]


def glb_triangles(stem: Path, count: int) -> Path:
    glb, (positions, indices) = Glb(), hills(count)
    primitive = {"attributes": {"POSITION": glb.accessor(positions, "VEC3")},
                 "indices": glb.accessor(indices, "SCALAR")}
    return glb.write(stem, meshes=[{"primitives": [primitive]}], nodes=[{"mesh": 0}])


def obj_triangles(stem: Path, count: int) -> Path:
    positions, indices = hills(count)
    with stem.with_suffix(".obj").open("w") as file:
        file.write("v %.6f %.6f %.6f\n" * (len(positions) // 3) % tuple(positions) + "s 1\n")
        file.write("f %d %d %d\n" * count % tuple(index + 1 for index in indices))
    return stem.with_suffix(".obj")


def glb_nodes(stem: Path, count: int) -> Path:
    glb = Glb()
    nodes = [{"name": f"n{i}", "mesh": 0, "translation": at} for i, at in enumerate(places(count))]
    return glb.write(stem, meshes=[{"primitives": [glb.pyramid()]}], nodes=nodes)


def scene_nodes(stem: Path, count: int) -> Path:
    kinds = count // 10
    materials = {f"m{i}": {"roughness": i / kinds} for i in range(kinds)}
    nodes = [{"name": f"n{i}", "shape": "box", "material": f"m{i % kinds}", "position": at, "scale": [0.7] * 3}
             for i, at in enumerate(places(count))]
    path = stem.with_suffix(".json")
    path.write_text(json.dumps({"version": 1, "kind": "3d", "shapes": {"box": {"kind": "box"}},
                                "materials": materials, "nodes": nodes}))
    return path


def glb_chain(stem: Path, count: int) -> Path:
    glb = Glb()
    turn = 1 / math.sqrt(count)
    nodes = [{"mesh": 0, "translation": [1, 0.01, 0], "rotation": [0, turn, 0, 1],
              "children": [i + 1] if i + 1 < count else []} for i in range(count)]
    return glb.write(stem, meshes=[{"primitives": [glb.pyramid()]}], nodes=nodes)


def glb_instances(stem: Path, count: int) -> Path:
    glb = Glb()
    moves = glb.accessor(array("f", (c for at in places(count) for c in at)), "VEC3")
    node = {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": moves}}}}
    return glb.write(stem, meshes=[{"primitives": [glb.pyramid()]}], nodes=[node])


def glb_materials(stem: Path, count: int) -> Path:
    glb = Glb()
    primitive = glb.pyramid()
    return glb.write(stem, meshes=[{"primitives": [{**primitive, "material": i}]} for i in range(count)],
                     materials=[{"pbrMetallicRoughness": {"roughnessFactor": i / count}} for i in range(count)],
                     nodes=[{"mesh": i, "translation": at} for i, at in enumerate(places(count))])


def glb_clips(stem: Path, count: int) -> Path:
    glb = Glb()
    sampler = {"input": glb.accessor(array("f", [0, 1]), "SCALAR"),
               "output": glb.accessor(array("f", [1, 1, 1, 1, 2, 1]), "VEC3")}
    clips = [{"name": f"c{i}", "samplers": [sampler],
              "channels": [{"sampler": 0, "target": {"node": i, "path": "scale"}}]} for i in range(count)]
    return glb.write(stem, meshes=[{"primitives": [glb.pyramid()]}], animations=clips,
                     nodes=[{"mesh": 0, "translation": at} for at in places(count)])


def glb_skins(stem: Path, count: int) -> Path:
    glb = Glb()
    primitive = glb.pyramid()
    primitive["attributes"] |= {"JOINTS_0": glb.accessor(array("B", [0] * 16), "VEC4"),
                                "WEIGHTS_0": glb.accessor(array("f", [1, 0, 0, 0] * 4), "VEC4")}
    nodes = [{"translation": at} for at in places(count)] + [{"mesh": 0, "skin": i} for i in range(count)]
    return glb.write(stem, meshes=[{"primitives": [primitive]}], nodes=nodes,
                     skins=[{"joints": [i]} for i in range(count)])


def obj_groups(stem: Path, count: int) -> Path:
    library, path = stem.with_suffix(".mtl"), stem.with_suffix(".obj")
    library.write_text("".join(f"newmtl m{i}\nKd {i / count:.6f} 0.5 0.5\n" for i in range(count)))
    path.write_text("".join(f"mtllib {library.name}\ng g{i}\nusemtl m{i}\nv {x} 0 {z}\nv {x} 0 {z + 1}\n"
                            f"v {x + 1} 0.5 {z}\nf -3 -2 -1\n" for i, (x, _, z) in enumerate(places(count))))
    return path


CASES: dict[str, tuple[str, int, Callable[[Path, int], Path]]] = {
    "glb-triangles": ("GLB, triangles", 5_000_000, glb_triangles),
    "obj-triangles": ("OBJ, triangles", 5_000_000, obj_triangles),
    "glb-nodes": ("GLB, nodes", 100_000, glb_nodes),
    "scene-nodes": ("Scene file, nodes with a material for every ten", 100_000, scene_nodes),
    "glb-chain": ("GLB, nodes each under the last", 100_000, glb_chain),
    "glb-instances": ("GLB, instances", 100_000, glb_instances),
    "glb-materials": ("GLB, meshes with a material each", 50_000, glb_materials),
    "glb-clips": ("GLB, nodes with a clip each", 50_000, glb_clips),
    "glb-skins": ("GLB, nodes with a skin each", 50_000, glb_skins),
    "obj-groups": ("OBJ, groups with a material each", 50_000, obj_groups),
}


def measure(command: list[str], runs: int) -> tuple[float, float]:
    """The least processor time in seconds, and the peak memory in megabytes."""
    results = []
    for _ in range(runs):
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        if status != 0:
            raise SystemExit(f"failed: {' '.join(command)}")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(results)


def main() -> int:
    parser = parser_for(__doc__, keeps="the inputs and their pictures")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--backend", default="cpu")
    given = parser.parse_args()
    print("| Input | Count | Seconds, a tenth | Seconds | Growth | MB, a tenth | MB | Growth |\n" + "|---" * 8 + "|")
    worst = 0.0
    # A child's peak memory counts from its parent's, so another process makes the inputs.
    with work_folder(given.keep) as folder, ProcessPoolExecutor(1) as maker:
        for case in given.only:
            title, count, make = CASES[case]
            results = []
            for amount in (count // 10, count):
                path = maker.submit(make, folder / f"{case}-{amount}", amount).result()
                results.append(measure([str(given.program), "render", str(path), "--size", given.size,
                                        "--backend", given.backend, "-o", str(path.with_suffix(".png"))], given.runs))
            (short, small), (long, large) = results
            worst = max(worst, long / short, large / small)
            print(f"| {title} | {count:,} | {short:.2f} | {long:.2f} | {long / short:.1f} "
                  f"| {small:.0f} | {large:.0f} | {large / small:.1f} |", flush=True)
    return 0 if worst <= MAX_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
