#!/usr/bin/env python3
"""Usage: symbols.py SHARED_LIBRARY STATIC_LIBRARY

Checks what the built libraries export, hold and ask of the system.
"""
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "petrichor"

# The library never prints or exits, and libm's results for these differ between systems.
FORBIDDEN = re.compile(r"(__)?(printf|puts|perror|stdout|stderr|exit|rand|strtok|setlocale"
                       r"|(a?(sin|cos|tan)h?|sincos|atan2|exp2?|log(2|10)?|pow|cbrt|hypot)f?)(_chk)?")

# What the C++ compiler adds to the file that calls Draco: inline functions of Draco and of its own library, tables for
# exceptions, and the object that <iostream> declares. None is state of ours, and copies of them do not collide.
FROM_CXX = re.compile(r"_Z(NK?|T[ISV]N?)?(St|5draco|9__gnu_cxx).*|DW\.ref\..*")


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def symbols(*arguments: str) -> set[str]:
    lines = output_of("nm", "--format=posix", *arguments).splitlines()
    return {line.split()[0].split("@")[0] for line in lines if line and not line.endswith(":")}


def is_window(library: str) -> bool:
    return "petrichor-window" in Path(library).name


def check_exports(shared: str) -> Iterator[str]:
    text = "".join(header.read_text() for header in HEADERS.glob("*.h")
                   if (header.name == "window.h") == is_window(shared))
    declared = set(re.findall(r"^PC_API\b[^(;]*?(\w+)\(", text, re.MULTILINE))
    exported = symbols("--dynamic", "--defined-only", shared)
    yield from (f"{name} is declared but not exported" for name in sorted(declared - exported))
    yield from (f"{name} is exported but is not in a public header" for name in sorted(exported - declared))


def check_prefixes(static: str) -> Iterator[str]:
    for name in sorted(symbols("--extern-only", "--defined-only", static)):
        if not name.startswith("pc_") and not FROM_CXX.fullmatch(name):
            yield f"{name} lacks the prefix pc_, so it could collide with a name in a user's program"


def check_globals(static: str) -> Iterator[str]:
    # .data.rel.ro holds constant tables of pointers, which only the loader writes.
    writable = r"\s(\.t?(?:data|bss)(?!\.rel\.ro)\S*|\*COM\*)\s+0*[1-9a-f][0-9a-f]*\s+(?:\.hidden )?(\S+)$"
    for section, name in re.findall(writable, output_of("objdump", "--syms", static), re.MULTILINE):
        if not FROM_CXX.fullmatch(name):
            yield f"{name} is a writable global, in {section}"


def check_imports(shared: str) -> Iterator[str]:
    for name in sorted(symbols("--dynamic", "--undefined-only", shared)):
        if FORBIDDEN.fullmatch(name) or (name.startswith("pc_") and not is_window(shared)):
            yield f"the library must not import {name}"
    for library in re.findall(r"NEEDED\s+(lib(?:EGL|GL|OpenGL|X11|SDL)\S*)", output_of("objdump", "-p", shared)):
        yield f"{library} must be opened at run time, so that programs start without it"


def main(shared: str, static: str) -> int:
    faults = [*check_exports(shared), *check_prefixes(static), *check_globals(static), *check_imports(shared)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
