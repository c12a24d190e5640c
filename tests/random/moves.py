"""Scenes that move blocks: within a PE, between PEs, and between the PEs and uniform memory."""

from indirection import Indirection
from scenes import Maker
from syntax import BYTES, INT, LONGS, REALS, SHORTS, Scope, Statement, Type

MOST_PES = 4096


class Moves(Indirection):
    def scenes(self, scope: Scope) -> list[tuple[float, Maker]]:
        return [*super().scenes(scope), (5 * (not self.is_isolated), self.moved_blocks)]

    def moved_blocks(self) -> Statement:
        dice, stem = self.dice, self.new_name(f"{self.prefix}_m")
        kind = dice.choice([*BYTES, *SHORTS, *REALS, REALS[1], LONGS[0], INT])
        length = dice.choice([1, 2, 3, 5, 8, 9, 17, 40])
        element, host = f"PARALLEL {kind.name}", f"{stem}_host"
        count = f"({'nproc' if self.is_mpl else 'get_num_pes()'} * {length + 1})"
        self.statics += [
            f"{kind.name} {host}[{MOST_PES * (length + 1)}];",
            f"{element} {stem}_static[{length}];",
            f"PARALLEL struct {{ {dice.choice([kind.name, 'char', 'int'])} before; {kind.name} in[{length}]; }} {stem}_record;",
        ]
        homes = [f"{stem}_static", f"{stem}_local", f"{stem}_record.in", f"{stem}_pointer"]
        blocks = dice.sample(homes, 2)
        heap = f"({element} *)ALLOCATE({length} * sizeof({kind.name}))" if self.is_mpl else f"{stem}_other"
        scene: Statement = [
            f"{{ {element} {stem}_local[{length}], {stem}_other[{length}], *{stem}_pointer = {heap}; PARALLEL unsigned sum = 0;",
            f"for (n = 0; n < {count}; n++) {host}[n] = n % 113;",
            f"for (n = 0; n < {length}; n++) {{ {blocks[0]}[n] = PE % 50 + n; {blocks[1]}[n] = PE % 7 * n % 99; }}",
        ]
        for _ in range(dice.randint(2, 4)):
            mask = dice.choice(["", "", "if (PE % 3)", "if (PE > 20)"])
            scene.append([[f"{mask} {self.move(kind, length, dice.sample(blocks, 2), host)}"]])
        return scene + [
            f"for (n = 0; n < {length}; n++) sum = sum * 31 + (PARALLEL int){blocks[0]}[n] * 5 + (PARALLEL int){blocks[1]}[n];",
            f"sum += {blocks[0]}[0] + {blocks[1]}[{length - 1}] * 2 > {dice.choice([60, 127, 200])};",
            f"for (n = 0; n < {count}; n++) tally = tally * 3 + (int){host}[n];",
            'PRINT("%d %u\\n", self, sum); }',
        ]

    def move(self, kind: Type, length: int, blocks: list[str], host: str) -> str:
        dice = self.dice
        count = dice.choice([length, dice.randint(1, length)])
        to, source = (f"{block} + {self.unknown(dice.randint(0, length - count))}" for block in blocks)
        size = f"{self.unknown(count)} * sizeof({kind.name})"
        # Part of a float could make a NaN, which converts to no particular integer.
        if not kind.is_real and dice.chance(0.2):
            size += " - 1"
            to = dice.choice([to, f"(PARALLEL char *)({to}) + 1"])
        name = "p_{}" if self.is_mpl else "{}p"
        moves = [f"{name.format('memcpy')}({to}, {source}, {size});", f"{name.format('memset')}({to}, {0 if kind.is_real else 'PE'}, {size});"]
        if self.is_mpl:
            way, area = dice.choice(["fetch", "send"]), dice.choice(["0, 0, nxproc, nyproc", "1, 1, nxproc - 1, 2"])
            return dice.choice([
                *moves,
                f"ss_x{way}({dice.randint(-2, 2)}, {dice.randint(-1, 1)}, {source}, {to}, {size});",
                f"ss_r{way}({dice.choice(['PE ^ 3', 'PE * 5 + 1'])}, {source}, {to}, {size});",
                f"blockIn({host}, (void *)({to}), {area}, {size});",
                f"blockOut((void *)({source}), {host}, {area}, {size});",
            ])
        step = self.unknown(dice.choice([count, count, count + 1, count // 2, 0]))
        far = f"{host} + {dice.choice(['PE', 'PE', '(get_num_pes() - 1 - PE)', 'PE / 2'])} * {step}"
        return dice.choice([
            *moves,
            f"memcpym2p({to}, {far}, {size});",
            f"memcpyp2m({far}, {source}, {size});",
            f"memcpym2p({blocks[0]} + PE % {length - count + 1}, {far}, {size});",
            f"memcpym2p_strided({to}, {host}, {size}, {step} * sizeof({kind.name}));",
            f"memcpyp2m_strided({host}, {source}, {size}, {step} * sizeof({kind.name}));",
        ])
