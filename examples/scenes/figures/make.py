#!/usr/bin/env python3
"""Usage: make.py FOLDER

Writes the figures that the examples animate: one skinned body with a morphing face, in several outfits. It is 1.8 m
tall and faces +Z. Its walk covers 1.3 m a second.
"""
import json
import struct
import sys
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import cos, hypot, pi, sin
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Ring = tuple[float, float, float]  # A height, and half the width and depth there.

# The colours of the shirt, trousers, skin and hair.
OUTFITS = {"red": (0xc8402c, 0x2c3850, 0xe0a882, 0x402818), "blue": (0x2c6cb0, 0xb0a080, 0x8c5a3c, 0x181414),
           "yellow": (0xe8b028, 0x384438, 0xc88c60, 0x7c3818), "white": (0xe0ddd4, 0x604038, 0xecbc9c, 0xc8a050)}
SHIRT, TROUSERS, SKIN, HAIR, DARK = range(5)
SIDES = (("left", 1), ("right", -1))
ARM_X, LEG_X = 0.205, 0.088

# Each joint's parent, and its place at rest.
JOINTS: dict[str, tuple[str, Vector]] = {
    "hips": ("", (0, 0.95, 0)), "spine": ("hips", (0, 1.1, 0)), "chest": ("spine", (0, 1.28, 0)),
    "head": ("chest", (0, 1.5, 0))}
for side, sign in SIDES:
    JOINTS |= {f"{side} arm": ("chest", (sign * ARM_X, 1.39, 0)),
               f"{side} forearm": (f"{side} arm", (sign * ARM_X, 1.13, 0)),
               f"{side} thigh": ("hips", (sign * LEG_X, 0.92, 0)),
               f"{side} shin": (f"{side} thigh", (sign * LEG_X, 0.5, 0)),
               f"{side} foot": (f"{side} shin", (sign * LEG_X, 0.09, 0))}
NAMES = list(JOINTS)


# ---- Shapes

@dataclass
class Surface:
    positions: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    influences: list[tuple[int, int, float]] = field(default_factory=list)  # Two joints, and the second's share.
    indices: list[int] = field(default_factory=list)

    def loft(self, x: float, z: float, rings: Sequence[Ring], chain: Sequence[str], steps: int = 10) -> None:
        """Adds a skin over rings that rise along an upright axis. `chain` has its joints, parents first."""
        first = len(self.positions)
        for i, (y, width, depth) in enumerate(rings):
            below, above = rings[max(i - 1, 0)], rings[min(i + 1, len(rings) - 1)]
            rise, widening, deepening = (b - a for a, b in zip(below, above))
            for step in range(steps):
                s, c = sin(2 * pi * step / steps), cos(2 * pi * step / steps)
                normal = (rise * depth * s, -widening * depth * s * s - deepening * width * c * c, rise * width * c)
                length = hypot(*normal)
                self.positions.append((x + width * s, y, z + depth * c))
                self.normals.append((normal[0] / length, normal[1] / length, normal[2] / length))
                self.influences.append(influence(y, chain))
                if i:
                    here, after = first + i * steps + step, first + i * steps + (step + 1) % steps
                    self.indices += [here - steps, after - steps, after, here - steps, after, here]

    def ball(self, center: Vector, radii: Vector, joint: str, steps: int = 10) -> None:
        count = steps * 2 // 3
        angles = [min(max(pi * i / count, 0.01), pi - 0.01) for i in range(count + 1)]
        rings = [(center[1] - radii[1] * cos(a), radii[0] * sin(a), radii[2] * sin(a)) for a in angles]
        self.loft(center[0], center[2], rings, [joint], steps)


def influence(y: float, chain: Sequence[str]) -> tuple[int, int, float]:
    """A vertex passes from parent to child over a hand's width about the child's joint."""
    blend = 0.1
    if len(chain) == 1:
        return NAMES.index(chain[0]), 0, 0
    parent, child = min(zip(chain, chain[1:]), key=lambda pair: abs(JOINTS[pair[1]][1][1] - y))
    way = 1 if JOINTS[child][1][1] > JOINTS[parent][1][1] else -1
    return NAMES.index(parent), NAMES.index(child), min(max(0.5 + way * (y - JOINTS[child][1][1]) / blend, 0), 1)


def round_rings(*pairs: tuple[float, float]) -> list[Ring]:
    return [(y, radius, radius) for y, radius in pairs]


