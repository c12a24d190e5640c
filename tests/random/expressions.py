"""Random expressions. Each has one value whatever its operands hold."""

from dataclasses import replace

from syntax import INT, INTEGERS, Dice, Function, Object, Pointer, Scope, Type, Value, qualifier

EDGES = "127 128 255 256 32767 65535 -128 -32768 2147483647 (-2147483647-1) 4294967295u 1u".split()
LONG_EDGES = ["4294967296LL", "-5LL", "0x8000000000000000ULL", "0x123456789abcdefLL"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Expressions:
    def __init__(self, dice: Dice, is_mpl: bool, is_isolated: bool, types: list[Type]) -> None:
        self.dice = dice
        self.is_mpl = is_mpl
        self.is_isolated = is_isolated  # No PE can tell that there are others.
        self.types = types
        self.sociability = 0 if is_isolated else dice.choice([0.5, 1, 2])
        self.directions = dice.choice(["E W", "E W E W N S N S NE NW SE SW"]).split()
        self.router_share = dice.choice([0, 0.1, 0.2, 0.7])
        self.reals = 1 if any(each.is_real for each in types) else 0.03

    def value(self, scope: Scope, depth: int = 2, parallel: bool = True) -> Value:
        """With `parallel`, the value may be so."""
        if depth <= 0:
            return self.leaf(scope, parallel)
        below = depth - 1
        effects = 0 if scope.pure or self.is_isolated else 1
        social = 0 if scope.alone else self.sociability
        return self.dice.weighted(
            (4, lambda: self.leaf(scope, parallel)),
            (8, lambda: self.arithmetic(scope, below, parallel)),
            (2, lambda: self.bitwise(scope, below, parallel)),
            (1, lambda: self.shift(scope, below, parallel)),
            (0.5, lambda: self.division(scope, below, parallel)),
            (0.7, lambda: self.condition(scope, below, parallel)),
            (1, lambda: self.choice(scope, below, parallel)),
            (1, lambda: self.cast(self.value(scope, below, parallel), self.any_type())),
            (0.7, lambda: self.unary(scope, below, parallel)),
            (0.5 * self.reals * parallel, lambda: self.math(scope, below)),
            (0.4 * effects, lambda: self.assignment(scope, below, parallel)),
            (0.3 * effects, lambda: self.call_for_value(scope, parallel)),
            (3 * social * parallel, lambda: self.fetch(scope, below)),
            (0.4 * social * (not scope.remote), lambda: self.collective(scope, parallel)),
        )

    def any_type(self) -> Type:
        return self.dice.choice(self.types if self.dice.chance(0.7) else INTEGERS)

    def integer(self, scope: Scope, depth: int = 1, parallel: bool = True) -> Value:
        value = self.value(scope, depth, parallel)
        return self.cast(value, self.dice.choice([INT, *INTEGERS])) if value.is_real else value

    def varying(self, scope: Scope, depth: int = 1) -> Value:
        while not (value := self.integer(scope, depth)).parallel:
            pass
        return value

    def constant(self) -> Value:
        dice = self.dice
        return dice.weighted(
            (8, lambda: Value(f"{dice.randrange(9)}")),
            (2, lambda: Value(f"({dice.randrange(-40, 300)})")),
            (1, lambda: Value(f"({dice.choice(EDGES)})")),
            (0.2, lambda: Value(f"({dice.choice(LONG_EDGES)})")),
            (3 * self.reals, lambda: Value(dice.choice("0.5f 3.f 0.1 4. 0.f 1e9f".split()), False, True)),
        )

    def leaf(self, scope: Scope, parallel: bool) -> Value:
        def read() -> Value | None:
            found = self.pick(scope, parallel and self.dice.chance(0.8))
            return self.element(scope, found, parallel) if found else None

        return self.dice.weighted((10, read), (2, self.constant), (parallel, self.position))

    def position(self) -> Value:
        on_grid = self.is_mpl and not self.is_isolated
        return Value(self.dice.choice(["PE", "ixproc", "iyproc"]) if on_grid else "PE", True)

    def pick(self, scope: Scope, parallel: bool, writable: bool = False) -> Object | None:
        fitting = [
            each
            for each in scope.objects
            if each.parallel == parallel
            and not (writable and (not each.writable or each.uniform_memory and self.is_isolated))
        ]
        # Later ones are more local, and so more likely to be in registers.
        return self.dice.choice(fitting + fitting[-3:]) if fitting else None

    def subscript(self, scope: Scope, length: int, parallel: bool) -> Value:
        counters = [(name, end) for name, end in scope.subscripts if end <= length]
        if counters and self.dice.chance(0.8):
            name, end = self.dice.choice(counters)
            return Value(self.dice.choice([name, name, f"{name} + {length - end}", f"{end - 1} - {name}"]))
        if self.dice.chance(0.6):
            return Value(str(self.dice.randrange(length)))
        index = self.integer(replace(scope, pure=True), self.dice.randrange(2), parallel)
        if length & (length - 1) == 0:
            return replace(index, text=f"{index} & {length - 1}")
        return replace(index, text=f"({qualifier(index.parallel)}unsigned char){index} % {length}")

    def element(self, scope: Scope, found: Object, parallel: bool) -> Value:
        text, varies = found.pattern, found.parallel
        for length in found.lengths:
            index = self.subscript(scope, length, parallel and (found.parallel or self.is_mpl))
            text, varies = text.replace("#", index.text, 1), varies or index.parallel
        return Value(text, varies, found.type.is_real)

    def cast(self, value: Value, to: Type) -> Value:
        kind = qualifier(value.parallel)
        if value.is_real and not to.is_real:
            return Value(f"TRUNCATE({kind}, {to.name}, {value})", value.parallel)
        return Value(f"(({kind}{to.name}){value})", value.parallel, to.is_real)

    def fitted(self, value: Value, to: Type) -> Value:
        """Leaves to the compiler every conversion that C defines."""
        return self.cast(value, to) if value.is_real and not to.is_real else value

    @staticmethod
    def combined(text: str, *operands: Value) -> Value:
        return Value(text, any(v.parallel for v in operands), any(v.is_real for v in operands))

    def arithmetic(self, scope: Scope, depth: int, parallel: bool) -> Value:
        a, b = self.value(scope, depth, parallel), self.value(scope, depth, parallel)
        symbol = self.dice.choice("++--*/" if a.is_real or b.is_real else "++-*")
        return self.combined(f"({a} {symbol} {b})", a, b)

    def bitwise(self, scope: Scope, depth: int, parallel: bool) -> Value:
        a, b = self.integer(scope, depth, parallel), self.integer(scope, depth, parallel)
        return self.combined(f"({a} {self.dice.choice('&|^^')} {b})", a, b)

    def shift(self, scope: Scope, depth: int, parallel: bool) -> Value:
        a, b = self.integer(scope, depth, parallel), self.integer(scope, 0, parallel)
        symbol = self.dice.choice(["<<", ">>"])
        if self.dice.chance(0.7):
            return self.combined(f"({a} {symbol} {self.dice.choice([1, 2, 3, 7, 8, 15, 16, 31])})", a)
        return self.combined(f"({a} {symbol} COUNT({a}, {b}))", a, b)

    def division(self, scope: Scope, depth: int, parallel: bool) -> Value:
        scope = replace(scope, pure=True)
        a, b = self.integer(scope, depth, parallel), self.integer(scope, 0, parallel)
        name = self.dice.choice(["DIVIDE", "REMAINDER"])
        if self.dice.chance(0.5):
            return self.combined(f"{name}({a}, {self.dice.choice([2, 3, 7, 8, 10, -1, -4, 1000])})", a)
        if self.dice.chance(0.5):
            return self.combined(f"{name}({a}, {b} | 1)", a, b)
        return self.combined(f"({b} ? {name}({a}, {b}) : 1)", a, b)

    def unary(self, scope: Scope, depth: int, parallel: bool) -> Value:
        a = self.value(scope, depth, parallel)
        symbol = self.dice.choice("--!" if a.is_real else "-~!")
        return Value(f"({symbol}{a})", a.parallel, a.is_real and symbol == "-")

    def math(self, scope: Scope, depth: int) -> Value:
        exact = ["sqrt", "fabs", "floor", "ceil"]
        name = self.dice.choice(exact if self.is_isolated else [*exact, "sin", "exp"])
        return Value(f"MATH({name})((PARALLEL double){self.value(scope, depth)})", True, True)

    def choice(self, scope: Scope, depth: int, parallel: bool) -> Value:
        a, b = self.value(scope, depth, parallel), self.value(scope, depth, parallel)
        test = self.condition(scope, 0, parallel)
        if self.dice.chance(0.3) and depth == 0:
            test = Value(f"{a} {self.dice.choice(COMPARISONS[:4])} {b}")
        return self.combined(f"({test} ? {a} : {b})", a, b, test)

    def condition(self, scope: Scope, depth: int = 1, parallel: bool = True) -> Value:
        dice = self.dice

        def comparison() -> Value:
            a, b = self.value(scope, depth, parallel), self.value(scope, 0, parallel)
            return Value(f"({a} {dice.choice(COMPARISONS)} {b})", a.parallel or b.parallel)

        def bit() -> Value:
            a = self.integer(scope, depth, parallel)
            return Value(f"({a} & {dice.choice([1, 2, 3, 6])})", a.parallel)

        def place() -> Value:
            # Long runs of inactive PEs let whole strips skip code.
            text = f"{self.position()} {dice.choice(COMPARISONS)} {dice.choice([0, 1, 3, 5, 40, 70])}"
            return Value(f"({text})", True)

        def logic() -> Value:
            a, b = (self.condition(scope, depth - 1, parallel) for _ in range(2))
            text = f"({dice.choice(['', '', '!'])}{a} {dice.choice(['&&', '||'])} {b})"
            return Value(text, a.parallel or b.parallel)

        return dice.weighted((3, comparison), (3, bit), (2 * parallel, place), (2 * (depth > 0), logic))

    def assignment(self, scope: Scope, depth: int, parallel: bool) -> Value | None:
        found = self.pick(scope, parallel, writable=True)
        if found is None or not (parallel or scope.uniform_effects):
            return None
        place = self.element(scope, found, parallel)
        value = self.fitted(self.value(scope, depth, parallel), found.type)
        symbols = ["", "", "", "", "+", "+", "-", "*"]
        if not found.type.is_real:
            symbols += ["^", "|"]
        if self.dice.chance(0.07):
            return replace(place, text=self.dice.choice([f"({place}++)", f"(--{place})"]))
        return replace(place, text=f"({place} {self.dice.choice(symbols)}= {value})")

    def address(self, scope: Scope, pointer: Pointer) -> str | None:
        wanted = (pointer.target.type, pointer.target.parallel)
        targets = [o for o in scope.objects if o.addressable and (o.type, o.parallel) == wanted]
        if not targets:
            return None
        return f"&{self.element(scope, self.dice.choice(targets), pointer.parallel)}"

    def call(self, scope: Scope, function: Function) -> str | None:
        arguments = [str(self.dice.randrange(3))] if function.is_recursive else []
        for parameter in function.parameters:
            if isinstance(parameter, Object):
                value = self.value(replace(scope, pure=True), 1, parameter.parallel)
                arguments.append(self.fitted(value, parameter.type).text)
            elif address := self.address(scope, parameter):
                arguments.append(address)
            else:
                return None
        return f"{function.callee}({', '.join(arguments)})"

    def call_for_value(self, scope: Scope, parallel: bool) -> Value | None:
        function = self.dice.choice(scope.functions) if scope.functions else None
        if function is None or function.result is None or function.result.parallel > parallel:
            return None
        text = self.call(scope, function)
        return Value(text, function.result.parallel, function.result.type.is_real) if text else None

    def small_distance(self, scope: Scope) -> str:
        number = self.integer(replace(scope, pure=True), 0, False)
        return self.dice.choice(["{} & 3", "({} & 15) - 2", "{} ? 1 : 2"]).format(number)

    def xnet(self, scope: Scope) -> str:
        dice = self.dice
        distance = dice.weighted(
            (6, lambda: "1"),
            (2, lambda: str(dice.choice([0, 2, 3, 4, 7, 8, 15, 16, 17, 33, 64, -1]))),
            (2 * len(scope.subscripts), lambda: dice.choice(scope.subscripts)[0]),
            (1, lambda: f"{self.integer(replace(scope, pure=True), 0, False)} & 63"),
            (1, lambda: self.small_distance(scope)),
        )
        direction = dice.choice(self.directions)
        return f"xnet{'p' if dice.chance(0.1) else ''}{direction}[{distance}]"

    def route(self, scope: Scope) -> str:
        return self.router(scope) if self.dice.chance(self.router_share) else self.xnet(scope)

    def router(self, scope: Scope) -> str:
        if self.dice.chance(0.5):
            return f"router[{self.varying(scope)}]"
        return f"router[PE {self.dice.choice('^+-')} {self.dice.choice([1, 1, 2, 3, 8, 16, 21])}]"

    def fetched(self, scope: Scope, value: Value) -> Value:
        if self.is_mpl:
            return Value(f"{self.route(scope)}.({value})", True, value.is_real)
        name = self.dice.choice(["", "circular_"]) + self.dice.choice(["swazzle_up", "swazzle_down"])
        return Value(f"{name}({value})", True, value.is_real)

    @staticmethod
    def remote(scope: Scope) -> Scope:
        return replace(scope.on_all_pes(), pure=True, remote=True)

    def fetch(self, scope: Scope, depth: int) -> Value | None:
        value = self.value(self.remote(scope), depth if self.dice.chance(0.3) else 0)
        return self.fetched(scope, value) if value.parallel else None

    def collective(self, scope: Scope, parallel: bool) -> Value:
        dice = self.dice
        kind = dice.choice(self.types)
        operand = self.cast(replace(self.value(scope, 1), parallel=True), kind)
        if not self.is_mpl:
            name = dice.choice(["cs_reduce_sum", "cs_reduce_min", "cs_reduce_max"])
            return dice.weighted(
                (3, lambda: Value(f"{name}({operand})", False, kind.is_real)),
                (1, lambda: Value(f"{dice.choice(['any', 'all'])}({self.varying(scope)} & 5)")),
                (1, lambda: Value(dice.choice(["any_enabled()", "all_enabled()"]))),
            )
        names = ["Add", "Add", "Min", "Max", "Mul"] + ([] if kind.is_real else ["And", "Or"])
        name = dice.choice(names) + kind.suffix

        def of_one_pe() -> Value | None:
            value = self.leaf(self.remote(scope), True)
            text = f"proc[{self.integer(scope, 0, False)}].({value})"
            return Value(text, False, value.is_real) if value.parallel else None

        return dice.weighted(
            (4, lambda: Value(f"reduce{name}({operand})", False, kind.is_real)),
            (2, lambda: Value(f"(globalor {self.varying(scope)})")),
            (2, of_one_pe),
            (0.5, lambda: Value("selectFirst()")),
            (2 * parallel, lambda: Value("enumerate()", True)),
            (parallel, lambda: Value(f"scan{name}({operand}, {self.condition(scope, 0)})", True, kind.is_real)),
            (parallel, lambda: Value(f"scan{name}({operand}, 0)", True, kind.is_real)),
            (0.5 * parallel, lambda: Value(f"sendwith{name}({operand}, PE / 3)", True, kind.is_real)),
        )
