"""Checks on the IR that random code which does not communicate is one region.

The code has loops, switches, gotos, calls, recursion and calls through pointers. It prints nothing
and stores nothing in uniform memory. A program that fails stays in the folder.
"""

import argparse
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from compare import EXTENSIONS, INPUTS
from programs import Author
from syntax import Block, Object, Scope, Statement, lines


class Loner(Author):
    """Writes one function that plain C can call, and keeps its results for another to print."""

    def __init__(self, dialect: str, seed: int) -> None:
        super().__init__(dialect, seed)
        self.is_isolated, self.sociability = True, 0
        self.results: list[Object] = []

    def report(self, scope: Scope) -> None:
        return None

    def counters(self, may_be_static: bool, local: list[str]) -> str:
        return super().counters(False, local)

    def shown(self, objects: list[Object]) -> Block:
        block: Block = []
        for each in objects:
            for element in self.elements(each)[:2]:
                result = Object(self.new_name(f"{self.prefix}_result"), each.type, True)
                self.statics.append(f"static PARALLEL {each.type.name} {result.pattern};")
                self.results.append(result)
                block.append([f"{result.pattern} = {element};"])
        return block

    def write(self) -> Block:
        dice, local = self.dice, ["int n, tally = 0;"]
        objects = [self.variable(True, lengths, local) for lengths in [(), (), dice.choice([(3,), (2, 2), (18,)])]]
        setup = [self.fill(each) for each in objects]
        given = Object("given", self.types[0], False, writable=False)
        scope = Scope((given, *objects), self.counters(False, local), True, False)
        functions: Block = []
        for _ in range(dice.randint(0, 2)):
            function, definition = self.function(scope)
            functions.append(definition)
            scope = replace(scope, functions=(*scope.functions, function))
        self.budget = 6
        body: Block = []
        while self.budget > 0:
            body.append(self.statement(scope))
        body.insert(dice.randint(0, len(body)), self.call_graph(scope))
        if dice.chance(0.3):
            body.append(self.state_machine(scope))
        body += self.shown(objects)
        main: Statement = [f"VISIBLE void {self.prefix}({given.type.name} given) {{", *local, *setup, body, "}"]
        printer: Statement = [f"VISIBLE void {self.prefix}_show(void) {{", *(part for each in self.results for part in self.show(each)), "}"]
        return [[*self.statics], *functions, main, printer]


def text_of(dialect: str, seeds: range) -> str:
    code = [line for seed in seeds for line in lines(Loner(dialect, seed).write())]
    return "\n".join(['#include "prelude.h"', "PARALLEL int self;", "VISIBLE int zero = 0;", *code, ""])


def faults(ir: str, seed: int) -> list[str]:
    """The one region stands at the top of the function, and no call is left outside it."""
    (body,) = re.findall(rf"function p{seed}\(.*?^}}", ir, re.MULTILINE | re.DOTALL)
    outside, count = re.subn(r"^  region .*?^  }", "", body, flags=re.MULTILINE | re.DOTALL)
    strays = re.findall(r"^ *(?:\S+ = )?(?:region|call|runtime) .*", outside, re.MULTILINE)
    return [f"{count} regions"] * (count != 1) + [stray.strip() for stray in strays]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect", choices=EXTENSIONS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20)
    arguments = parser.parse_args()

    dialect, seeds = arguments.dialect, range(arguments.first, arguments.first + arguments.count)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    path = arguments.folder / f"batch{EXTENSIONS[dialect]}"
    path.write_text(text_of(dialect, seeds))
    command = ["lockstep", "translate", "-w", "-I", str(INPUTS), "--emit-ir", str(path)]
    ir = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    failures = {seed: found for seed in seeds if (found := faults(ir, seed))}
    for seed, found in failures.items():
        kept = path.with_stem(f"seed{seed}")
        kept.write_text(text_of(dialect, range(seed, seed + 1)))
        print(f"{kept}: {'; '.join(found[:2])}")
    print(f"{len(seeds)} programs translated, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
