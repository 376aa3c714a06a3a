"""What a module declares, read from its words alone, and made-up contents for it.

A resource's contents follow from the place that it had before any rewrite. `tagged` writes that place into its name,
which rewrites keep: `at_0_2`, then `at_0_2[1]` or `at_0_2_sampler`.
"""

import re
import struct
from dataclasses import dataclass

from support.vkrun import instructions

SAMPLER, COMBINED_IMAGE, SAMPLED_IMAGE, STORAGE_IMAGE, UNIFORM_BUFFER, STORAGE_BUFFER = 0, 1, 2, 3, 6, 7
UNIFORM_CONSTANT, INPUT, UNIFORM, OUTPUT, PUSH_CONSTANT, STORAGE = 0, 1, 2, 3, 9, 12
BUFFER_BLOCK, ROW_MAJOR, ARRAY_STRIDE, MATRIX_STRIDE, LOCATION, BINDING, SET, OFFSET = 3, 4, 6, 7, 30, 33, 34, 35
STAGE_BITS = {0: 0x1, 1: 0x2, 2: 0x4, 3: 0x8, 4: 0x10, 5: 0x20}  # by execution model
VIEW_TYPES = {(0, 0): 0, (1, 0): 1, (2, 0): 2, (3, 0): 3, (0, 1): 4, (1, 1): 5, (3, 1): 6}  # by Dim and Arrayed
UNSUPPORTED_CAPABILITIES = {4439: "views", 4472: "ray queries", 5347: "addresses", 5128: "heaps"}
UNBOUNDED_LENGTH = 16
NAME, DECORATE = 5, 71
BEFORE_NAMES = {3, 2, 4, 7, 10, 11, 14, 15, 16, 17, 331}


class UnsupportedError(Exception):
    """The shaders need something that isn't supplied."""


def encoded(code, parts):
    words = [word for op, args in parts for word in (op | len(args) + 1 << 16, *args)]
    return code[:20] + struct.pack(f"<{len(words)}I", *words)


def text_of(words):
    return struct.pack(f"<{len(words)}I", *words).partition(b"\0")[0]