def body() -> list[Surface]:
    """A surface for each material."""
    parts = [Surface() for _ in range(DARK + 1)]
    parts[SHIRT].loft(0, 0, [(0.94, 0.15, 0.1), (0.945, 0.182, 0.128), (1.1, 0.165, 0.118), (1.22, 0.178, 0.126),
                             (1.34, 0.195, 0.122), (1.42, 0.215, 0.098), (1.465, 0.11, 0.07), (1.48, 0.03, 0.03)],
                      ["hips", "spine", "chest"], 14)
    parts[TROUSERS].ball((0, 0.95, 0), (0.16, 0.11, 0.095), "hips")
    parts[SKIN].loft(0, 0, round_rings((1.45, 0.052), (1.5, 0.046), (1.56, 0.05)), ["chest", "head"])
    parts[SKIN].ball((0, 1.645, 0.01), (0.118, 0.135, 0.122), "head", 16)
    parts[SKIN].ball((0, 1.63, 0.128), (0.017, 0.02, 0.018), "head", 6)
    parts[HAIR].ball((0, 1.69, -0.012), (0.132, 0.116, 0.14), "head", 16)
    for side, sign in SIDES:
        sleeve = round_rings((0.92, 0.02), (0.925, 0.043), (1.08, 0.05), (1.13, 0.051), (1.18, 0.054), (1.36, 0.064),
                             (1.4, 0.054), (1.425, 0.032), (1.433, 0.004))
        parts[SHIRT].loft(sign * ARM_X, 0, sleeve, [f"{side} arm", f"{side} forearm"])
        parts[SKIN].ball((sign * ARM_X, 0.865, 0), (0.032, 0.072, 0.046), f"{side} forearm", 8)
        leg = round_rings((0.07, 0.052), (0.14, 0.054), (0.45, 0.066), (0.5, 0.068), (0.55, 0.072), (0.85, 0.088),
                          (0.97, 0.07))
        parts[TROUSERS].loft(sign * LEG_X, 0, leg, ["hips", f"{side} thigh", f"{side} shin"])
        parts[DARK].ball((sign * LEG_X, 0.05, 0.045), (0.058, 0.052, 0.13), f"{side} foot")
    return parts


def face(smile: float = 0, blink: float = 0, gape: float = 0) -> Surface:
    """The eyes and the mouth, from the head's joint."""
    features = Surface()
    for _, sign in SIDES:
        features.ball((sign * 0.045, 0.165, 0.118), (0.013, 0.018 - 0.015 * blink, 0.009), "head", 8)
    eyes = len(features.positions)
    features.ball((0, 0.085, 0.114), (0.032 + 0.012 * smile, 0.004 + 0.017 * gape, 0.012), "head", 12)
    for i, (x, y, z) in enumerate(features.positions[eyes:], eyes):
        features.positions[i] = (x, y + smile * (11 * x * x - 0.004), z - 2 * x * x)
    return features


# ---- Motion. A pose gives the turns of joints about X, Y and Z, and perhaps the hips' rise and the face's weights.

Pose = dict[str, Vector]
EXPRESSIONS = ("smile", "blink", "gape")


def walk(phase: float) -> Pose:
    pose: Pose = {"hips": (0, 0.1 * sin(phase), 0), "chest": (0.04, -0.2 * sin(phase), 0),
                  "head": (0, 0.1 * sin(phase), 0), "rise": (0, 0.024 * cos(2 * phase) - 0.03, 0)}
    for side, sign in SIDES:
        back, lifting = sign * sin(phase), max(-sign * cos(phase + 0.45), 0)
        pose |= {f"{side} thigh": (0.41 * back - 0.1 - 0.18 * lifting, 0, 0),
                 f"{side} shin": (0.14 + 0.95 * lifting ** 2, 0, 0), f"{side} foot": (-0.12 * back, 0, 0),
                 f"{side} arm": (-0.38 * back, 0, sign * 0.08), f"{side} forearm": (-0.35 - 0.2 * back, 0, 0)}
    return pose


def idle(phase: float) -> Pose:
    pose: Pose = {"spine": (0.015 * sin(2 * phase), 0, 0.03 * sin(phase)), "head": (0.03, 0.45 * sin(phase), 0),
                  "face": (0.2, float(cos(phase - pi) > 0.99), 0)}
    for side, sign in SIDES:
        pose |= {f"{side} arm": (0.05, 0, sign * 0.1), f"{side} forearm": (-0.25 + 0.04 * sin(2 * phase), 0, 0)}
    return pose


def wave(phase: float) -> Pose:
    return {"right arm": (0, 0, -2 - 0.1 * sin(phase)), "right forearm": (0, 0, -0.85 - 0.5 * sin(phase - 0.5))}


def greet(phase: float) -> Pose:
    return idle(0) | wave(phase) | {"spine": (0, 0, -0.05), "head": (0, 0, 0.1), "face": (1, 0, 0.3)}


def cheer(phase: float) -> Pose:
    crouch, leap = max(-sin(phase), 0), max(sin(phase), 0)
    pose: Pose = {"rise": (0, 0.2 * leap - 0.12 * crouch ** 2, 0), "spine": (0.25 * crouch, 0, 0),
                  "head": (-0.2, 0, 0), "face": (1, 0, 0.5 + 0.5 * leap)}
    for side, sign in SIDES:
        pose |= {f"{side} thigh": (-0.55 * crouch, 0, 0), f"{side} shin": (1.1 * crouch + 0.3 * leap, 0, 0),
                 f"{side} foot": (0.4 * leap - 0.55 * crouch, 0, 0),
                 f"{side} arm": (0, 0, sign * (2.3 + 0.4 * sin(phase))),
                 f"{side} forearm": (0, 0, sign * (0.6 - 0.45 * sin(phase)))}
    return pose


