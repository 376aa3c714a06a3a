"""The steps of a link. They look only at declarations and calls, so the code in functions may still be illegal."""

from __future__ import annotations

from spirula._core.ir.module import Module
from spirula._core.link.joined import Input, Joined
from spirula._core.link.preamble import empty_module, join_preambles
from spirula._core.link.resources import merge_library_descriptors, merge_resources
from spirula._core.link.symbols import Symbols
from spirula._core.link.workgroup_size import keep_workgroup_sizes
from spirula._core.rewrite.interfaces import update_interfaces


def link_modules(
    inputs: list[Input],
    *,
    create_library: bool = False,
    allow_partial_linkage: bool = False,
    allow_pointer_mismatch: bool = False,
    use_highest_version: bool = False,
) -> Module:
    """One module made of the inputs' instructions, which are used up."""
    joined = Joined(inputs, empty_module(inputs))
    join_preambles(joined, use_highest_version=use_highest_version)
    joined.merge_equal_declarations()
    keep_workgroup_sizes(joined)

    symbols = Symbols(joined, allow_pointer_mismatch=allow_pointer_mismatch)
    symbols.resolve(allow_missing=allow_partial_linkage)
    if not joined.module.entry_points and not create_library:
        joined.report(
            "link-no-entry-point", "no module has an entry point", help="to make a library, pass --create-library"
        )
    symbols.drop_linkage(create_library=create_library, keep_stubs=allow_partial_linkage)
    symbols.forbid_inlining()
    _settle(joined)
    symbols.cast_mismatched_pointers()

    merge_resources(joined)
    if create_library and any(function.is_exported for function in joined.module.functions):
        merge_library_descriptors(joined)
    _settle(joined)
    update_interfaces(joined.module)
    return joined.module


def _settle(joined: Joined) -> None:
    joined.stop_if_wrong()
    joined.merge_equal_declarations()  # Two pointer or function types are equal once their structs are merged.
    joined.sweep()
