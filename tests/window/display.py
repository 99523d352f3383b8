#!/usr/bin/env python3
"""Usage: display.py PROGRAM [ARGUMENT...]

Runs a program on an X server of its own. As a module, it also reads that server's screen and sends it input.
"""
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SKIPPED = 77
WIDTH, HEIGHT = 800, 600

Color = tuple[int, int, int]


@dataclass
class Screen:
    """A copy of the screen: rows of blue, green, red and padding."""
    data: bytes

    def at(self, x: int, y: int) -> Color:
        blue, green, red = self.crop(x, y, 1, 1)[:3]
        return red, green, blue

    def crop(self, x: int, y: int, width: int, height: int) -> bytes:
        return b"".join(self.data[4 * (row * WIDTH + x):4 * (row * WIDTH + x + width)] for row in range(y, y + height))


@dataclass
class Display:
    folder: Path
    environment: dict[str, str]

    def screen(self) -> Screen:
        # The file is in the XWD format: a header that gives its own length, a palette, then the pixels.
        dump = (self.folder / "Xvfb_screen0").read_bytes()
        header_size, palette_length = struct.unpack_from(">I72xI", dump)
        return Screen(dump[header_size + 12 * palette_length:])

    def xdotool(self, command: str) -> str:
        return subprocess.run(["xdotool", *command.split()], env=self.environment, capture_output=True, text=True,
                              timeout=60).stdout


def skip_without(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program):
            print(f"skipped: {program} is not installed")
            sys.exit(SKIPPED)


@contextmanager
def open_display() -> Iterator[Display]:
    with tempfile.TemporaryDirectory() as folder:
        options = f"-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -nocursor -fbdir".split()
        with subprocess.Popen(["Xvfb", *options, folder], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                number = int(server.stdout.readline())
                environment = {name: value for name, value in os.environ.items()
                               if name != "WAYLAND_DISPLAY" and not name.startswith("SDL_")}
                # The test's own server is all that SDL may reach: no session bus, and no other display.
                environment.update(DISPLAY=f":{number}", XDG_RUNTIME_DIR=folder, DBUS_SESSION_BUS_ADDRESS="disabled:",
                                   DBUS_SYSTEM_BUS_ADDRESS="disabled:", SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1")
                yield Display(Path(folder), environment)
            finally:
                server.terminate()


if __name__ == "__main__":
    skip_without("Xvfb")
    with open_display() as display:
        status = subprocess.run(sys.argv[1:], env=display.environment).returncode
    sys.exit(status)
