"""`spec` and `entry` for many modules, of which only some need have each name."""

from __future__ import annotations

from spirula._core.batch.discovery import Input
from spirula._core.errors import InputError, UsageError
from spirula._core.pipeline.builder import Builder
from spirula._core.pipeline.reflection import declared_in
from spirula._core.pipeline.steps import load_binary, read_well_formed


def require_somewhere(inputs: list[Input], builder: Builder) -> None:
    """Reads modules only until every name has been seen."""
    spec, name = dict(builder.keywords.get("spec") or {}), builder.keywords.get("entry")
    for source in inputs:
        try:
            content = source.read()
            if not isinstance(content, bytes):
                continue
            module = read_well_formed(load_binary(content, builder.target))
        except InputError:
            continue  # Building it will say why.
        for key in declared_in(module, spec):
            del spec[key]
        if any(entry.name == name for entry in module.entry_points):
            name = None
        module.release()
        if not spec and name is None:
            return
    missing = f"the specialization constant {str(next(iter(spec)))!r}" if spec else f"the entry point {name!r}"
    raise UsageError(f"no module has {missing}; `spirula reflect` lists what one has")
