"""Building one module: legalize, optimize, validate and reflect it.

A legal module is read and validated once on the way in, and once on the way out; that second reading is reflected.
"""

from __future__ import annotations

from spirula._core.formats.names import without_names
from spirula._core.formats.reader import read_module
from spirula._core.ir.module import Module
from spirula._core.legalize.options import Change
from spirula._core.pipeline.assurance import Assurance
from spirula._core.pipeline.keywords import BuildOptions, checked
from spirula._core.pipeline.legalization import Legalization
from spirula._core.pipeline.optimization import Neighbours, Optimization
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import work_on
from spirula._core.reflect.document import Row, to_json
from spirula._core.reflect.reflector import reflect_module


class Products(Record):
    """What a worker sends back: the contents of the two files, and what there is to say about them."""

    binary: bytes
    reflection: bytes
    input_size: int
    changes: tuple[str, ...]
    warnings: tuple[str, ...]
    verdict: str | None = None


class Built:
    """`changes` has a line for each thing that was legalized. `warnings` has some of those, and the later steps'."""

    def __init__(
        self, binary: bytes, document: Row, changes: list[Change], assurance: Assurance, warnings: tuple[str, ...]
    ) -> None:
        self.binary = binary
        self.document = document
        self.changes = tuple(map(str, changes))
        self.warnings = tuple(str(change) for change in changes if change.is_warning) + warnings + assurance.warnings
        self.verdict = assurance.wording

    def products(self, input_size: int) -> Products:
        reflection = to_json(self.document).encode()
        return Products(self.binary, reflection, input_size, self.changes, self.warnings, self.verdict)


class Builder:
    """The work that these keywords ask for, which can be pickled and done on any number of modules."""

    def __init__(self, options: BuildOptions) -> None:
        self.is_among_many = False  # Then a module need not have the constants and the entry point that are named.
        self.neighbours = Neighbours()
        self.keywords = keywords = checked(options, BuildOptions.__optional_keys__)
        self._legalization = Legalization(keywords)
        self.target = self._legalization.target
        self._optimization = Optimization(keywords, self.target)
        requested = {name: value for name, value in keywords.items() if value not in (False, None, [], {})}
        requested |= {"keep_outputs": keywords["keep_outputs"]} if "keep_outputs" in keywords else {}
        defaults = {"level": "O", "debug_values": self._legalization.options.debug_values}
        self.settings = repr(sorted((defaults | requested).items()))  # differs whenever the output may

    def __reduce__(self) -> tuple[type[Builder], tuple[BuildOptions], dict[str, bool]]:
        return Builder, (self.keywords,), {"is_among_many": self.is_among_many}

    def products(self, source: bytes) -> Products:
        return work_on(source, self.target, self._products)

    def _products(self, original: bytes) -> Products:
        return self.build(original).products(len(original))

    def build(self, original: bytes) -> Built:
        with self._optimization.trusting(original, legalizes=True):
            return self._build(original)

    def _build(self, original: bytes) -> Built:
        legal = self._legalization.run(original)
        optimization = self._optimization_of(legal.module).for_legalized(legal)
        optimization.neighbours = self.neighbours
        warnings = tuple(optimization.doubts)
        optimization.keeps_names = strips_names = bool(self.keywords.get("strip_debug"))
        binary, module, assurance = legal.binary, legal.module, legal.assurance
        if not optimization.is_idle:
            # An error that legalization has had its turn at, and left, is the input's after all.
            with optimization.trusting(binary):
                warnings += optimization.apply(module)
                binary, written = optimization.write(module, binary)
            assurance = assurance.then(optimization.verify(legal.binary, binary))
            module = written or read_module(binary)
        document = reflect_module(module)
        module.release()
        return Built(without_names(binary) if strips_names else binary, document, legal.changes, assurance, warnings)

    def _optimization_of(self, module: Module) -> Optimization:
        if not self.is_among_many:
            return self._optimization
        from spirula._core.pipeline.reflection import declared_in

        name = self.keywords.get("entry")
        own: BuildOptions = {
            "spec": declared_in(module, self.keywords.get("spec") or {}),
            "entry": name if any(entry.name == name for entry in module.entry_points) else None,
        }
        return Optimization(self.keywords | own, self.target)
