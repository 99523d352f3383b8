#!/usr/bin/env python3
"""Usage: manual.py C_COMPILER FOLDER_OF_LIBRARIES

Compiles every block of C in the manual, and follows its links. On a page that is a tutorial, the blocks together are
one program. Any other block is a program if it has main(), and else the body of a function, which finds the names that
it takes for granted in context.h.
"""
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include"]
FRAGMENT_FLAGS = ["-fsyntax-only", "-Wno-unused", "-Wno-unused-parameter", f"-I{ROOT}/src", f"-include{HERE}/context.h"]
FUNCTION = re.compile(r"^static [^=\n]*\{\n.*?^\}$", re.M | re.S)


def blocks(page: Path) -> Iterator[tuple[str, str]]:
    """Each block, after the directive that makes the compiler name its line in the page."""
    text = page.read_text()
    for match in re.finditer(r"^```c\n(.*?)^```$", text, re.M | re.S):
        line = text.count("\n", 0, match.start(1)) + 1
        yield f'#line {line} "{page}"\n', match[1]


def as_function(place: str, fragment: str) -> str:
    """Functions that the fragment defines go before it, and leave their lines empty."""
    functions = "\n".join(FUNCTION.findall(fragment))
    body = FUNCTION.sub(lambda match: "\n" * match[0].count("\n"), fragment)
    return f"{place}{functions}\nbool fragment(void) {{\n{place}{body}return true;\n}}\n"


def compiles(compiler: str, source: str, flags: list[str]) -> bool:
    return subprocess.run([compiler, *FLAGS, "-x", "c", "-", *flags], input=source, text=True).returncode == 0


def check_code(page: Path, compiler: str, libraries: Path, output: Path) -> Iterator[str]:
    pieces = list(blocks(page))
    if page.name.startswith("first-"):
        pieces = [("", "".join(place + code for place, code in pieces))]
    for place, code in pieces:
        if "int main(" not in code:
            this_page = "-DPAGE_" + page.stem.replace("-", "_")
            ok = compiles(compiler, as_function(place, code), [*FRAGMENT_FLAGS, this_page])
        elif "<petrichor/window.h>" in code:
            ok = compiles(compiler, place + code, ["-fsyntax-only"])
        else:
            link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lpetrichor", "-lm", "-o", str(output / page.stem)]
            ok = compiles(compiler, place + code, link)
        if not ok:
            yield f"{page}: a block of C does not compile"


def check_first_3d_program(folder: Path) -> Iterator[str]:
    program, picture = folder / "first-3d", folder / "yard.png"
    if not program.exists():
        yield "the first 3D program was not built"
        return
    run = subprocess.run([program, ROOT / "examples/scenes/figures/red.glb", picture])
    if run.returncode != 0 or not picture.exists():
        yield "the first 3D program drew no picture"


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
        yield (page.parent / name).resolve() if name else page, anchor


def check_links() -> Iterator[str]:
    reached = {PAGES[0]}
    for page in PAGES:
        for target, anchor in links(page):
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page} links to {target.name}#{anchor}, which is not there"
            if target != page:
                reached.add(target)
    yield from (f"no page links to {page}" for page in PAGES if page not in reached)


def main() -> int:
    compiler, libraries = sys.argv[1], Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        faults = [fault for page in PAGES for fault in check_code(page, compiler, libraries, Path(folder))]
        faults += check_first_3d_program(Path(folder))
    faults += check_links()
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
