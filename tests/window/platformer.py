#!/usr/bin/env python3
"""Usage: platformer.py PROGRAM

Plays the example in a real window until the hero falls into the cistern, with SDL writing its sound to a file.
"""
import array
import subprocess
import sys
import time
from collections.abc import Callable

from display import open_display, skip_without

AMBIENCE, SPLASH = 0.02, 0.3  # Peaks, of at most 1.


def wait_until(game: subprocess.Popen[bytes], condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 200
    while not condition():
        assert game.poll() is None and time.monotonic() < deadline, f"there was no {what}"
        time.sleep(0.1)


def main() -> None:
    skip_without("Xvfb", "xdotool")
    with open_display() as display:
        recording = display.folder / "sound.raw"
        environment = {**display.environment, "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(recording)}

        def peak() -> float:
            data = recording.read_bytes() if recording.exists() else b""
            return max(array.array("f", data[:len(data) // 4 * 4]), default=0)

        with subprocess.Popen(sys.argv[1], env=environment) as game:
            try:
                wait_until(game, lambda: any(display.screen().crop(0, 0, 800, 300)[::4]), "picture")
                wait_until(game, lambda: peak() > AMBIENCE, "ambience")
                assert peak() < SPLASH
                display.xdotool("mousemove 400 300 keydown Right")
                wait_until(game, lambda: peak() > SPLASH, "splash")
                display.xdotool("keyup Right key Escape")
                assert game.wait(60) == 0
            finally:
                game.kill()


if __name__ == "__main__":
    main()
