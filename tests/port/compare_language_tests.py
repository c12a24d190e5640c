"""Ports tests of the languages and the library, and compares what they print with `lockstep run`.

A test of C that includes itself twice is written out twice. A line that checks one thing and that
`lockstep port` refuses is left out, and listed, so that the others still run.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
BUILD = TESTS / "port/Inputs/build-port"
RUN_LINE = re.compile(r"RUN: %check-output(.*)")
TWICE = re.compile(r'#ifndef V\n(.*?)#include "Inputs/twice.h"\n#else\n(.*)#endif\n', re.DOTALL)
# In a port, a uniform division of INT_MIN by -1 ends with a signal, as docs/port.md says.
OVERFLOWS = re.compile(r"^EXPECT.*smallest [/%].*", re.MULTILINE)


def written_out(test: Path) -> str:
    text = test.read_text(encoding="latin-1")
    if not (parts := TWICE.search(text)):
        return text
    before, body = parts.groups()
    frame = (test.parent / "Inputs/twice.h").read_text().replace('"expect.h"', '"Inputs/expect.h"')
    for word, copy in ("", OVERFLOWS.sub("", body)), ("plural", body):
        frame = frame.replace("#include __BASE_FILE__", re.sub(r"\bV\b", word, copy), 1)
    return text[: parts.start()] + before + frame


def output_of(command: list[str | Path], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="latin-1", check=False)
    return f"{done.stdout}status {done.returncode}"


def compare(test: Path, options: list[str], arguments: list[str], folder: Path) -> str:
    """Gives the verdict, and after it what was left out or went wrong."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    source = folder / test.name
    lines = written_out(test).split("\n")
    options = ["-w", f"-I{test.parent}", *options, str(source)]
    notes = ""
    while True:
        source.write_text("\n".join(lines), encoding="latin-1")
        built = subprocess.run([BUILD, folder / "port", *options], capture_output=True, text=True, check=False)
        if built.returncode == 0:
            break
        errors = re.findall(rf"^{re.escape(str(source))}:(\d+):\d+: error: (.*)", built.stderr, re.MULTILINE)
        checks = {int(line) - 1: why for line, why in errors if lines[int(line) - 1].lstrip().startswith("EXPECT")}
        if not checks:
            return "refused" + notes + "".join(f"\n  {line}" for line in re.findall(r".*error: .*", built.stderr))
        for line, why in checks.items():
            notes += f"\n  without {lines[line].strip()}  ({why})"
            lines[line] = ""
    wanted = output_of(["lockstep", "run", "-O0", *options, "--", *arguments], folder)
    got = output_of([folder / "port/program", *arguments], folder)
    (folder / "wanted").write_text(wanted)
    (folder / "got").write_text(got)
    return ("same" if got == wanted else "DIFFERS") + notes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tests", nargs="*", type=Path, help="all of tests/{c,mpl,cn,library} by default")
    options = parser.parse_args()
    every = [path for name in ("c", "mpl", "cn", "library") for path in sorted((TESTS / name).rglob("*.*"))]

    verdicts = []
    for test in options.tests or every:
        if not (run := RUN_LINE.search(test.read_text(encoding="latin-1"))):
            continue
        folder = options.folder.resolve() / f"{test.parent.name}-{test.name}"
        own, _, arguments = run[1].replace("%t", str(folder / "file")).partition(" -- ")
        verdicts.append(compare(test.resolve(), shlex.split(own), shlex.split(arguments), folder))
        print(f"{test.parent.name}/{test.name}: {verdicts[-1]}", flush=True)
    return 1 if any(verdict.startswith("DIFFERS") for verdict in verdicts) else 0


if __name__ == "__main__":
    sys.exit(main())
