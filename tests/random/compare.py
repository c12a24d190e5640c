"""Runs random programs at -O2 and at -O0, and those whose PEs keep to themselves as C too.

Prints each difference and leaves its program in the folder. docs/testing.md has more.
"""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from programs import Program, generate, source
from syntax import Block

INPUTS = Path(__file__).resolve().parent / "Inputs"
EXTENSIONS = {"mpl": ".m", "cn": ".cn"}
# The passes tune the code for one shape, and it must be right for any other.
TUNED_SHAPES = {"mpl": ["128x8", "128x4", "32x32", "16x16", "64x4"], "cn": ["96", "96", "7", "300"]}
SHAPES = {"mpl": ["8x8", "4x4", "32x8", "4x64"], "cn": ["96", "1", "5", "64", "131"]}
SHAPE_FOR_THREADS = "64x64"
HOST_PES = {"mpl": 64, "cn": 96}  # as in the first of SHAPES
HOST_OPTIONS = ["-x", "c", "-w", "-fwrapv", "-fsigned-char", "-ffp-contract=off", "-frounding-math"]
ENVIRONMENT = {"LOCKSTEP_VERIFY": "1", "LOCKSTEP_THREADS": "2"}
# How the vector code is compiled. Only the usual way meets the faults of an optimiser.
QUICK = str(INPUTS / "quick-c++")
COMPILERS = {
    "usual": os.environ.get("CXX", "c++"),
    "quick": QUICK,
    # Old C calls through pointers of another type, and the runtime does so on purpose.
    "sanitizing": f"{QUICK} -fsanitize=address,undefined -fno-sanitize=function,vptr,null -fno-sanitize-recover=all",
}

Outputs = dict[int, str]


