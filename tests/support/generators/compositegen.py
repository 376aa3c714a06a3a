"""Seeded shaders that take composites apart and put them together, at sizes around the optimizer's cut-offs."""

import random

from support import sketches

ENV = "vulkan1.2"
_SIZES = [2, 2, 3, 3, 4, 4, 5, 15, 17, 27, 28, 29, 33, 65, 97]
_MOST_WORDS = 200


class _Type:
    def __init__(self, name, kind="", parts=()):
        self.name, self.kind, self.parts = name, kind, list(parts)
        self.words = sum(part.words for part in parts) or 1


_UINT = _Type("uint")


class _Program:
    def __init__(self, rng):
        self.rng = rng
        self.count = 0
        self.head = ["OpCapability LongVectorEXT", 'OpExtension "SPV_EXT_long_vector"']
        self.functions, self.variables, self.code = [], [], []
        self.label = "%main_entry"
        self.types, self.values = [_UINT], {_UINT: []}
        for _ in range(rng.randrange(2, 6)):
            self.add_type()

    def fresh(self):
        self.count += 1
        return f"%n{self.count}"

    def emit(self, opcode, of_type, *operands, into=None):
        result = self.fresh()
        (self.code if into is None else into).append(f"{result} = {opcode} %{of_type} {' '.join(map(str, operands))}")
        return result

    def add_type(self):
        kind, size = self.rng.choice(["Vector", "Vector", "Array", "Struct"]), self.rng.choice(_SIZES)
        fitting = [each for each in self.types if each.words * size <= _MOST_WORDS] if kind != "Vector" else [_UINT]
        parts = self.rng.choices(fitting, k=size) if kind == "Struct" else [self.rng.choice(fitting)] * size
        made = _Type(f"Long{size}" if kind == "Vector" else f"T{len(self.types)}", kind, parts)
        if made.name not in [each.name for each in self.types]:
            operands = {"Vector": f"%uint {size}", "Array": f"%{parts[0].name} %u{size}"}
            members = " ".join(f"%{part.name}" for part in parts)
            self.head.append(f"%{made.name} = OpType{kind} {operands.get(kind, members)}")
            self.types.append(made)
            self.values[made] = []

    def value(self, of_type):
        known = self.values[of_type]
        if known and self.rng.random() < 0.85:
            return self.rng.choice(known[-4:] if of_type.parts else known)
        if of_type is _UINT:
            return f"%u{self.rng.randrange(100)}"
        if self.rng.random() < 0.2:
            return self.emit("OpConstantNull", of_type.name, into=self.head)
        known.append(self.construct(of_type))
        return known[-1]

    def construct(self, of_type):
        parts, left = [], len(of_type.parts)
        while left:
            pieces = [each for each in self.vectors() if self.values[each] and len(each.parts) <= left]
            may_take_piece = of_type.kind == "Vector" and pieces and self.rng.random() < 0.5
            part = self.rng.choice(pieces) if may_take_piece else of_type.parts[-left]
            parts.append(self.value(part))
            left -= len(part.parts) if may_take_piece else 1
        return self.emit("OpCompositeConstruct", of_type.name, *parts)

    def vectors(self):
        return [each for each in self.types if each.kind == "Vector"]

    def path(self, of_type, to_scalar=False):
        indices = []
        while of_type.parts and (to_scalar or not indices or self.rng.random() < 0.5):
            indices.append(self.rng.choice([0, len(of_type.parts) - 1, self.rng.randrange(len(of_type.parts))]))
            of_type = of_type.parts[indices[-1]]
        return indices, of_type

    def index(self, of_type):
        return self.emit("OpUMod", "uint", self.value(_UINT), f"%u{len(of_type.parts)}")

    def extract(self, of_type):
        indices, part = self.path(of_type)
        self.values[part].append(self.emit("OpCompositeExtract", part.name, self.value(of_type), *indices))

    def insert(self, of_type):
        indices, part = self.path(of_type)
        return self.emit("OpCompositeInsert", of_type.name, self.value(part), self.value(of_type), *indices)

    def rebuild(self, of_type):
        whole, changed = self.value(of_type), self.rng.randrange(2 * len(of_type.parts))
        parts = [
            self.value(part) if n == changed else self.emit("OpCompositeExtract", part.name, whole, n)
            for n, part in enumerate(of_type.parts)
        ]
        return self.emit("OpCompositeConstruct", of_type.name, *parts)

    def shuffle(self, of_type):
        first, second = self.rng.choices(self.vectors(), k=2)
        lanes = [self.rng.randrange(len(first.parts) + len(second.parts)) for _ in of_type.parts]
        return self.emit("OpVectorShuffle", of_type.name, self.value(first), self.value(second), *lanes)

    def dynamic(self, of_type):
        self.values[_UINT].append(self.emit("OpVectorExtractDynamic", "uint", self.value(of_type), self.index(of_type)))
        operands = [self.value(of_type), self.value(_UINT), self.index(of_type)]
        return self.emit("OpVectorInsertDynamic", of_type.name, *operands)

    def add(self, of_type):
        return self.emit("OpIAdd", of_type.name, self.value(of_type), self.value(of_type))

    def memory(self, of_type):
        variable = self.emit("OpVariable", f"Function_{of_type.name}", "Function", into=self.variables)
        self.code.append(f"OpStore {variable} {self.value(of_type)}")
        for _ in range(self.rng.randrange(4)):
            indices, part = self.path(of_type)
            operands = [f"%u{index}" for index in indices]
            if of_type.kind != "Struct" and self.rng.random() < 0.3:
                operands[0] = self.index(of_type)
            pointer = self.emit("OpAccessChain", f"Function_{part.name}", variable, *operands)
            if self.rng.random() < 0.5:
                self.code.append(f"OpStore {pointer} {self.value(part)}")
            else:
                self.values[part].append(self.emit("OpLoad", part.name, pointer))
        return self.emit("OpLoad", of_type.name, variable)

    def loop(self, of_type):
        first, before = self.value(of_type), self.label
        header, merge, carried, count, step = (self.fresh() for _ in range(5))
        self.code += [f"OpBranch {header}", f"{header} = OpLabel"]
        at, self.label = len(self.code), header
        self.values[of_type] += [carried] * 4
        last = self.rng.choice([self.insert, self.rebuild, self.memory])(of_type)
        self.code[at:at] = [
            f"{carried} = OpPhi %{of_type.name} {first} {before} {last} {header}",
            f"{count} = OpPhi %uint %u0 {before} {step} {header}",
        ]
        self.code.append(f"{step} = OpIAdd %uint {count} %u1")
        again = self.emit("OpULessThan", "bool", step, self.rng.choice(["%u2", "%trips"]))
        self.code += [f"OpLoopMerge {merge} {header} None", f"OpBranchConditional {again} {header} {merge}"]
        self.code.append(f"{merge} = OpLabel")
        self.label = merge
        return self.rng.choice([carried, last])

    def call(self, of_type):
        function, whole, word = self.fresh(), self.fresh(), self.fresh()
        outer = self.code, self.values
        self.code = [f"{function} = function %{of_type.name} DontInline ({whole}: %{of_type.name}, {word}: %uint)"]
        self.values = {each: [] for each in self.types} | {of_type: [whole], _UINT: [word]}
        result = self.rng.choice([self.insert, self.rebuild])(of_type)
        self.functions += [*self.code, f"OpReturnValue {result}", "end"]
        self.code, self.values = outer
        return self.emit("OpFunctionCall", of_type.name, function, self.value(of_type), self.value(_UINT))

    def text(self):
        self.code += ["%trips = read 0", *[f"%word{n}_ = read {n}" for n in range(1, 8)]]
        self.values[_UINT] += [f"%word{n}_" for n in range(1, 8)]
        for _ in range(self.rng.randrange(3, 16)):
            of_type = self.rng.choice(self.types[1:])
            steps = [self.extract, self.insert, self.construct, self.rebuild, self.memory, self.loop, self.call]
            steps += [self.shuffle, self.shuffle, self.dynamic, self.add] * (of_type.kind == "Vector")
            if result := self.rng.choice(steps)(of_type):
                self.values[of_type].append(result)
        for word in range(self.rng.randrange(1, 8)):
            of_type = self.rng.choice(self.types[1:])
            indices, _ = self.path(of_type, to_scalar=True)
            self.code.append(f"write {word} {self.emit('OpCompositeExtract', 'uint', self.value(of_type), *indices)}")
        main = ["%main = function %void ()", *self.variables, *self.code, "OpReturn", "end"]
        return "\n".join([*self.head, *self.functions, *main])


def program(seed):
    return sketches.assemble(_Program(random.Random(seed)).text(), ENV)


def job(seed):
    """Keywords of `spirula.run`."""
    rng = random.Random(seed)
    return {"buffers": {"0.0": [rng.randrange(4), *rng.sample(range(100, 1000), 7)]}}
