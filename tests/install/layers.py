#!/usr/bin/env python3
"""Checks that each folder includes only from the folders before it, as docs/architecture.md lays them out."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["base", "pack", "weather", "geometry", "image", "animation", "model", "device", "frame", "scene", "render",
          "land", "side", "scenefile", "engine", "window"]
USERS_OF_THE_API = ["cli", "examples", "bench", "src/window"]
BACK_ENDS = ["device/cpu/", "device/gl/"]
PUBLIC_HEADERS_MAY_USE = {"stdbool.h", "stddef.h", "stdint.h"}
SYSTEM_HEADERS = ("dirent.h", "dlfcn.h", "fcntl.h", "pthread.h", "sched.h", "signal.h", "sys/", "unistd.h")
MAY_KNOW_THE_SYSTEM = {"src/base/file.c", "src/base/system.c", "src/window/sdl.c"}


def includes(folder: str) -> Iterator[tuple[Path, str]]:
    for path in sorted((ROOT / folder).rglob("*.[ch]")):
        for name in re.findall(r'^\s*#\s*include\s*["<]([^">]+)', path.read_text(), re.MULTILINE):
            yield path.relative_to(ROOT), name


def is_internal(name: str) -> bool:
    return ".." in name or (ROOT / "src" / name).exists()


def check_library() -> Iterator[str]:
    for folder in (ROOT / "src").iterdir():
        if folder.name not in LAYERS:
            yield f"src/{folder.name} has no place in the order of layers"
    for rank, layer in enumerate(LAYERS):
        for path, name in includes(f"src/{layer}"):
            if is_internal(name) and name.split("/")[0] not in LAYERS[:rank + 1]:
                yield f"{path} includes {name}, which is not from an earlier layer"
            if layer != "device" and name.startswith(tuple(BACK_ENDS)):
                yield f"{path} includes {name}, but only the device may know a back end"
            if name.startswith(SYSTEM_HEADERS) and str(path) not in MAY_KNOW_THE_SYSTEM:
                yield f"{path} includes {name}, but the operating system is reached through src/base"


def check_public_side() -> Iterator[str]:
    for path, name in includes("include"):
        if not name.startswith("petrichor/") and name not in PUBLIC_HEADERS_MAY_USE:
            yield f"{path} is public and includes {name}"
    for folder in USERS_OF_THE_API:
        for path, name in includes(folder):
            if is_internal(name):
                yield f"{path} includes {name}, which is not part of the public API"


def main() -> int:
    faults = [*check_library(), *check_public_side()]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
