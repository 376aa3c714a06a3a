"""Dropping the capabilities, extensions and instruction sets that a module declares and doesn't use.

    OpCapability RayQueryKHR
    OpCapability Shader                  ->    OpCapability Shader
    OpExtension "SPV_KHR_ray_query"

Each is a demand on the device. Many are needed for reasons that the grammar doesn't record (a run-time array of
descriptors, a 64-bit atomic), so only those in `removable.py` can go, for which every such reason has a rule.
"""

from __future__ import annotations

from spirula._core.grammar import AddressingModel, Capability
from spirula._core.grammar.specs import is_unknown_set
from spirula._core.hints import Final
from spirula._core.ir.module import Module, declares_unknown
from spirula._core.ir.nodes import Inst, literal
from spirula._core.rewrite.capabilities import removable
from spirula._core.rewrite.capabilities.needs import Needs, availability_of
from spirula._core.rewrite.capabilities.usage import Usage

_NON_SEMANTIC: Final = "SPV_KHR_non_semantic_info"
_removable_extensions: Final[set[str]] = set()


def trim_capabilities(module: Module) -> list[Inst]:
    """Returns the OpCapability, OpExtension and OpExtInstImport instructions that were dropped."""
    declared = module.declared_capabilities()
    candidates = [capability for capability in declared if capability in removable.CAPABILITIES]
    if not (candidates or module.imports or module.extensions):
        return []
    before = module.capabilities + module.extensions + module.imports
    is_known = _is_known(module)
    needs = Needs(module.version, candidates if is_known else [], _unclaimed_extensions(module) if is_known else [])
    usage = Usage(module, needs)
    module.imports = [inst for inst in module.imports if usage.uses_import(inst) or _is_mentioned(module, inst)]
    if needs.in_doubt:
        kept = _needed(declared, needs)
        module.capabilities = [inst for inst in module.capabilities if inst.capability in kept]
        _drop_addresses(module, [capability for capability in declared if capability not in kept])
    if module.extensions and is_known:
        unused = _unused_extensions(module, needs)
        module.extensions = [inst for inst in module.extensions if inst.extension_name not in unused]
    after = dict.fromkeys(module.capabilities + module.extensions + module.imports)
    return [inst for inst in before if inst not in after]


def has_unused_speculation(module: Module) -> bool:
    declared = module.declared_capabilities()
    needs = Needs(module.version, [capability for capability in declared if capability in removable.SPECULATIVE], [])
    if needs.is_settled or not _is_known(module):
        return False
    Usage(module, needs)
    kept = _needed(declared, needs)
    return not needs.in_doubt <= kept


def _is_known(module: Module) -> bool:
    """What the grammar lacks may need anything."""
    return not declares_unknown(module) and not any(is_unknown_set(imported.text) for imported in module.imports)


def _is_mentioned(module: Module, imported: Inst) -> bool:
    """A non-semantic instruction may have any id as an operand."""
    if not any(inst.text.startswith("NonSemantic.") for inst in module.imports):
        return False
    return any(imported in inst.args for inst in module.instructions())


def _drop_addresses(module: Module, dropped: list[int]) -> None:
    has_addresses = module.addressing_model == AddressingModel.PhysicalStorageBuffer64
    if has_addresses and Capability.PhysicalStorageBufferAddresses in dropped:
        module.memory_model[0].args[0] = literal(AddressingModel.Logical)


def _needed(declared: list[int], needs: Needs) -> set[int]:
    offered = {option for choice in needs.choices for option in choice if option not in removable.REPLACEABLE}
    wanted = offered.union(needs.required)
    kept = {capability for capability in declared if capability in wanted or capability not in removable.CAPABILITIES}
    enabled = {implied for capability in declared if capability in kept for implied in _implied(capability)}
    # What is left may be the only way to something that is used, or imply a capability that must stay.
    choices = [[capability] for capability in needs.required] + sorted(map(list, needs.choices), key=len)
    for capability in declared:
        choices += [[implied] for implied in _implied(capability) if implied not in removable.CAPABILITIES]
    for choice in choices:
        if enabled.isdisjoint(choice):
            for capability in _ways_to(choice, declared)[:1]:
                kept.add(capability)
                enabled.update(_implied(capability))
    return kept


def _ways_to(choice: list[int], declared: list[int]) -> list[int]:
    """The declared capabilities that enable one of these, best first. Ray queries come before a ray pipeline."""
    direct = [capability for capability in choice if capability in declared]
    ways = direct or [capability for capability in declared if any(each in choice for each in _implied(capability))]
    return [capability for capability in ways if capability not in removable.SPECULATIVE] or ways[::-1]


def _implied(capability: int) -> list[int]:
    """The capability, then all that it implies."""
    found = [capability]
    index = 0
    while index < len(found):
        found += [each for each in availability_of("Capability", found[index]).capabilities if each not in found]
        index += 1
    return found


def _unused_extensions(module: Module, needs: Needs) -> list[str]:
    sets = [inst.text for inst in module.imports]  # Those of AMD bear the names of their extensions.
    unused = [name for name in _unclaimed_extensions(module) if name not in sets]
    declared = module.extension_names()
    for choice in sorted(needs.extension_choices, key=len) if unused else []:
        ways = [name for name in choice if name in declared]
        if ways and all(name in unused for name in ways):
            unused = [name for name in unused if name != ways[0]]
    return unused if any(name.startswith("NonSemantic.") for name in sets) else [*unused, _NON_SEMANTIC]


def _unclaimed_extensions(module: Module) -> list[str]:
    """Those that can go, and that no declared capability comes from."""
    if not module.extensions:
        return []
    claimed: set[str] = set()
    for capability in module.declared_capabilities():
        for implied in _implied(capability):
            claimed.update(availability_of("Capability", implied).extensions)
    return [name for name in module.extension_names() if name not in claimed and _can_go(name)]


def _can_go(extension: str) -> bool:
    if not _removable_extensions:
        names = [name for each in removable.CAPABILITIES for name in availability_of("Capability", each).extensions]
        _removable_extensions.update(names + removable.PLAIN_EXTENSIONS)
    return extension in _removable_extensions
