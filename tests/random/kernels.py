"""The inner parts of real kernels: small values, scores in shorts, eliminations, long stencils."""

from dataclasses import replace

from syntax import BYTES, INT, SHORTS, Block, Object, Scope, Statement, Value
from wavefronts import Wavefronts

ORDERS = ["<", "<=", ">", ">="]


class Kernels(Wavefronts):
    def idiom_around(self, scope: Scope, subject: Object) -> Statement | None:
        if self.dice.chance(0.75):
            return super().idiom_around(scope, subject)
        on_grid = self.is_mpl and not self.is_isolated
        scope = replace(scope, alone=True)
        return self.dice.weighted(
            (2, lambda: self.small_values(scope, subject)),
            (1, lambda: self.short_scores(scope, subject)),
            (1, lambda: self.counter_in_step(scope, subject)),
            (2 * on_grid, lambda: self.elimination(scope, subject)),
            (2 * on_grid, lambda: self.long_stencil(scope, subject)),
        )

    def mixed_into(self, total: Object, names: list[str]) -> Block:
        return [self.add_to(total, Value(f"({total.pattern} * 3 + {name})", True, total.type.is_real)) for name in names]

    def small_values(self, scope: Scope, total: Object) -> Statement:
        """Variables of type int that never hold much."""
        dice, source = self.dice, self.new_name("b")
        names = [self.new_name("n") for _ in range(3)]
        on_grid = self.is_mpl and not self.is_isolated

        def term() -> str:
            name = dice.choice([source, source, *names])
            near = [f"{self.xnet(replace(scope, pure=True))}.{name}"] * 2 if on_grid else []
            return dice.choice([name, name, f"({name} > {source})", f"{name} * {dice.choice([2, -3, 100])}", *near])

        def step() -> Statement:
            name, a, b = dice.choice(names), term(), term()
            return [dice.choice([
                f"{name} = {a} {dice.choice('+-^&')} {b};",
                f"{name} = ({a} + {b}) {dice.choice('/%')} {dice.choice([2, 3, 9, 255, 300])};",
                f"{name} = {a} >> {dice.randrange(10)};",
                f"{name} = {a} > {b} ? {a} : {b};",
                f"{name} = 0; if ({a} > 9) {name}++; if ({b} & 1) {name} += {dice.choice([1, 127, 255])};",
                f"if ({name} < 0) {name} = -{name};",
                f"if ({a} {dice.choice(ORDERS)} {b}) {name} = {source}; else {name} = {term()};",
                f"{source} = {a} + {b};",
                f"{name} = {dice.choice(names)};",
                "if ({0} {order} {1}) {{ {2} = {0}; {0} = {1}; {1} = {2}; }}".format(*dice.sample(names, 3), order=dice.choice(ORDERS)),
            ])]

        def iteration(inside: Scope) -> Block:
            return [step(), *self.perhaps_masked(inside, [step() for _ in range(dice.randint(1, 3))]), step()]

        head = f"{{ PARALLEL {dice.choice(BYTES + BYTES + SHORTS).name} {source}; PARALLEL int {', '.join(names)};"
        start = f"{'all' * on_grid} {{ {source} = PE * {dice.choice([37, 4099])} + 120; {' = '.join(names)} = {source} & 3; }}"
        body = [self.loop(scope, iteration, 3) or []] if dice.chance(0.5) else iteration(scope)
        return [head, start, body + self.mixed_into(total, names), "}"]

    def short_scores(self, scope: Scope, total: Object) -> Statement:
        """Sums that pass the ends of a short."""
        dice, names = self.dice, [self.new_name("s") for _ in range(3)]

        def term() -> str:
            return f"({dice.choice(names)} + {dice.randint(-5, 5)})"

        def step() -> Statement:
            name, a, b, order = dice.choice(names), term(), term(), dice.choice(ORDERS)
            best = f"({a} {order} {b} ? {a} : {b})"
            return [dice.choice([f"{name} = {best};", f"{name} = {best} - 2 > 0 ? {best} - 2 : 0;", f"if ({a} {order} {b}) {name} = {b};"])]

        starts = ", ".join(f"{name} = 32764 + (PE >> {at}) % 8" for at, name in enumerate(names))
        return [f"{{ PARALLEL short {starts};", [step(), step(), *self.mixed_into(total, names)], "}"]

    def counter_in_step(self, scope: Scope, total: Object) -> Statement:
        dice, counter, cells = self.dice, self.new_name("j"), self.new_name("c")
        inside = replace(self.controlled(scope), loops=(), may_break=False).plus(Object(counter, INT, True, (), False, False))
        first = f"({self.integer(replace(scope, pure=True), 0, dice.chance(0.2))} & 3) + 2"
        leave: Statement = [f"if ({self.condition(inside, 0)}) {dice.choice(['break', 'continue'])};"]
        body: Block = [[f"{cells}[{counter}] = {cells}[{counter} - 1] + PE % {counter};"], leave, *self.work(inside, 1)]
        dice.shuffle(body)
        test = f"{counter} > 0 && {cells}[{counter}] > PE % 5"
        head = dice.choice([f"for ({counter} = {first}; {test}; {counter}--) {{", f"{counter} = {first}; while ({counter}-- > 1) {{"])
        start = f"{{ PARALLEL int {counter}, {cells}[6]; for ({counter} = 0; {counter} < 6; {counter}++) {cells}[{counter}] = (PE + {counter}) % 11;"
        return [start, head, body, "}", self.mixed_into(total, [counter, f"{cells}[1]", f"{cells}[3]"]), "}"]

    def elimination(self, scope: Scope, total: Object) -> Statement:
        """A column and a row are broadcast, and a rectangle is brought up to date from them."""
        dice, kind = self.dice, self.dice.choice(BYTES + SHORTS + [INT, INT]).name
        cell, across, down, k = (self.new_name(stem) for stem in "axyk")

        def bound(position: str) -> str:
            limit = dice.choice([k, k, k, f"{k} + 1", "2", f"nxproc - {k}", f"{k} * 20"])
            return dice.choice([f"{position} {dice.choice(ORDERS)} {limit}", f"{limit} {dice.choice(ORDERS)} {position}"])

        def broadcast(name: str, position: str, other: str, way: str) -> Statement:
            count = f"n{position[1]}proc"
            where = dice.choice(["", "", f" && {bound(other)}", f" && {bound(position)}", f" && {cell} > 3"])
            value = dice.choice([cell, cell, f"{cell} + 1", across, down, k])
            send = dice.choice([
                *[f"xnetc{way}[{count}].{name} = {value};"] * 3,
                *[f"{name} = {value}; xnetc{way}[{count} - 1].{name} = {name};"] * 2,
                f"xnetc{way}[{count} - 1 - {k}].{name} = {value};",
            ])
            return [f"if ({position} == {k}{where}) {{ {dice.choice(['', f'{cell} += 2;'])} {send} }}"]

        body: Block = [
            broadcast(across, "ixproc", "iyproc", dice.choice("EW")),
            broadcast(dice.choice([down] * 5 + [across]), "iyproc", "ixproc", dice.choice("NS")),
            [f"if ({bound('ixproc')} && {bound('iyproc')}) {cell} -= {across} * {down};"],
            [f"if ({bound(dice.choice(['ixproc', 'iproc']))}) {cell} += {dice.choice([across, f'xnetN[1].{down}', f'proc[5].{across}', '1'])};"],
        ]
        head = f"{{ int {k}; PARALLEL {kind} {cell}, {across}, {down}; all {{ {cell} = PE % 13; {across} = 1; {down} = 2; }}"
        loop = f"{dice.choice(['all', 'all', ''])} for ({k} = -1; {k} < 6; {k}++) {{"
        return [head, loop, body, "}", self.mixed_into(total, [cell, across, down]), "}"]

    def long_stencil(self, scope: Scope, total: Object) -> Statement:
        """Enough iterations for several skewed tiles, with nothing in them that stops one."""
        dice, iteration = self.dice, self.new_name("i")
        names = [self.new_name("g") for _ in range(2)]
        cells = [*names, f"{names[0]}_cells[{iteration} & 1]", f"{names[0]}_cells[~{iteration} & 1]"]

        def near() -> str:
            return f"xnet{dice.choice(['N', 'S', 'NE', 'SW', 'W'])}[{dice.choice([1, 1, 1, 2])}].{dice.choice(cells)}"

        def step() -> Statement:
            guard = dice.choice(["", "", f"if ({iteration} % 3) ", f"if (iyproc > {iteration}) ", f"if ({names[1]} & 4) "])
            update = dice.choice([*[f"{dice.choice(cells)} += {near()} * 3 + {near()} + {iteration};"] * 3, f"{near()} = {names[0]} + 1;"])
            copy = "{} = {}; ".format(*dice.sample(names, 2)) * dice.chance(0.25)
            return [guard + copy + update]

        head = f"{{ int {iteration} = 0; PARALLEL unsigned {', '.join(names)}, {names[0]}_cells[2]; all {' = '.join(cells)} = PE * PE;"
        loop = f"for (; {iteration} < {dice.choice([3, 19])}; {iteration}++) {{"
        return [head, loop, [step() for _ in range(dice.randint(1, 3))], "}", self.mixed_into(total, [f"{each} % 251" for each in cells]), "}"]
