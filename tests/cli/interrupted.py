"""Usage: interrupted.py PROGRAM

Stops `render` while it is writing a file, and checks that it leaves no process and nothing unfinished.
"""
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
PATIENCE = 120  # Seconds.


class Interrupted(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.outputs = self.folder / "out"
        self.outputs.mkdir()
        for name in "a.obj", "b.obj":
            (self.folder / name).write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")

    def unfinished(self) -> list[str]:
        return [name for name in os.listdir(self.outputs) if not name.endswith(".png")]

    def stop(self, arguments: str, number: signal.Signals, whole_group: bool) -> None:
        call = f"render {arguments} -o out --size 8x8 --samples 1 --plain --threads 2 --frames 1000000"
        run = subprocess.Popen([PROGRAM, *call.split()], cwd=self.folder, stderr=subprocess.PIPE,
                               start_new_session=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
        self.addCleanup(run.kill)
        # A picture's temporary file is there for a moment only, so the program is frozen for each look.
        for _ in range(500):
            os.killpg(run.pid, signal.SIGCONT)
            while not os.listdir(self.outputs):
                self.assertIsNone(run.poll())
            os.killpg(run.pid, signal.SIGSTOP)
            if self.unfinished():
                break
        (os.killpg if whole_group else os.kill)(run.pid, number)
        os.killpg(run.pid, signal.SIGCONT)
        _, errors = run.communicate(timeout=PATIENCE)  # The pipe stays open for as long as a child lives.
        self.assertEqual((run.returncode, errors, self.unfinished()), (-number, b"", []))

    def test_ctrl_c_among_pictures(self) -> None:
        self.stop("a.obj b.obj", signal.SIGINT, True)

    def test_sigterm_among_one_file_s_pictures(self) -> None:
        self.stop("a.obj", signal.SIGTERM, False)

    def test_sigterm_to_the_parent_alone_in_a_video(self) -> None:
        self.stop("a.obj b.obj --format y4m", signal.SIGTERM, False)


if __name__ == "__main__":
    unittest.main()