def tagged(code):
    """The module, with each resource named after its set and binding."""
    marks, parts = Module(code).marks, instructions(code)
    names = {
        target: f"at_{marks.get((target, None, SET), 0)}_{value}".encode().ljust(28, b"\0")
        for (target, _, kind), value in marks.items()
        if kind == BINDING
    }
    parts = [(op, args) for op, args in parts if op != NAME or args[0] not in names]
    at = next(index for index, (op, _) in enumerate(parts) if op not in BEFORE_NAMES)
    new = [(NAME, (target, *struct.unpack("<7I", name)[: name.index(0) // 4 + 1])) for target, name in names.items()]
    return encoded(code, parts[:at] + new + parts[at:])


def with_sets_from(code, first):
    """A stage that is rewritten by itself may not fit the others' sets any more, so it can be given its own."""
    parts = instructions(code)
    moved = [(op, (*args[:2], args[2] + first) if op == DECORATE and args[1] == SET else args) for op, args in parts]
    return encoded(code, moved)


@dataclass
class Resource:
    place: tuple[int, int]
    kind: int
    count: int
    origin: str
    first_element: int
    type: int
    image: tuple[int, str] | None  # the view's type, and the struct code of a channel


class Module:
    def __init__(self, code):
        self.code, self.entry, self.model = code, b"", None
        self.types, self.constants, self.names, self.variables = {}, {}, {}, []
        self.marks = {}  # by id, member and decoration
        self.capabilities, self.mentioned = set(), set()
        for op, args in instructions(code):
            match op, args:
                case 15, (model, _, *name) if self.model is None:
                    self.entry, self.model = text_of(name), model
                case 17, (capability,):
                    self.capabilities.add(capability)
                case 5, (target, *name):
                    self.names[target] = text_of(name).decode(errors="replace")
                case 71, (target, decoration, *values):
                    self.marks[target, None, decoration] = values[0] if values else 1
                case 72, (target, member, decoration, *values):
                    self.marks[target, member, decoration] = values[0] if values else 1
                case 43 | 50, (_, result, value, *_):
                    self.constants[result] = value
                case 59, (pointer, result, storage, *_):
                    self.variables.append((result, storage, self.types[pointer][2]))
                case 57 | 60 | 61 | 65 | 66 | 68 | 83, (_, _, base, *rest):  # all that can take a resource's variable
                    self.mentioned.update([base, *rest] if op == 57 else [base])
                case _, (result, *operands) if 19 <= op <= 32:
                    self.types[result] = op, *operands

    def resources(self):
        """Those that the code names."""
        if self.model not in STAGE_BITS:
            raise UnsupportedError("its stage")
        for capability in self.capabilities & UNSUPPORTED_CAPABILITIES.keys():
            raise UnsupportedError(UNSUPPORTED_CAPABILITIES[capability])
        for variable, storage, type_ in self.variables:
            if storage in (UNIFORM_CONSTANT, UNIFORM, STORAGE) and variable in self.mentioned:
                count = 1
                if self.types.get(type_, (0,))[0] in (28, 29):
                    count, type_ = self.length(type_), self.types[type_][1]
                origin, element = re.match(r"(at_\d+_\d+)(?:\[(\d+)\])?", self.names[variable]).groups()
                place = self.marks[variable, None, SET], self.marks[variable, None, BINDING]
                kind, image = self.descriptor(storage, type_)
                yield Resource(place, kind, count, origin, int(element or 0), type_, image)

    def descriptor(self, storage, type_):
        op, *operands = self.types.get(type_, (0,))
        if op == 30:
            is_storage = storage == STORAGE or (type_, None, BUFFER_BLOCK) in self.marks
            return STORAGE_BUFFER if is_storage else UNIFORM_BUFFER, None
        if op == 26:
            return SAMPLER, None
        if op not in (25, 27):
            raise UnsupportedError("an unknown kind of descriptor")
        texel, dim, _, arrayed, multisampled, sampled, *_ = operands if op == 25 else self.types[operands[0]][1:]
        if multisampled or (dim, arrayed) not in VIEW_TYPES:
            raise UnsupportedError("multisampled, buffer or input images")
        kind = COMBINED_IMAGE if op == 27 else STORAGE_IMAGE if sampled == 2 else SAMPLED_IMAGE
        return kind, (VIEW_TYPES[dim, arrayed], self.scalar(texel))

    def length(self, array):
        _, _, *length = self.types[array]
        return self.constants.get(length[0], UNBOUNDED_LENGTH) if length else UNBOUNDED_LENGTH

    def scalar(self, type_):
        """The struct code of a number, or of a vector's components."""
        match self.types[type_]:
            case 21, width, signed:
                return {8: "Bb", 16: "Hh", 32: "Ii", 64: "Qq"}[width][signed]
            case 22, width:
                return {16: "e", 32: "f", 64: "d"}[width]
            case 23, component, _:
                return self.scalar(component)
        raise UnsupportedError(f"an interface type with opcode {self.types[type_][0]}")

    def locations(self, storage):
        """The struct code of each location of the inputs or outputs."""

        def rows(type_):
            match self.types[type_]:
                case 24, column, count:
                    return rows(column) * count
                case 28, element, _:
                    return rows(element) * self.length(type_)
            if (code := self.scalar(type_)) not in "Iif":
                raise UnsupportedError("attributes or outputs that aren't 32 bits wide")
            return [code]

        return {
            location: code
            for variable, found, type_ in self.variables
            if found == storage and (variable, None, LOCATION) in self.marks
            for location, code in enumerate(rows(type_), self.marks[variable, None, LOCATION])
        }

    def fill(self, data, rng, type_, at=0, matrix=()):
        """Small integers, floats below 1, and matrices near the identity, so that loops end and triangles stay in view.

        `matrix` is the step between rows, and between columns.
        """

        def put(code, offset, value):
            data.extend(bytes(max(0, offset + 16 - len(data))))
            struct.pack_into(code, data, offset, value)

        match self.types[type_]:
            case 30, *members:
                for n, member in enumerate(members):
                    steps = [0, self.marks.get((type_, n, MATRIX_STRIDE), 0)]
                    steps = steps[::-1] if (type_, n, ROW_MAJOR) in self.marks else steps
                    self.fill(data, rng, member, at + self.marks[type_, n, OFFSET], steps)
            case 28, element, _ if self.types[element][0] == 23 and self.scalar(element) == "f":
                for x in range(self.length(type_)):  # Slang stores a matrix so.
                    for y in range(self.types[element][2]):
                        put("f", at + x * self.marks[type_, None, ARRAY_STRIDE] + 4 * y, (x == y) + rng.uniform(0, 0.1))
            case 28 | 29, element, *_:
                for n in range(self.length(type_)):
                    self.fill(data, rng, element, at + n * self.marks[type_, None, ARRAY_STRIDE], matrix)
            case 24, column, columns:
                code = self.scalar(column)
                down, across = (step or struct.calcsize(code) for step in matrix)
                for x in range(columns):
                    for y in range(self.types[column][2]):
                        put(code, at + x * across + y * down, (x == y) + rng.uniform(-0.1, 0.1))
            case op, *operands:
                code = self.scalar(type_)
                for n in range(operands[1] if op == 23 else 1):
                    put(code, at + n * struct.calcsize(code), number(rng, code))


def number(rng, code):
    return rng.uniform(0.05, 1) if code in "efd" else rng.randrange(3)
