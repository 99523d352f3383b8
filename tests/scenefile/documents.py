#!/usr/bin/env python3
"""Usage: documents.py SCENE_DOCS PETRICHOR

Checks that the schema and the reference page are those of the field tables, and that the schema and the program agree.
"""
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import jsonschema  # type: ignore

ROOT = Path(__file__).resolve().parents[2]
GENERATED = {"schema": ROOT / "docs/scene.schema.json", "reference": ROOT / "docs/scene-reference.md"}
MISTAKES = [
    '"wether": {}',
    '"weather": {"rain": 301}',
    '"weather": {"rain": {"keys": [[0, -1]]}}',
    '"weather": {"drops": 0.5}',
    '"sky": "#11223344"',
    '"elements": [{"children": [{"kind": "elipse"}]}]',
    '"elements": [{"position": {"z": 1}}]',
    '"groups": {"a": {"light": {"spread": 91}}}',
    '"textures": {"a": {"pattern": "noise", "seed": {"keys": [[0, 1]]}}}',
]


def faults(generator: str, program: str) -> Iterator[str]:
    for what, path in GENERATED.items():
        if subprocess.check_output([generator, what]) != path.read_bytes():
            yield f"{path} is stale; run: cmake --build build --target scene_docs"
    schema = json.loads(GENERATED["schema"].read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    scenes = {str(path): path.read_text() for folder in ("examples/scenes", "tests/scenefile")
              for path in (ROOT / folder).glob("*.json")}
    manual = re.findall(r"```json\n(\{.*?)```", (ROOT / "docs/scene-files.md").read_text(), re.DOTALL)
    scenes |= {f"scene {number} of the manual": text for number, text in enumerate(manual, 1)}
    for name, text in scenes.items():
        for error in validator.iter_errors(json.loads(text)):
            yield f"{name}: {error.json_path}: {error.message}"
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        for text, good in [(manual[0], True), *(('{"version": 1, "kind": "side", %s}' % m, False) for m in MISTAKES)]:
            Path(file.name).write_text(text)
            loads = subprocess.run([program, "info", file.name], capture_output=True, check=False).returncode == 0
            if loads != good or validator.is_valid(json.loads(text)) != good:
                yield f"the program and the schema should both {'take' if good else 'refuse'} {text}"


def main() -> int:
    found = list(faults(*sys.argv[1:]))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
