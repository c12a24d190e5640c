"""Ports random programs, and compares what they print with what the translated ones do.

Prints each difference and leaves its program in the folder.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

RANDOM = Path(__file__).resolve().parents[1] / "random"
sys.path.insert(0, str(RANDOM))

from programs import Program, generate, source

BUILD = Path(__file__).resolve().parent / "Inputs/build-port"
EXTENSIONS = {"mpl": ".m", "cn": ".cn"}
SHAPES = {"mpl": ["8x8", "4x4", "128x4"], "cn": ["96", "5", "131"]}


def outputs(program: Path, shape: str) -> dict[int, str]:
    done = subprocess.run(
        ["env", f"LOCKSTEP_PES={shape}", "timeout", "60", program],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False,
    )
    pieces = f"{done.stdout}status {done.returncode}".split("seed ")[1:]
    return {int(seed): text for seed, _, text in (piece.partition("\n") for piece in pieces)}


def failures(programs: list[Program], dialect: str, folder: Path) -> dict[int, str]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    path = folder / f"batch{EXTENSIONS[dialect]}"
    path.write_text(source(programs))
    options: list[str | Path] = ["-w", f"-I{RANDOM / 'Inputs'}", path]
    quickly: list[str | Path] = ["env", f"CXX={RANDOM / 'Inputs/quick-c++'}", "lockstep", "build", "-O0", "-g"]
    subprocess.run([*quickly, *options, "-o", folder / "model"], check=True)
    built = subprocess.run([BUILD, folder / "port", *options], capture_output=True, text=True, check=False)
    if built.returncode != 0 and len(programs) == 1:
        return {programs[0].seed: "\n".join(line for line in built.stderr.splitlines() if "remark" not in line)[:1500]}
    if built.returncode != 0:
        half = len(programs) // 2
        return failures(programs[:half], dialect, folder) | failures(programs[half:], dialect, folder)

    found: dict[int, str] = {}
    for shape in SHAPES[dialect]:
        wanted, got = outputs(folder / "model", shape), outputs(folder / "port/program", shape)
        for seed in (each.seed for each in programs):
            if wanted[seed] != got.get(seed):
                found.setdefault(seed, f"differs on {shape}" if seed in got else "did not run")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect", choices=EXTENSIONS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=10)
    parser.add_argument("--batch", type=int, default=25, help="programs in one file")
    arguments = parser.parse_args()

    seeds = range(arguments.first, arguments.first + arguments.count)
    done = failed = 0
    for start in range(0, len(seeds), arguments.batch):
        programs = {seed: generate(arguments.dialect, seed) for seed in seeds[start : start + arguments.batch]}
        for seed, message in failures(list(programs.values()), arguments.dialect, arguments.folder / "batch").items():
            path = arguments.folder / f"seed{seed}{EXTENSIONS[arguments.dialect]}"
            path.write_text(source([programs[seed]]))
            print(f"{path}: {message}")
            failed += 1
        done += len(programs)
        print(f"{done} programs run, {failed} failed", flush=True)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
