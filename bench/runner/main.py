"""Times lockstep beside hand-written twins in C and ISPC. bench/README.md explains the tables."""

import argparse
import os
import statistics
import subprocess
import sys
from pathlib import Path

import spellings
import twins
from timing import Setup

BENCH = Path(__file__).resolve().parents[1]
SUITES = ["kernels", "apps", "fields", "spellings"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"a program, or a suite: {', '.join(SUITES)}")
    parser.add_argument("--avx2", action="store_true", help="hold lockstep and the twins to AVX2")
    parser.add_argument("--port", action="store_true", help="time ports; the limits then apply to 'x C'")
    parser.add_argument("--threads", type=int, default=1, help="for lockstep; the twins have one")
    parser.add_argument("--mean", type=float, default=0, help="fail if a suite's mean of 'x best' is lower")
    parser.add_argument("--floor", type=float, default=0, help="fail if any 'x best' is lower")
    parser.add_argument("--within", type=float, default=float("inf"), help="fail if any spelling is this much slower")
    options = parser.parse_args()
    known = {name for suite in SUITES for path in (BENCH / suite).iterdir() for name in names_of(path)}
    if unknown := set(options.names) - known:
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    return options


def names_of(path: Path) -> set[str]:
    return {path.parent.name, path.stem, f"{path.parent.name}/{path.stem}"}


def meets_limits(options: argparse.Namespace, setup: Setup, suite: str) -> bool:
    paths = sorted((BENCH / suite).iterdir())
    chosen = [path for path in paths if not options.names or names_of(path) & set(options.names)]
    if not chosen:
        return True
    if suite == "spellings":
        return bool(max(spellings.compare(setup, chosen)) <= options.within)
    ratios = twins.compare(setup, suite, chosen)
    return bool(statistics.geometric_mean(ratios) >= options.mean and min(ratios) >= options.floor)


def main() -> int:
    options = parse_options()
    setup = Setup(Path(os.environ["LOCKSTEP"]), Path(os.environ["ISPC"]), options.avx2, options.threads, options.port)
    try:
        verdicts = [meets_limits(options, setup, suite) for suite in SUITES]
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        sys.exit(f"bench/run: {error}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
