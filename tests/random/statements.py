"""Random statements. Every loop has a counter that its body cannot set."""

from collections.abc import Callable
from dataclasses import replace

from expressions import Expressions
from syntax import INT, Block, Object, Scope, Statement, Value, qualifier

DEEPEST_LOOP = 3
Filler = Callable[[Scope], Block]


class Statements(Expressions):
    budget = 0  # How many more statements the program may have.
    names = 0

    def new_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def block(self, scope: Scope, most: int = 3) -> Block:
        block = [self.statement(scope)]
        while self.budget > 0 and len(block) < most and self.dice.chance(0.7):
            block.append(self.statement(scope))
        return block

    def statement(self, scope: Scope) -> Statement:
        self.budget -= 1
        nests = self.budget > 0
        social = self.sociability
        return self.dice.weighted(
            (8, lambda: self.assign(scope, True)),
            (1.5, lambda: self.assign(scope, False)),
            (2, lambda: self.jump(scope)),
            (3, lambda: self.call_statement(scope)),
            (1, lambda: self.point(scope)),
            (1.5, lambda: self.copy_record(scope)),
            (0.2, lambda: self.report(scope)),
            (1.5 * social, lambda: self.send(scope) if self.is_mpl else self.transfer(scope)),
            (4 * nests, lambda: self.branch(scope)),
            (3 * nests, lambda: self.loop(scope, self.block)),
            (0.7 * nests, lambda: self.switch(scope)),
            (0.7 * nests, lambda: self.declare(scope)),
            (0.3 * nests, lambda: self.goto(scope)),
            (nests * self.is_mpl * (social > 0), lambda: ["all {", self.block(scope.on_all_pes()), "}"]),
            (4 * nests, lambda: self.idiom(scope)),
        )

    def idiom(self, scope: Scope) -> Statement | None:
        return None

    def controlled(self, scope: Scope) -> Scope:
        """C, which sees one PE, cannot tell how often uniform code runs in here."""
        return replace(scope, uniform_effects=False) if self.is_isolated else scope

    def assign(self, scope: Scope, parallel: bool) -> Statement | None:
        value = self.assignment(scope, self.dice.choice([0, 1, 1, 2, 2]), parallel)
        return [f"{value.text[1:-1]};"] if value else None

    def branch(self, scope: Scope) -> Statement:
        test = self.condition(scope, 1, self.dice.chance(0.85))
        inside = self.controlled(scope) if test.parallel else scope
        otherwise: Statement = ["} else {", self.block(inside)] if self.dice.chance(0.4) else []
        return [f"if ({test}) {{", self.block(inside), *otherwise, "}"]

    def jump(self, scope: Scope) -> Statement | None:
        jumps = ["break;"] * 2 * scope.may_break + ["continue;"] * bool(scope.loops)
        if scope.loops and not self.is_mpl:
            loop = self.dice.choice(scope.loops)
            jumps += [f"BREAK({loop});", f"CONTINUE({loop});"]
        if scope.may_return:
            jumps.append(self.return_statement(scope))
        if not jumps:
            return None
        if self.dice.chance(0.1):
            return [self.dice.choice(jumps)]
        test = self.condition(scope, 0, self.dice.chance(0.8))
        before = self.block(self.controlled(scope), 1) if self.dice.chance(0.4) else []
        return [f"if ({test}) {{", before + [[self.dice.choice(jumps)]], "}"]

    def return_statement(self, scope: Scope) -> str:
        if scope.result is None:
            return "return;"
        return f"return {self.fitted(self.value(scope, 1, scope.result.parallel), scope.result.type)};"

    def loop(self, scope: Scope, fill: Filler, iterations: int = 0) -> Statement | None:
        """With `iterations`, a plain counted loop."""
        if scope.loop_depth == DEEPEST_LOOP:
            return None
        dice = self.dice
        is_plain = iterations > 0 or dice.chance(0.35)
        parallel = not is_plain and dice.chance(0.5)
        counter = f"{'k' if parallel else scope.counter_prefix}{scope.loop_depth}"
        end = iterations or dice.randint(1, 5)
        bound = str(end)
        if not is_plain and dice.chance(0.7):
            end, bound = 3, f"({self.integer(scope, 1, dice.chance(0.8))} & 3)"
        more = f" && {self.condition(scope, 0)}" if not is_plain and dice.chance(0.2) else ""
        label = self.new_name("loop")
        inside = replace(
            self.controlled(scope).plus(Object(counter, INT, parallel, (), not parallel, False)),
            loops=(*scope.loops, label),
            loop_depth=scope.loop_depth + 1,
            may_break=True,
        )
        named, next_turn, after = ("", "", "")
        if not self.is_mpl:
            named, next_turn, after = f"{label}: ", f"C_LABEL({label}_next); ", f" C_LABEL({label}_end);"
        form = "for" if is_plain else dice.choice(["for", "for", "while", "do", "endless"])
        if form == "for" and not parallel:
            inside = replace(inside, subscripts=(*scope.subscripts, (counter, end)))
        start = f"{counter} = 0; {named}"
        head, tail = {
            "for": (f"{named}for ({counter} = 0; {counter} < {bound}{more}; {counter}++) {{", ""),
            "while": (f"{start}while ({counter}++ < {bound}{more}) {{", ""),
            "do": (f"{start}do {{", f" while (++{counter} < {bound}{more});"),
            "endless": (f"{start}for (;;) {{ if (++{counter} > {bound}) break;", ""),
        }[form]
        return [head, fill(inside), f"{next_turn}}}{tail}{after}"]

    def switch(self, scope: Scope) -> Statement:
        value = self.integer(scope, 1, self.is_mpl and self.dice.chance(0.7))
        inside = replace(self.controlled(scope), may_break=True)
        statement: Statement = [f"switch ({value} & 3) {{"]
        for label in self.dice.sample(["case 0", "case 1", "case 3", "default"], self.dice.randint(2, 3)):
            leave: Block = [["break;"]] if self.dice.chance(0.6) else []
            statement += [f"{label}:;", self.block(inside, 2) + leave]
        return [*statement, "}"]

    def goto(self, scope: Scope) -> Statement | None:
        if scope.loop_depth == DEEPEST_LOOP:
            return None
        label, counter = self.new_name("label"), f"{scope.counter_prefix}{scope.loop_depth}"
        inside = replace(self.controlled(scope), loops=(), may_break=False, may_return=False)
        body = self.block(replace(inside, loop_depth=scope.loop_depth + 1))
        if self.dice.chance(0.5):
            return [f"if ({self.condition(scope, 0, False)}) goto {label};", body, f"{label}:;"]
        return [f"{counter} = 0; {label}:;", body, f"if (++{counter} < 2) goto {label};"]

    def declare(self, scope: Scope) -> Statement:
        kind, parallel = self.dice.choice(self.types), self.dice.chance(0.8)
        # A jump may take all PEs out between two assignments, which C would not see.
        local = Object(self.new_name("t"), kind, parallel, (), not parallel, parallel or not self.is_isolated)
        value = self.fitted(self.value(scope, 1, parallel), kind)
        head = f"{{ {qualifier(parallel)}{kind.name} {local.pattern} = {value};"
        return [head, self.block(scope.plus(local)), "}"]

    def call_statement(self, scope: Scope) -> Statement | None:
        if not scope.functions:
            return None
        function = self.dice.choice(scope.functions)
        call, place = self.call(scope, function), self.scalar(scope)
        if call is None or place is None or function.result is None:
            return [f"{call};"] if call else None
        value = Value(call, function.result.parallel, function.result.type.is_real)
        return [f"{place.pattern} = {self.fitted(value, place.type)};"]

    def scalar(self, scope: Scope) -> Object | None:
        scalars = tuple(each for each in scope.objects if not each.lengths and not each.uniform_memory)
        return self.pick(replace(scope, objects=scalars), True, writable=True)

    def point(self, scope: Scope) -> Statement | None:
        pointers = [each for each in scope.pointers if each.parallel or scope.uniform_effects]
        pointer = self.dice.choice(pointers) if pointers else None
        address = pointer and self.address(scope, pointer)
        return [f"{pointer.name} = {address};"] if pointer and address else None

    def copy_record(self, scope: Scope) -> Statement | None:
        if not scope.records:
            return None
        to, source = (self.element(scope, self.dice.choice(scope.records), True).text for _ in range(2))
        if self.is_mpl and self.sociability and self.dice.chance(0.5):
            far = f"{self.route(scope)}.({self.element(self.remote(scope), scope.records[-1], True)})"
            to, source = self.dice.choice([(far, source), (to, far)])
        if self.dice.chance(0.3):
            source = f"{scope.counter_prefix.split('_')[0]}_changed({source})"
        return [f"{to} = {source};"]

    def report(self, scope: Scope) -> Statement | None:
        if self.is_isolated or self.dice.chance(0.5):
            return [f'PRINT("%d %d\\n", self, (PARALLEL int){self.integer(scope)});']
        return [f'printf("%d\\n", (int){self.integer(scope, 1, False)});']

    def send(self, scope: Scope) -> Statement | None:
        there = self.remote(scope)
        found = self.pick(there, self.dice.chance(0.9), writable=True)
        if found is None:
            return None
        place = self.element(there, found, True)
        if not found.parallel or found.uniform_memory:
            return [f"{place} = {self.fitted(self.value(scope, 1), found.type)};"] if place.parallel else None
        parallel = self.dice.chance(0.85)
        route = self.route(scope) if parallel else f"proc[{self.integer(scope, 0, False)}]"
        value = self.fitted(self.value(scope, 1, parallel), found.type)
        if route.startswith(("xnetE", "xnetS", "xnetW", "xnetN")) and not found.lengths and self.dice.chance(0.3):
            distance = self.dice.choice(["2", "nxproc", "nyproc", "nxproc - 1"])
            line = self.dice.choice(["ixproc == 1", "iyproc == 0", "ixproc == iyproc", "PE & 1"])
            return [f"if ({line}) xnetc{route[4]}[{distance}].({place}) = {value};"]
        return [f"{route}.({place}) {self.dice.choice(['=', '=', '=', '+='])} {value};"]

    def transfer(self, scope: Scope) -> Statement | None:
        tables = [each for each in scope.objects if not each.parallel and len(each.lengths) == 1]
        own = self.pick(scope, True, writable=True)
        if not tables or own is None or own.type != tables[0].type or any(c in own.pattern for c in ".-") or own.pattern[:2] == "((":
            return None
        count = self.dice.randint(1, min(own.lengths[-1], 3)) if own.lengths else 1
        start = self.subscript(scope, tables[0].lengths[0] - count + 1, True)
        far, near = f"&{tables[0].pattern.replace('#', start.text)}", f"&{own.pattern.replace('#', '0')}"
        size = f"{count} * sizeof({own.type.name})"
        return [self.dice.choice([f"memcpym2p({near}, {far}, {size});", f"memcpyp2m({far}, {near}, {size});"])]
