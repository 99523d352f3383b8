#!/usr/bin/env python3
"""Runs every example scene under `petrichor bench` for a long time, all at once, and prints how their memory moves.

The watch starts once each has had some processor time, in which its caches and pools fill. It fails if one ends early,
or has more memory in the last fifth of the watch than in the first by more than the allowance.
"""
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from measuring import SCENES, parser_for, print_table

FIFTHS = 5
SAMPLES_IN_A_FIFTH = 12
MOST_FRAMES = 1_000_000
ALLOWANCE_MIB = 0.5  # A list may still grow to hold a busier frame than any before it.


def resident_mib(process: "subprocess.Popen[bytes]") -> float:
    found = re.search(r"VmRSS:\s*(\d+)", Path("/proc", str(process.pid), "status").read_text())
    if process.poll() is not None or not found:
        sys.exit(f"{process.args!r} ended early")
    return int(found.group(1)) / 1024


def processor_seconds(process: "subprocess.Popen[bytes]") -> float:
    if process.poll() is not None:
        sys.exit(f"{process.args!r} ended early")
    user, system = Path("/proc", str(process.pid), "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def watch(processes: list["subprocess.Popen[bytes]"], seconds: float) -> list[float]:
    """The most memory that each has over that time."""
    peaks = [0.0] * len(processes)
    for _ in range(SAMPLES_IN_A_FIFTH):
        time.sleep(seconds / SAMPLES_IN_A_FIFTH)
        peaks = [max(peak, resident_mib(process)) for peak, process in zip(peaks, processes)]
    return peaks


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("scenes", type=Path, nargs="*", help="in place of the examples")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--warm-up", type=float, default=45, help="seconds of processor time (default: 45)")
    parser.add_argument("--size", default="320x180", help="small, so that many frames are drawn (default: 320x180)")
    parser.add_argument("--backend", default="cpu")
    given = parser.parse_args()
    scenes = given.scenes or sorted(SCENES.glob("*.json"))
    with ExitStack() as stack:
        processes = []
        for scene in scenes:
            command = [given.program, "bench", scene, f"--frames={MOST_FRAMES}", f"--size={given.size}",
                       f"--backend={given.backend}", "--threads=1"]
            processes.append(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)))
            stack.callback(processes[-1].kill)
        while min(map(processor_seconds, processes)) < given.warm_up:
            time.sleep(1)
        fifths = [watch(processes, given.minutes * 60 / FIFTHS) for _ in range(FIFTHS)]
    print_table(f"Resident MiB over {given.minutes:g} minutes", ["Scene", *(f"Fifth {i + 1}" for i in range(FIFTHS))],
                [[f"`{scene.name}`", *(f"{fifth[i]:.1f}" for fifth in fifths)] for i, scene in enumerate(scenes)])
    grown = [scene.name for scene, early, late in zip(scenes, fifths[0], fifths[-1]) if late > early + ALLOWANCE_MIB]
    if grown:
        sys.exit(f"memory grew in {', '.join(grown)}")


if __name__ == "__main__":
    main()
