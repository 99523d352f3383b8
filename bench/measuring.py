"""What the benchmarks share.

The contenders in a comparison take turns, so that a change in the machine's load reaches them all.
"""
import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SCENES = ROOT / "examples" / "scenes"
WIDTH, HEIGHT = 1280, 720


@dataclass(frozen=True)
class Setup:
    program: Path
    corpus: Path
    pictures: Path
    rounds: int
    frames: int

    @property
    def panorama(self) -> str:
        return str(self.corpus / "env" / "royal_esplanade_1k.hdr")

    def model(self, name: str) -> str:
        if not self.corpus.joinpath("models").is_dir():
            sys.exit("set PETRICHOR_CORPUS to the folder that holds models/ and env/")
        for ending in ("glb", "gltf"):
            for path in (self.corpus / "models").rglob(f"{name}.{ending}"):
                if path.parent.name in ("models", name):
                    return str(path)
        sys.exit(f"{self.corpus} has no model {name}")


@dataclass(frozen=True)
class Sample:
    milliseconds: float
    peak_mib: float
    device: str = ""
    simulate_ms: float = 0
    record_ms: float = 0


def run(command: Sequence[str], **environment: str) -> tuple[str, Sample]:
    """Runs a command to its end, and gives its output with its time and peak memory."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode:
            sys.exit(f"{' '.join(command)} ended with status {child.returncode}:\n{errors.read()}")
        return output.read(), Sample(elapsed * 1000, usage.ru_maxrss / 1024)


def parser_for(description: str, keeps: str = "") -> argparse.ArgumentParser:
    """It takes the program, and `--keep` if the benchmark says what that `keeps`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("program", type=lambda text: Path(text).resolve(), help="the petrichor program")
    if keeps:
        parser.add_argument("--keep", type=Path, help=f"a folder in which to leave {keeps}")
    return parser


@contextmanager
def work_folder(keep: Path | None) -> Iterator[Path]:
    """That of `--keep`, or else a temporary one."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        yield folder


def bench(program: Path, file: Path | str, *flags: str, **environment: str) -> Any:
    """The report of `petrichor bench`."""
    return json.loads(run([str(program), "bench", str(file), "--json", *flags], **environment)[0])


def pass_ms(report: Any, name: str) -> float:
    return float(sum(each["ms"] for each in report["passes"] if each["name"] == name))


def take_turns(setup: Setup, title: str, contenders: Sequence[Callable[[], Sample]]) -> list[Sample]:
    print(f"Measuring {title}", file=sys.stderr)
    rounds = [[contender() for contender in contenders] for _ in range(setup.rounds)]
    return [Sample(statistics.median(sample.milliseconds for sample in samples),
                   statistics.median(sample.peak_mib for sample in samples), samples[0].device,
                   statistics.median(sample.simulate_ms for sample in samples),
                   statistics.median(sample.record_ms for sample in samples))
            for samples in zip(*rounds)]


def print_table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in [heads, ["---"] + ["---:"] * (len(heads) - 1), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)


def report_on(setup: Setup, file: Path | str, *flags: str, **environment: str) -> Any:
    """Later flags win, so `flags` can change the size or the number of frames."""
    return bench(setup.program, file, f"--size={WIDTH}x{HEIGHT}", "--time=3", f"--frames={setup.frames}",
                 "--backend=cpu", *flags, **environment)


def time_frames(setup: Setup, file: Path | str, *flags: str, **environment: str) -> Sample:
    report = report_on(setup, file, *flags, **environment)
    return Sample(report["frame_ms"]["median"], report["peak_rss_mb"], report["device"],
                  report["simulate_ms"]["median"], report["record_ms"]["median"])


def describe_machine() -> str:
    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{name.group(1) if name else os.uname().machine}, {len(os.sched_getaffinity(0))} cores"


def compare(description: str, comparisons: dict[str, Callable[[Setup], None]]) -> None:
    parser = parser_for(description)
    parser.add_argument("--only", nargs="+", choices=comparisons, default=list(comparisons))
    parser.add_argument("--rounds", type=int, default=3, help="runs of each contender (default: 3)")
    parser.add_argument("--frames", type=int, default=20, help="frames in each run (default: 20)")
    given = parser.parse_args()
    if not given.program.is_file() or given.rounds < 1 or given.frames < 2:
        parser.error("the program must exist, with at least 1 round and 2 frames")

    program, corpus = given.program, Path(os.environ.get("PETRICHOR_CORPUS", "")).resolve()
    setup = Setup(program, corpus, program.parent / "bench-pictures", given.rounds, given.frames)
    setup.pictures.mkdir(exist_ok=True)
    print(f"{describe_machine()}; {WIDTH}x{HEIGHT}; medians of {setup.rounds} runs, of {setup.frames} frames each.")
    for name in given.only:
        comparisons[name](setup)
