"""Loops that go on until all PEs are done: wavefronts, scans in steps that double, pointer jumping."""

from dataclasses import replace

from idioms import Idioms
from statements import DEEPEST_LOOP, Filler
from syntax import INT, Block, Object, Scope, Statement, Value


class Wavefronts(Idioms):
    def idiom_around(self, scope: Scope, subject: Object) -> Statement | None:
        fits = subject.everywhere and scope.loop_depth < DEEPEST_LOOP - 1 and not self.is_isolated
        if not fits or self.dice.chance(0.7 if self.is_mpl else 0.9):
            return super().idiom_around(scope, subject)
        scope = replace(scope, alone=self.dice.chance(0.85))
        return self.dice.weighted(
            (3, lambda: self.until_done(scope, subject, lambda inside: self.passing_on(inside, subject))),
            (1, lambda: self.until_done(scope, subject, self.work)),
            (3 * self.is_mpl, lambda: self.wavefront(scope, subject)),
            (2 * self.is_mpl, lambda: self.doubling_scan(scope, subject)),
            (1.5 * self.is_mpl, lambda: self.pointer_jumping(scope, subject)),
        )

    def until_done(self, scope: Scope, total: Object, fill: Filler) -> Statement:
        """Rows end at different iterations. Some bodies work on after that, and some rows start again."""
        dice = self.dice
        iteration, left = f"{scope.counter_prefix}{scope.loop_depth}", self.new_name("left")
        anyone, row, column = ("globalor", "iyproc", "ixproc") if self.is_mpl else ("any", "PE / 8", "PE")
        spread = dice.choice([row, f"{row} * 3", f"{row} + {column}", self.varying(self.remote(scope), 0).text])
        inside = replace(
            scope.plus(Object(iteration, INT, False, writable=False), Object(left, INT, True, (), False, False)),
            loops=(),
            loop_depth=scope.loop_depth + 1,
            may_break=False,
            may_return=False,
            subscripts=(*scope.subscripts, (iteration, 8)),
            uniform_effects=dice.chance(0.3),
        )
        busy, step = dice.choice([
            *[(f"{iteration} {dice.choice(['<', '<='])} {left}", "")] * 3,
            (f"{left} > 0", f"{left}--;"),
            (left, f"{left} = {iteration} < 6 && {self.condition(replace(inside, pure=True), 0)};"),
            (f"{iteration} {dice.choice(['==', '<'])} {left} && {iteration} != {row} % 5", ""),
        ])
        guard = dice.choice([busy, busy, f"{busy} && {column} <= {iteration}", f"{busy} && {self.condition(inside, 0)}", "1"])
        body: Block = [[f"if ({guard}) {{", fill(inside), "}"]]
        if step:
            body.append([f"if ({busy}) {step}"])
        if dice.chance(0.2):
            body = dice.choice([body + self.work(inside, 1), self.work(inside, 1) + body])
        if dice.chance(0.1):
            body.append([f"if ({self.condition(inside, 0, dice.chance(0.5))}) break;"])
        # Even a reduced program, which may have lost its step, must end.
        test = f"{anyone} ({busy})" + f" && {iteration} < 7" * (bool(step) or dice.chance(0.2))
        head, tail = dice.choice([
            *[(f"for ({iteration} = 0; {test}; {iteration}++) {{", "}")] * 2,
            (f"{iteration} = 0; while ({test}) {{", f"{iteration}++; }}"),
            (f"{iteration} = 0; do {{", f"{iteration}++; }} while ({test});"),
        ])
        after = [self.add_to(total, Value(f"({total.pattern} * 2 + {iteration})", True, total.type.is_real))]
        return [f"{{ PARALLEL int {left} = (PARALLEL unsigned)({spread}) % 7;", head, body, tail, after * dice.chance(0.6), "}"]

    def passing_on(self, scope: Scope, moving: Object) -> Block:
        """One iteration's work, in which values move along the rows."""
        dice, name = self.dice, moving.pattern
        if not self.is_mpl:
            return [self.add_to(moving, self.fetched(scope, Value(name, True, moving.type.is_real))), *self.work(scope, 1)]
        entering = self.fitted(self.value(replace(scope, pure=True), 1), moving.type)
        body = self.work(scope, 1)
        for _ in range(dice.randint(1, 2)):
            near = self.fetch_in_line(scope, moving, "WWWWWEEEN")
            body.insert(dice.randint(0, len(body)), dice.choice([
                self.add_to(moving, near),
                [f"{name} = ixproc <= {dice.randrange(2)} ? {entering} : {near};"],
                [f"if (ixproc >= 1 && {near} > {name}) {name} = {near} + 1;"],
                [f"if (ixproc == 0) xnetcE[nxproc - 1].{name} = {entering};"],
            ]))
        return body

    def wavefront(self, scope: Scope, best: Object) -> Statement:
        """A table is filled a column at a time, behind two pointers that change places."""
        dice, kind, stem = self.dice, self.dice.choice(self.types), self.new_name("c")
        names = dice.choice([[f"{stem}[0]", f"{stem}[1]"], [f"{stem}_0", f"{stem}_1"]])
        on_heap, element = dice.chance(0.5), f"PARALLEL {kind.name}"
        homes = [f"({element} *)p_malloc(3 * sizeof({kind.name}))" if on_heap else f"{stem}_cells + {at}" for at in (0, 3)]
        start = [f"{{ {element} {stem}_cells[6], *{stem}[2], *{stem}_0, *{stem}_1, *{stem}_from; int {stem}_far; all {{"]
        for name, home in zip(names, homes):
            start += [f"{name} = {home};", *(f"{name}[{at}] = PE * {dice.randrange(40)} % 23;" for at in range(3))]

        def state(inside: Scope) -> Block:
            number, _ = inside.subscripts[-1]
            cases = [f"{label}: {stem}_far = {dice.randrange(4)}; {stem}_from = {dice.choice(names)}; break;" for label in ["case 0", "case 1", "default"]]
            cell = f"{names[0]}[{number}]"
            far = f"xnet{dice.choice('WWWE')}[{stem}_far].{stem}_from[{self.subscript(inside, 3, False)}]"
            more = self.value(replace(inside, pure=True), 0)
            score = self.fitted(Value(f"({far} + {more})", True, kind.is_real or more.is_real), kind)
            update = dice.choice([f"if ({score} > {cell}) {cell} = {score};", f"{cell} = {score};"])
            return [[f"switch ({number}) {{", *cases, "}", f"if (ixproc >= {stem}_far) {{", [[update]], "}"]]

        def iteration(inside: Scope) -> Block:
            swap: Statement = [f"{stem}_from = {names[0]}; {names[0]} = {names[1]}; {names[1]} = {stem}_from;"]
            inside = inside.plus(*(Object(f"{name}[#]", kind, True, (3,)) for name in names))
            return [swap, self.loop(inside, state, 3) or [], *self.passing_on(inside, best)]

        seen = [self.add_to(best, Value(f"({best.pattern} * 3 + {name}[{dice.randrange(3)}])", True, True)) for name in names]
        end = [f"p_free({name});" for name in names if on_heap]
        return [*start, "}", [self.until_done(scope, best, iteration), *seen], *end, "}"]

    def doubling_scan(self, scope: Scope, total: Object) -> Statement:
        dice, name, step = self.dice, total.pattern, self.new_name("step")
        count, reaches, route = dice.choice([
            *[("nxproc", f"ixproc >= {step}", f"xnetW[{step}]")] * 3,
            ("nxproc", f"ixproc + {step} < nxproc", f"xnetE[{step}]"),
            ("nxproc", f"ixproc % (2 * {step}) == 0", f"xnetpE[{step}]"),
            ("nxproc", "1", f"xnetE[{step}]"),
            ("nyproc", f"iyproc >= {step}", f"xnetN[{step}]"),
            ("nproc", f"iproc >= {step}", f"router[iproc - {step}]"),
        ])
        far = f"{route}.{name}"
        update = dice.choice([*[f"{name} += {far};"] * 2, f"if ({far} > {name}) {name} = {far};", f"{far} += {name};"])
        head = dice.choice([f"{step} = 1; {step} < {count}; {step} <<= 1", f"{step} = {count} / 2; {step} > 0; {step} /= 2"])
        inside = replace(scope, loops=(), may_break=False).plus(Object(step, INT, False, writable=False))
        body: Block = [[f"if ({reaches}) {update}"], *(self.work(inside, 1) if dice.chance(0.3) else [])]
        return [f"{{ int {step}; for ({head}) {{", body, "} }"]

    def pointer_jumping(self, scope: Scope, total: Object) -> Statement:
        """Each link leads to a higher PE, so the lists end."""
        dice, link = self.dice, self.new_name("link")
        start = f"{link} = iproc + 1 + ({self.varying(self.remote(scope), 0)} & {dice.choice([0, 3, 31])});"
        inside = replace(scope, loops=(), may_break=False).plus(Object(link, INT, True, writable=False))
        body = [self.add_to(total, Value(f"router[{link}].{total.pattern}", True, total.type.is_real))]
        body += self.work(inside, 1) if dice.chance(0.3) else []
        jump = f"{link} = router[{link}].{link};"
        loop = dice.choice([f"while (globalor ({link} < nproc)) if ({link} < nproc)", f"while ({link} < nproc)"])
        return [f"{{ PARALLEL int {link}; all {start}", f"{loop} {{", body, f"{jump} }} }}"]
