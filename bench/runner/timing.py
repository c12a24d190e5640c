"""Builds programs, and times those that must print the same."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
# One reading of a program that takes this many seconds is enough.
SLOW = 2


@dataclass(frozen=True)
class Setup:
    lockstep: Path
    ispc: Path
    avx2: bool
    threads: int
    port: bool

    def environment(self) -> dict[str, str]:
        return os.environ | {"LOCKSTEP_THREADS": str(self.threads)}

    def build(self, source: Path, program: Path, *options: str) -> None:
        target = ["--target", "avx2"] if self.avx2 else []
        if not self.port:
            run(self.lockstep, "build", source, "-o", program, *target, *options)
            return
        folder = program.with_suffix(".port")
        shutil.rmtree(folder, ignore_errors=True)
        run(self.lockstep, "port", source, "-o", folder, *target, *options)
        prefix = f"-DCMAKE_PREFIX_PATH={self.lockstep.resolve().parents[1]}"
        for step in ["-S", str(folder), "-B", str(folder), prefix], ["--build", str(folder)]:
            subprocess.run(["cmake", *step], check=True, stdout=subprocess.DEVNULL)
        shutil.move(folder / source.stem, program)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def best_seconds(setup: Setup, title: str, programs: list[Path], *arguments: str) -> list[float]:
    """The programs take turns, so that a busy moment of the machine does not fall on one alone."""
    readings: dict[Path, list[float]] = {program: [] for program in programs}
    outputs = {}
    for program in programs * ROUNDS:
        if min(readings[program], default=0) > SLOW:
            continue
        start = time.perf_counter()
        outputs[program.name] = subprocess.check_output([program, *arguments], env=setup.environment())
        readings[program].append(time.perf_counter() - start)
    if len(set(outputs.values())) != 1:
        sys.exit(f"{title}: the checksums differ: {outputs}")
    return [min(readings[program]) for program in programs]


def peak_megabytes(setup: Setup, program: Path, *arguments: str) -> float:
    # A child of this process would report the interpreter's memory as its own.
    report = program.with_suffix(".memory")
    command: list[str | Path] = ["time", "--format=%M", f"--output={report}", program, *arguments]
    subprocess.run(command, env=setup.environment(), check=True, stdout=subprocess.DEVNULL)
    return int(report.read_text()) / 1024
