"""python -m tests.benchmarks [NAME...]: each figure beside its peer or floor, in the same run."""

import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import pytest

NAMES = (
    "replay",
    "mail",
    "map",
    "wave",
    "growth",
    "workers",
    "start",
    "worst",
    "seating",
    "ratings",
)


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()}. There are: {', '.join(NAMES)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
    for name in names or NAMES:
        with tempfile.TemporaryDirectory(prefix="albion-bench-") as folder:
            try:
                for figure in import_module(f"tests.benchmarks.{name}").run(Path(folder)):
                    print(figure, flush=True)
            except pytest.skip.Exception as why:
                print(f"{name}: skipped: {why}")


if __name__ == "__main__":
    main(sys.argv[1:])