class BuildError(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    dialect: str
    folder: Path
    compiler: str
    options: list[str]
    shapes: list[str]

    def write(self, programs: list[Program], name: str) -> Path:
        path = self.folder / (name + EXTENSIONS[self.dialect])
        path.write_text(source(programs))
        return path

    def build(self, name: str, *command: str | Path, compiler: str = "quick") -> Path:
        program = self.folder / name
        done = subprocess.run(
            [*command, "-I", INPUTS, "-o", program],
            env=os.environ | ENVIRONMENT | {"CXX": COMPILERS[compiler]},
            capture_output=True, text=True, check=False,
        )
        if done.returncode != 0:
            raise BuildError(f"{name}: {done.stderr[:1500]}")
        return program

    def differences(self, programs: list[Program]) -> dict[int, str]:
        path = self.write(programs, "batch")
        model = self.build("model", "lockstep", "build", "-w", "-O0", "-g", path)
        vector = self.build("vector", "lockstep", "build", "-w", path, *self.options, compiler=self.compiler)
        found: dict[int, str] = {}

        def note(wanted: Outputs, got: Outputs, what: str) -> None:
            for seed in wanted.keys() & got.keys():
                if wanted[seed] != got[seed] or "stopped" in got[seed]:
                    pairs = zip(wanted[seed].splitlines(), got[seed].splitlines())
                    first = next((f"'{b}' for '{a}'" for a, b in pairs if a != b), got[seed][-99:])
                    found.setdefault(seed, f"{what} gives {first}")

        for shape in dict.fromkeys(self.shapes):
            note(run(model, shape), run(vector, shape), f"-O2 {' '.join(self.options)} ({self.compiler}) on {shape}")
        if isolated := [each for each in programs if each.is_isolated]:
            host = self.build("host", "cc", *HOST_OPTIONS, self.write(isolated, "host"), "-lm")
            shape = SHAPES[self.dialect][0]
            note(by_pe(run(host, str(HOST_PES[self.dialect]))), by_pe(run(model, shape)), "-O0")
        return found

    def failures(self, programs: list[Program]) -> dict[int, str]:
        try:
            return self.differences(programs)
        except BuildError as error:
            if len(programs) == 1:
                return {programs[0].seed: str(error)}
            half = len(programs) // 2
            found = self.failures(programs[:half]) or self.failures(programs[half:])
            return found or {programs[0].seed: f"in its batch, {error}"}


def run(program: Path, shape: str) -> Outputs:
    done = subprocess.run(
        ["timeout", "60", program, shape],
        env=os.environ | ENVIRONMENT | {"LOCKSTEP_PES": shape},
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False,
    )
    # Which NaN an operation gives is left open.
    text = done.stdout.replace("-nan", "nan")
    if done.returncode != 0:
        text += f"stopped with status {done.returncode}\n"
    outputs: Outputs = {}
    if not text.startswith("seed "):
        raise BuildError(f"{program.name} does not start: {text[:1500]}")
    for piece in text.split("seed ")[1:]:
        seed, _, output = piece.partition("\n")
        outputs[int(seed)] = outputs.get(int(seed), "") + output
    return outputs


def by_pe(outputs: Outputs) -> Outputs:
    def in_order(output: str) -> str:
        return "\n".join(sorted(output.splitlines(), key=lambda line: line.partition(" ")[0]))

    return {seed: in_order(output) for seed, output in outputs.items()}


def reduce(trial: Trial, program: Program, block: Block) -> None:
    """Removes each statement that the failure does not need."""
    for at in reversed(range(len(block))):
        statement = block.pop(at)
        if not trial.failures([program]):
            block.insert(at, statement)
            for part in statement:
                if not isinstance(part, str):
                    reduce(trial, program, part)


def try_batch(arguments: argparse.Namespace, batch: int, seeds: range) -> list[str]:
    """Batches take turns at the compilers, the targets and the shapes."""
    dialect, compilers, targets = arguments.dialect, arguments.compilers.split(","), arguments.targets.split(",")
    tuned = arguments.pes or TUNED_SHAPES[dialect][batch % len(TUNED_SHAPES[dialect])]
    shapes = [tuned, *SHAPES[dialect]] + [SHAPE_FOR_THREADS] * (dialect == "mpl" and batch % 4 == 3)
    options = ["--target", targets[batch % len(targets)], "--pes", tuned]
    trial = Trial(dialect, arguments.folder / f"{dialect}{seeds[0]}", compilers[batch % len(compilers)], options, shapes)
    trial.folder.mkdir(parents=True, exist_ok=True)

    programs = {seed: generate(dialect, seed) for seed in seeds}
    reports = []
    while programs:
        failures = trial.failures(list(programs.values()))
        for seed, message in sorted(failures.items()):
            program = programs[seed]
            if arguments.reduce:
                for part in (part for definition in program.code[::-1] for part in definition):
                    if not isinstance(part, str):
                        reduce(trial, program, part)
            reports.append(f"{trial.write([program], f'seed{seed}')}: {message}")
        # A program that stops hides those after it.
        programs = {seed: programs[seed] for seed in programs if failures and seed > max(failures)}
    if not reports:
        shutil.rmtree(trial.folder)
    return reports


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect", choices=EXTENSIONS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--batch", type=int, default=50, help="programs in one file")
    parser.add_argument("--jobs", type=int, default=1, help="batches at a time")
    parser.add_argument("--compilers", default="quick", help=f"a list with commas, of {', '.join(COMPILERS)}")
    parser.add_argument("--targets", default="native", help="a list with commas")
    parser.add_argument("--pes", help="the one shape to tune for")
    parser.add_argument("--reduce", action="store_true", help="shrink the programs that fail")
    arguments = parser.parse_args()

    seeds = range(arguments.first, arguments.first + arguments.count)
    batches = [seeds[start : start + arguments.batch] for start in range(0, len(seeds), arguments.batch)]
    done = failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for batch, reports in zip(batches, pool.map(partial(try_batch, arguments), range(len(batches)), batches)):
            done, failed = done + len(batch), failed + len(reports)
            print(*reports, f"{done} programs run, {failed} failed", sep="\n", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
