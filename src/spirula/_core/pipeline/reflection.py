"""Reflecting one module, or the stages of a pipeline."""

from __future__ import annotations

from spirula._core.errors import InputError, UsageError
from spirula._core.formats.reader import read_module, skim_module
from spirula._core.grammar import op
from spirula._core.hints import TYPE_CHECKING, Iterable
from spirula._core.ir.describe import input_error, quoted
from spirula._core.ir.module import Module
from spirula._core.ir.target import Target
from spirula._core.pipeline.boundary import ApiCall, Source, source_path
from spirula._core.pipeline.steps import load_binary, read_well_formed
from spirula._core.reflect.document import Row
from spirula._core.reflect.reflector import reflect_module

if TYPE_CHECKING:
    from spirula._core.pipeline.keywords import SpecValues


def reflection_document(source: Source, spec: SpecValues | None, target: Target) -> Row:
    with ApiCall():
        binary = load_binary(source, target)
        module = skim_module(binary) or read_well_formed(binary)
        document = _reflect(module, binary, spec, target)
        module.release()
        return document


def reflection_documents(sources: Iterable[Source], spec: SpecValues, target: Target) -> list[tuple[Row, str | None]]:
    """Each with its file. A constant need only be in one of the modules."""
    documents: list[tuple[Row, str | None]] = []
    unclaimed = dict(spec)
    for source in list(sources):
        file = source_path(source) or None
        with ApiCall():
            try:
                binary = load_binary(source, target)
                module = skim_module(binary) or read_well_formed(binary)
                own = declared_in(module, spec)
                document = _reflect(module, binary, own, target)
                module.release()
            except InputError as error:
                if file is None or file in error.message:
                    raise
                raise InputError(f"{file}: {error.message}", error.args[1]) from None
        unclaimed = {key: value for key, value in unclaimed.items() if key not in own}
        documents.append((document, file))
    if unclaimed:
        missing = str(next(iter(unclaimed)))
        raise UsageError(f"no module has the specialization constant {missing!r}; reflect without --spec to list them")
    return documents


def pipeline_document(modules: list[tuple[Row, str | None]], names: list[str], target: Target) -> Row:
    from spirula._core.reflect.pipeline import Stage, merge_stages

    stages = [Stage(entry, each["data_types"], file) for each, file in modules for entry in each["entry_points"]]
    known = dict.fromkeys(stage.entry["name"] for stage in stages)
    for name in names:
        if name not in known:
            raise UsageError(f"no module has an entry point {name!r}; there is {', '.join(map(repr, known)) or 'none'}")
    chosen = [stage for stage in stages if not names or stage.entry["name"] in names]
    with ApiCall():
        return merge_stages(chosen, target)


def declared_in(module: Module, spec: SpecValues) -> SpecValues:
    from spirula._core.semantics.specialization import spec_constants

    declared = spec_constants(module)
    keys = {*map(str, declared), *(inst.name for insts in declared.values() for inst in insts)}
    return {key: value for key, value in spec.items() if str(key) in keys}


def _reflect(module: Module, binary: bytes, spec: SpecValues | None, target: Target) -> Row:
    for entry in module.entry_points:
        if entry.target.op != op.Function:
            raise InputError(f"entry point `{entry.name}` names {quoted(entry.target)}, which is not a function")
    overrides = None
    if spec:
        from spirula._core.semantics.specialization import resolve_spec

        overrides = resolve_spec(module, spec)
    try:
        return reflect_module(module, overrides)
    except (ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        # Validation would cost more than reflection, so it only runs to explain a module that makes no sense.
        from spirula._core.validate.gate import errors_in

        if errors := [problem for problem in errors_in(read_module(binary), target) if not problem.is_fixable]:
            raise input_error("the module is too broken to reflect", errors) from None
        raise
