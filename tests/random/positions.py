"""Code that goes by a PE's position: packs, partners, and masks made of rows, columns and numbers."""

from dataclasses import replace

from expressions import COMPARISONS
from syntax import REALS, WORDS, Block, Object, Scope, Statement, Value
from kernels import Kernels


class Positions(Kernels):
    def idiom_around(self, scope: Scope, subject: Object) -> Statement | None:
        if not subject.everywhere or self.is_isolated or self.dice.chance(0.75):
            return super().idiom_around(scope, subject)
        scope = replace(scope, alone=self.dice.chance(0.85))
        return self.dice.weighted(
            (2, lambda: self.bounded(scope, subject)),
            (self.is_mpl, lambda: self.pack(scope, subject)),
            (self.is_mpl, lambda: self.named_partner(scope)),
        )

    def bound(self, scope: Scope) -> str:
        dice = self.dice
        grid = [("ixproc", "nxproc"), ("iyproc", "nyproc"), ("iproc", "nproc")]
        position, count = dice.choice(grid) if self.is_mpl else ("PE", "get_num_pes()")
        any_number = self.integer(replace(scope, pure=True), 0, False)
        near = dice.choice(["0", "1", "2", "9", "-1", f"({any_number} & 3)", *(name for name, _ in scope.subscripts)])
        return f"{position} {dice.choice(COMPARISONS)} {dice.choice([near, near, f'{count} - {near}'])}"

    def bounded(self, scope: Scope, cell: Object) -> Statement:
        def iteration(inside: Scope) -> Block:
            test = " && ".join(self.bound(inside) for _ in range(self.dice.choice([1, 1, 2, 3])))
            update = self.add_to(cell, self.fetched(inside, Value(cell.pattern, True, cell.type.is_real)))
            body = self.dice.choice([self.work(inside), [update]])
            return [*self.exchange(inside), [f"if ({test}) {{", body, "}"], *self.exchange(inside)]

        return self.loop(scope, iteration, 3) or ["{", iteration(scope), "}"]

    def pack(self, scope: Scope, total: Object) -> Statement:
        dice, pure = self.dice, replace(scope, pure=True)
        got, to = Object(self.new_name("got"), dice.choice([*WORDS, REALS[0]]), True), self.new_name("to")
        first, second = (dice.choice(["0", "3", "nproc / 2", "nproc - 2", self.integer(pure, 0, False).text]) for _ in "ab")
        sent, test = self.fitted(self.value(pure, 1), got.type), f"({self.varying(pure)} & 1)"
        numbering = dice.choice([
            f"if {test} {to} = {first} + enumerate(); else {to} = enumerate() + {second};",
            f"int count = reduceAdd32({test}); if {test} {to} = enumerate(); else {to} = count + enumerate();",
            f"{to} = enumerate() + {first};",
        ])
        send: Block = [[f"{{ {numbering} router[{to}].{got.pattern} = {sent}; }}"]]
        shown = self.add_to(total, Value(f"({total.pattern} * 3 + {got.pattern})", True, True))
        start = f"{{ PARALLEL int {to}; PARALLEL {got.type.name} {got.pattern}; all {got.pattern} = PE;"
        return [start, [*self.perhaps_masked(scope, send), shown], "}"]

    def named_partner(self, scope: Scope) -> Statement:
        name, step = self.new_name("partner"), self.integer(replace(scope, pure=True), 0, False)
        number = self.dice.choice([f"PE ^ {step}", f"PE + {step}", f"(PE - {step}) % nproc", f"PE ^ 1 << ({step} & 7)"])
        body = self.exchange(scope, f"router[{name}]") + self.exchange(scope, f"router[{name}]")
        return [f"{{ PARALLEL int {name} = {number};", self.perhaps_masked(scope, body), "}"]
