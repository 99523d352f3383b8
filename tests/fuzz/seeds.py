"""Usage: seeds.py PETRICHOR FOLDER

Writes the seeds of each fuzz target into FOLDER/TARGET/, as parcels (see parcel.h), and its words into
FOLDER/TARGET.dict. The tests cut the seeds named small-* at every length, and fail each of their allocations.
"""
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from seed_models import Files, as_text, compressed, objs, painted, rigged
from seed_pictures import jpeg, png, radiances, tgas
from seed_scenes import larger_scenes, scenes

ROOT = Path(__file__).resolve().parents[2]
KTX2 = ROOT / "tests/ktx2/samples"

# The words that a parser knows are the short strings in its source.
WORD_SOURCES = {
    "gltf": ["src/model/gltf/*.c"],
    "pack": ["src/pack/*.h", "src/model/packed/*", "src/image/stored.*", "src/model/tree.h"],
    "ktx2": ["src/image/ktx2/*.c"],
    "obj": ["src/model/obj/*.c"],
    "scene": ["docs/scene.schema.json", "src/scenefile/*.c"],
    "radiance": ["src/image/radiance.c"],
    "tga": ["src/image/tga.c"],
    "land": ["src/land/impostor/*.c", "src/land/terrain/folder.c"],
    "bundle": ["src/device/bundle_format.h"],
}
AWKWARD_NUMBERS = ["-1", "0.0", "1e-40", "3e38", "1e308", "255", "16384", "65536", "2147483648", "4294967295"]


def pack(program: str, files: Files, name: str) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        for path, data in files.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_bytes(data)
        made = subprocess.run([program, "pack", next(iter(files)), "-o", name], cwd=folder, capture_output=True)
        if made.returncode:
            sys.exit(made.stderr.decode())
        return {name: Path(folder, name).read_bytes()}


def picture_in(scene_pack: Files) -> Files:
    """A scene's pack holds a whole pack for each file. This finds the one that has no JSON."""
    data = scene_pack["scene.pcpack"]
    for found in re.finditer(re.escape(data[:8]), data):
        sections, size = struct.unpack_from("<IQ", data, found.start() + 12)
        inner = data[found.start():found.start() + size]
        if b"TREE" not in inner[:32 + 24 * sections]:
            return {"picture.pcpack": inner}
    sys.exit("the scene's pack holds no picture")


def bundle() -> Files:
    """What lies between the release's name and the checksum, as docs/custom-shaders.md gives it. It has no code."""
    def numbers(*values: int) -> bytes:
        return struct.pack(f"<{len(values)}I", *values)

    def name(words: bytes) -> bytes:
        return numbers(len(words) + 1) + words + b"\0"

    attributes, outputs, constants, blocks, samplers = 16, 4, 64, 12, 16
    return {"paint.pcshader": name(b"paint") + numbers(1) * (attributes + outputs + constants)
            + (name(b"b") + numbers(32)) * blocks + (name(b"s") + numbers(0, 1, 0)) * samplers + name(b"#v\n") * 4
            + numbers(1) + name(b"glow") + numbers(16, 4, 1) + name(b"none") + name(b"")}


def land() -> dict[str, Files]:
    def read(folder: Path, prefix: str) -> Files:
        paths = sorted(folder.iterdir(), key=lambda path: (path.suffix != ".json", path.name))
        return {prefix + p.name: b"".join(p.read_bytes().split()) if p.suffix == ".json" else p.read_bytes()
                for p in paths}

    return {"impostor": read(ROOT / "tests/impostor/samples", ""),
            "terrain": read(ROOT / "tests/terrain/version-1", "tiles/")}


def compressed_model() -> Files:
    return compressed((KTX2 / "etc1s.ktx2").read_bytes(), (KTX2 / "lossless.webp").read_bytes())


def small_seeds(program: str) -> dict[str, dict[str, Files]]:
    ktx2, webp = (KTX2 / "etc1s.ktx2").read_bytes(), (KTX2 / "lossless.webp").read_bytes()
    stages = scenes(rigged())
    material = pack(program, stages["material"], "scene.pcpack")
    return {
        "gltf": {"rigged": rigged(), "painted": painted(), "compressed": compressed_model()},
        "pack": {"rigged": pack(program, rigged(), "model.pcpack"),
                 "obj": pack(program, objs()["plain"], "model.pcpack"),
                 "side": pack(program, stages["side"], "scene.pcpack"), "material": material,
                 "picture": picture_in(material)},
        # Libraries decode the last three, but what surrounds them is ours.
        "ktx2": {"etc1s": {"picture.ktx2": ktx2}, "webp": {"picture.webp": webp}, "png": {"picture.png": png(3)},
                 "jpeg": {"picture.jpg": jpeg()}},
        "obj": objs(),
        "scene": stages,
        "radiance": {name: {"picture.hdr": data} for name, data in radiances().items()},
        "tga": {name: {"picture.tga": data} for name, data in tgas().items()},
        "land": land(),
        "bundle": {"paint": bundle()},
    }


def other_seeds(program: str) -> dict[str, dict[str, Files]]:
    models = {"painted": painted(), "compressed": compressed_model()}
    stages = {"solid": scenes(rigged())["solid"], "land": larger_scenes()["land"]}
    return {
        "gltf": {"rigged": as_text(rigged()), "compressed": as_text(compressed_model())},
        "pack": {name: pack(program, files, "model.pcpack") for name, files in models.items()}
        | {name: pack(program, files, "scene.pcpack") for name, files in stages.items()},
        "ktx2": {path.stem: {"picture.ktx2": path.read_bytes()} for path in KTX2.glob("*.ktx2")},
        "scene": larger_scenes()
        | {"version-1": {"scene.json": (ROOT / "tests/scenefile/version-1.json").read_bytes()}},
    }


def dictionary(patterns: list[str]) -> str:
    source = "".join(path.read_text() for pattern in patterns for path in ROOT.glob(pattern))
    words = set(re.findall(r'"([-\w#?=:;]{2,40})"', source, re.ASCII)) | set(AWKWARD_NUMBERS)
    return "".join(f'"{word}"\n' for word in sorted(words))


def main(program: str, folder: Path) -> None:
    for target, patterns in WORD_SOURCES.items():
        shutil.rmtree(folder / target, ignore_errors=True)
        (folder / target).mkdir(parents=True)
        (folder / f"{target}.dict").write_text(dictionary(patterns))
    for prefix, seeds in ("small-", small_seeds(program)), ("", other_seeds(program)):
        for target, parcels in seeds.items():
            for name, files in parcels.items():
                parcel = b"".join(b"\n#file " + path.encode() + b"\n" + data for path, data in files.items())
                (folder / target / (prefix + name)).write_bytes(parcel)


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]))
