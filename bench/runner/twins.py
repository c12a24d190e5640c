"""Times programs beside their hand-written twins in C and ISPC."""

import statistics
import tempfile
import time
from pathlib import Path

from timing import Setup, best_seconds, peak_megabytes, run

TWIN_MAIN = Path(__file__).resolve().parents[1] / "main.c"
# With these, C gives the same bits as lockstep.
EXACT_C = ["-fwrapv", "-ffp-contract=off", "-fno-math-errno"]


def build_c(setup: Setup, folder: Path, program: Path) -> Path:
    processor = "-march=haswell" if setup.avx2 else "-march=native"
    run("gcc", "-O3", processor, *EXACT_C, TWIN_MAIN, folder / "twin.c", "-lm", "-o", program)
    return program


def ispc_targets(setup: Setup) -> list[str]:
    targets = ["avx2-i32x8", "avx2-i32x16"]
    if not setup.avx2 and "avx512bw" in Path("/proc/cpuinfo").read_text():
        targets += ["avx512skx-i32x8", "avx512skx-i32x16"]
    return targets


def build_ispc(setup: Setup, folder: Path, program: Path, target: str) -> Path:
    code = program.with_suffix(".o")
    options = ["-O2", "--opt=disable-fma", "--pic", "--woff", f"--target={target}"]
    run(setup.ispc, *options, folder / "twin.ispc", "-o", code)
    run("gcc", "-O2", TWIN_MAIN, code, "-lm", "-o", program)
    return program


def measure(setup: Setup, folder: Path, scratch: Path) -> tuple[float, float]:
    """Prints a row, and gives the ratios to C and to the faster twin."""
    (source,) = folder.glob(f"{folder.name}.*")
    repeats = (folder / "repeats").read_text().strip()
    ours = scratch / "lockstep"
    start = time.perf_counter()
    setup.build(source, ours)
    build_seconds = time.perf_counter() - start
    c = build_c(setup, folder, scratch / "c")
    ispc = [build_ispc(setup, folder, scratch / target, target) for target in ispc_targets(setup)]

    our_time, c_time, *ispc_times = best_seconds(setup, folder.name, [ours, c, *ispc], repeats)
    to_c, to_best = c_time / our_time, min(c_time, *ispc_times) / our_time
    times = "".join(f"{seconds * 1e3:10.0f}" for seconds in (our_time, c_time, min(ispc_times)))
    memory = "".join(f"{peak_megabytes(setup, program, repeats):9.1f}" for program in (ours, c))
    print(f"{folder.name:12}{times}{to_c:8.2f}{to_best:8.2f}{build_seconds:9.1f}{memory}", flush=True)
    return to_c, to_best


def compare(setup: Setup, title: str, folders: list[Path]) -> list[float]:
    """Prints a table, and gives each program's ratio to its faster twin, or each port's to C."""
    print(f"{title:12}{'ms':>10}{'C ms':>10}{'ISPC ms':>10}{'x C':>8}{'x best':>8}{'build s':>9}{'MB':>9}{'C MB':>9}")
    with tempfile.TemporaryDirectory() as scratch:
        ratios = [measure(setup, folder, Path(scratch)) for folder in folders]
    to_c, to_best = [pair[0] for pair in ratios], [pair[1] for pair in ratios]
    lowest = min(to_best)
    print(
        f"geometric mean {statistics.geometric_mean(to_c):.2f}x C, {statistics.geometric_mean(to_best):.2f}x best; "
        f"lowest {lowest:.2f}x best ({folders[to_best.index(lowest)].name})\n"
    )
    return to_c if setup.port else to_best