CLIPS: dict[str, tuple[Callable[[float], Pose], float]] = {
    "idle": (idle, 4), "walk": (walk, 1.1), "wave": (wave, 0.7), "greet": (greet, 0.7), "cheer": (cheer, 0.8),
    "smile": (lambda _: {"face": (1, 0, 0.3)}, 1)}


def quaternion(turns: Vector) -> tuple[float, ...]:
    """About X, then Y, then Z."""
    (sx, cx), (sy, cy), (sz, cz) = ((sin(a / 2), cos(a / 2)) for a in turns)
    return (sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz)


# ---- glTF

def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@dataclass
class Writer:
    data: bytearray = field(default_factory=bytearray)
    views: list[dict[str, Any]] = field(default_factory=list)
    accessors: list[dict[str, Any]] = field(default_factory=list)

    def add(self, rows: Sequence[Sequence[float]], code: str = "f", bounded: bool = False) -> int:
        if code == "f":  # Rounded, so that the file does not depend on the last bits of a system's sines.
            rows = [array("f", (round(value, 5) + 0.0 for value in row)) for row in rows]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        self.accessors.append({"bufferView": len(self.views) - 1, "count": len(rows),
                               "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
                               "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]})
        if bounded:
            self.accessors[-1] |= {"min": [min(c) for c in zip(*rows)], "max": [max(c) for c in zip(*rows)]}
        return len(self.accessors) - 1

    def primitive(self, surface: Surface, material: int, skinned: bool) -> dict[str, Any]:
        attributes = {"POSITION": self.add(surface.positions, bounded=True), "NORMAL": self.add(surface.normals)}
        if skinned:
            attributes["JOINTS_0"] = self.add([(a, b, 0, 0) for a, b, _ in surface.influences], "B")
            attributes["WEIGHTS_0"] = self.add([(1 - share, share, 0, 0) for _, _, share in surface.influences])
        indices = self.add([[i] for i in surface.indices], "H")
        return {"attributes": attributes, "material": material, "indices": indices}

    def meshes(self) -> list[dict[str, Any]]:
        moves = [list(map(minus, face(**{name: 1}).positions, face().positions)) for name in EXPRESSIONS]
        features = self.primitive(face(), DARK, False)
        features["targets"] = [{"POSITION": self.add(move, bounded=True)} for move in moves]
        return [{"name": "body", "primitives": [self.primitive(part, i, True) for i, part in enumerate(body())]},
                {"name": "face", "primitives": [features], "extras": {"targetNames": EXPRESSIONS}}]

    def clip(self, name: str, motion: Callable[[float], Pose], seconds: float) -> dict[str, Any]:
        keys = 24
        times = self.add([[seconds * i / keys] for i in range(keys + 1)], bounded=True)
        samplers, channels = [], []
        for index, part in enumerate(motion(0)):
            values = [motion(2 * pi * i / keys)[part] for i in range(keys + 1)]
            if part == "rise":
                places = [(x, JOINTS["hips"][1][1] + y, z) for x, y, z in values]
                node, path, output = 0, "translation", self.add(places)
            elif part == "face":
                node, path, output = len(NAMES), "weights", self.add([[weight] for key in values for weight in key])
            else:
                node, path, output = NAMES.index(part), "rotation", self.add(list(map(quaternion, values)))
            samplers.append({"input": times, "output": output})
            channels.append({"sampler": index, "target": {"node": node, "path": path}})
        return {"name": name, "samplers": samplers, "channels": channels}


def nodes() -> list[dict[str, Any]]:
    result: list[dict[str, Any]] = []
    for name, (parent, place) in JOINTS.items():
        offset = minus(place, JOINTS[parent][1]) if parent else place
        result.append({"name": name, "translation": [round(v, 5) for v in offset]})
        if parent:
            result[NAMES.index(parent)].setdefault("children", []).append(len(result) - 1)
    result[NAMES.index("head")]["children"] = [len(NAMES)]
    return result + [{"name": "face", "mesh": 1}, {"name": "body", "mesh": 0, "skin": 0}]


def material(color: int) -> dict[str, Any]:
    linear = [round(((color >> shift & 255) / 255) ** 2.2, 4) for shift in (16, 8, 0)]
    return {"pbrMetallicRoughness": {"baseColorFactor": [*linear, 1], "metallicFactor": 0, "roughnessFactor": 0.75}}


def figure(colors: Sequence[int]) -> bytes:
    writer = Writer()
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    document = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(NAMES) + 1]}], "nodes": nodes(),
                "skins": [{"joints": list(range(len(NAMES))), "inverseBindMatrices": writer.add(binds)}],
                "meshes": writer.meshes(), "materials": [material(color) for color in (*colors, 0x281c1c)],
                "animations": [writer.clip(name, *clip) for name, clip in CLIPS.items()],
                "accessors": writer.accessors, "bufferViews": writer.views,
                "buffers": [{"byteLength": len(writer.data)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.data), b"BIN") + writer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for outfit, outfit_colors in OUTFITS.items():
        Path(sys.argv[1], f"{outfit}.glb").write_bytes(figure(outfit_colors))
