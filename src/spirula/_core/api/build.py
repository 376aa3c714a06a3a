"""`spirula.build`: legalize, optimize, validate and reflect one module.

A legal module is read and validated once on the way in, and once on the way out; that second reading is reflected.
"""

from __future__ import annotations

from spirula._core.api.legalize import legalize_binary, without_pointer_relaxations
from spirula._core.api.optimize import Optimization, OptimizeOptions
from spirula._core.formats.reader import read_module
from spirula._core.hints import TYPE_CHECKING, Iterable, Mapping, Unpack, cast
from spirula._core.legalize.options import Change, Options
from spirula._core.pipeline.boundary import ApiCall, Source, TargetOptions
from spirula._core.pipeline.record import Record
from spirula._core.pipeline.steps import work_on
from spirula._core.reflect.document import Row, to_json
from spirula._core.reflect.reflector import reflect_module

if TYPE_CHECKING:
    from spirula._core.reflect.views import Reflection

_LEGALIZER_KEYWORDS = ("allow_copies", "debug_values")
_NOT_OPTIMIZING = {
    "level",
    "opaque",
    "skip_validation",
    "verify",
    *_LEGALIZER_KEYWORDS,
    *TargetOptions.__optional_keys__,
}


class BuildOptions(OptimizeOptions, total=False):
    """The keywords of `optimize` and of `legalize`."""

    allow_copies: bool
    debug_values: bool


class BuiltModule(Record):
    """A valid module and its reflection. `changes` has a line for each thing that was legalized, with the reason.

    `warnings` are those of the changes that may alter what the shader does, which only `allow_copies` permits.
    """

    binary: bytes
    reflection: Reflection
    changes: tuple[str, ...]
    warnings: tuple[str, ...]


class Products(Record):
    """What a worker sends back: the contents of the two files, and what there is to say about them."""

    binary: bytes
    reflection: bytes
    input_size: int
    changes: tuple[str, ...]
    warnings: tuple[str, ...]


def build(source: Source, **options: Unpack[BuildOptions]) -> BuiltModule:
    """Legalize, optimize, validate and reflect a module. The keywords are those of `optimize` and `legalize`."""
    from spirula._core.api.reflect import as_reflection

    with ApiCall():
        builder = Builder(options)
        binary, document, changes = work_on(source, builder.target, builder.build)
        return BuiltModule(binary, as_reflection(document), *_as_lines(changes))


class Builder:
    """Checked options, which can be pickled and applied to any number of modules."""

    def __init__(self, options: BuildOptions) -> None:
        self._options = cast(BuildOptions, {name: _settled(name, value) for name, value in options.items()})
        self._optimization = Optimization(
            cast(OptimizeOptions, {k: v for k, v in self._options.items() if k not in _LEGALIZER_KEYWORDS})
        )
        self.target = self._optimization.target = without_pointer_relaxations(self._optimization.target)
        requested = {name: value for name, value in self._options.items() if value not in (False, None, [], {})}
        requested["debug_values"] = bool(options.get("debug_values", True))
        self._optimizes = options.get("level") != "O0" or not _NOT_OPTIMIZING.issuperset(requested)
        self.settings = repr(sorted({"level": "O", **requested}.items()))  # differs whenever the output may

    def __reduce__(self) -> tuple[type[Builder], tuple[BuildOptions]]:
        return Builder, (self._options,)

    def products(self, source: bytes) -> Products:
        return work_on(source, self.target, self._products)

    def _products(self, original: bytes) -> Products:
        binary, document, changes = self.build(original)
        return Products(binary, to_json(document).encode(), len(original), *_as_lines(changes))

    def build(self, original: bytes) -> tuple[bytes, Row, list[Change]]:
        with self._optimization.trusting(original, legalizes=True):
            return self._build(original)

    def _build(self, original: bytes) -> tuple[bytes, Row, list[Change]]:
        options, optimization = self._options, self._optimization
        legalizing = Options(
            list(options.get("opaque", ())),
            allow_copies=bool(options.get("allow_copies")),
            debug_values=bool(options.get("debug_values", True)),
            preserves_resources=bool(options.get("preserve_bindings") or options.get("preserve_interface")),
        )
        legal = legalize_binary(
            original,
            self.target,
            legalizing,
            skip_validation=optimization.skip_validation,
            verify=optimization.verifies,
        )
        binary, module = legal.binary, legal.module
        if self._optimizes:
            # An error that legalization has had its turn at, and left, is the input's after all.
            with optimization.trusting(binary):
                optimization.apply(module)
            binary, written = optimization.write(module, binary)
            optimization.verify(legal.binary, binary)
            module = written or read_module(binary)
        document = reflect_module(module)
        module.release()
        return binary, document, legal.changes


def _settled(name: str, value: object) -> object:
    """A copy that can be used twice, pickled and compared, even of an iterator."""
    if isinstance(value, Mapping):
        return dict(value)
    if name in ("opaque", "passes") and isinstance(value, Iterable):
        return [value] if isinstance(value, str) else sorted(value)
    return value


def _as_lines(changes: list[Change]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(map(str, changes)), tuple(str(change) for change in changes if change.is_warning)
