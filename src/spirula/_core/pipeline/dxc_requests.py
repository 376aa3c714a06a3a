"""The work that DXC leaves to its optimizer, and that its raw output shows to be wanted.

Only debug info is a sure sign: DXC's command line, or the source with `[[vk::combinedImageSampler]]`. Without it, the
raw module is byte for byte that of a shader with `register`s and no such wish, whose bindings must stay. So what only
looks like a request gets a warning that names the flag.
"""

from __future__ import annotations

from spirula._core.grammar import Decoration, StorageClass, debug, op
from spirula._core.hints import Final
from spirula._core.ir.describe import quoted
from spirula._core.ir.module import Module
from spirula._core.ir.nodes import STRING, Inst
from spirula._core.legalize.options import Change
from spirula._core.optimize.options import SPLIT_ARRAYS, SPLIT_BOTH, SWITCH_ON_INDICES, Options
from spirula._core.optimize.rewrites.bindings import Binding, binding_of, bound_variables, destination
from spirula._core.pipeline.keywords import BuildOptions, names_in
from spirula._core.pipeline.legalization import Legalized
from spirula._core.reflect.access.origins import entry_point_usage
from spirula._core.semantics.contents import without_arrays
from spirula._core.semantics.images import ImageType

_FLATTEN: Final = "fspv-flatten-resource-arrays"
_ATTRIBUTE: Final = "vk::combinedImageSampler"


class DxcRequests:
    """`keywords` are the user's with the sure requests added, `changes` say which those are, and `doubts` the rest."""

    def __init__(self, legal: Legalized, keywords: BuildOptions, options: Options) -> None:
        module = legal.module
        self.keywords = keywords.copy()
        self.changes: list[Change] = []
        self.doubts: list[str] = []
        self._options = options
        self._splits = SPLIT_ARRAYS in options.sweeps
        variables = [each for each in bound_variables(module) if each.op == op.Variable]
        if flags := _command_line(module):
            self._follow(flags, variables)
        elif not self._splits and SPLIT_ARRAYS not in options.disabled:
            if not any(change.kind == "split-resource" for change in legal.changes):  # Then DXC always leaves room.
                self._doubt_arrays(variables)
        if pairs := _pairs(variables):
            self._combine(module, pairs)

    def _follow(self, flags: set[str], variables: list[Inst]) -> None:
        has_arrays = any(each.data_type.op == op.TypeArray for each in variables)
        if _FLATTEN in flags and has_arrays and SPLIT_ARRAYS not in self._options.disabled:
            self.keywords["passes"] = [*names_in(self.keywords.get("passes", ())), SWITCH_ON_INDICES, SPLIT_ARRAYS]
            self._splits = True
            self._note("gave each element of an array of descriptors a binding", _FLATTEN)
        if "fspv-preserve-bindings" in flags:
            self.keywords["preserve_bindings"] = True
            self._note("kept the unused resources", "fspv-preserve-bindings")
        if "fspv-preserve-interface" in flags:
            self.keywords["preserve_interface"] = True
            self._note("kept the unused inputs and outputs", "fspv-preserve-interface")

    def _note(self, message: str, flag: str) -> None:
        self.changes.append(Change("dxc-request", message, f"DXC was given -{flag}"))

    def _doubt_arrays(self, variables: list[Inst]) -> None:
        """With the flag, DXC numbers all kinds of resource in one run, in which an array takes its length."""
        by_set: dict[int, list[Inst]] = {}
        for variable in sorted(variables, key=binding_of):
            by_set.setdefault(binding_of(variable)[0], []).append(variable)
        for members in by_set.values():
            starts = [binding_of(each)[1] for each in members]
            ends = [start + _length(each) for start, each in zip(starts, members, strict=True)]
            arrays = [each for each in members[:-1] if _length(each) > 1]
            if arrays and starts == [0, *ends[:-1]] and len({_register_kind(each) for each in members}) > 1:
                self.doubts.append(
                    f"{quoted(arrays[0])} stays one binding, though the numbers leave room for each element; "
                    f"if DXC was given -{_FLATTEN}, add --{SPLIT_BOTH}, and if not, --disable {SPLIT_BOTH}"
                )

    def _combine(self, module: Module, pairs: list[tuple[Inst, Inst]]) -> None:
        marked = _marked_names(module)
        usages = list(entry_point_usage(module).values())
        sampled = {pair for usage in usages for pair in usage.samplings}
        used = {variable for usage in usages for variable in usage.variables}
        for image, sampler in pairs:
            group, first = destination(image, self._options)
            is_parted = (group, first) != destination(sampler, self._options)
            if is_parted or (group, first) in self._options.convert_to_sampled_image:
                continue
            if image.name in marked and sampler.name in marked:
                added = [f"{group}:{first + index}" for index in range(_length(image) if self._splits else 1)]
                given = names_in(self.keywords.get("convert_to_sampled_image", ()))
                self.keywords["convert_to_sampled_image"] = given + added
                message = f"combined {quoted(image)} and {quoted(sampler)}"
                self.changes.append(Change("dxc-request", message, f"they have [[{_ATTRIBUTE}]]"))
            elif image in used and (image, sampler) not in sampled:
                self.doubts.append(
                    f"{quoted(image)} shares its binding with {quoted(sampler)}, but is never sampled with it, so it "
                    f"stays a SAMPLED_IMAGE; if they have [[{_ATTRIBUTE}]], "
                    f"add --convert-to-sampled-image {group}:{first}"
                )


def _command_line(module: Module) -> set[str]:
    """The flags without their dash or slash. Empty unless they are known, and DXC left its optimizer out."""
    lines = [inst.text for inst in module.processes if inst.text.startswith("dxc-cl-option:")]
    entries = [inst for inst in module.globals if inst.op == debug.DebugEntryPoint] if module.imports else []
    lines += [inst.args[3].text for inst in entries if len(inst.args) > 3 and inst.args[3].op == op.String]
    flags = {word[1:] for line in lines for word in line.split() if word[0] in "-/"}
    return flags if "fcgl" in flags else set()


def _length(variable: Inst) -> int:
    return max(1, variable.data_type.part_count) if variable.data_type.is_array else 1


def _register_kind(variable: Inst) -> str:
    """HLSL's letter, where `t` stands for `u` too."""
    element = without_arrays(variable.data_type)
    if variable.storage_class == StorageClass.Uniform and element.has_decoration(Decoration.Block):
        return "b"
    return "s" if element.op == op.TypeSampler else "t"


def _pairs(variables: list[Inst]) -> list[tuple[Inst, Inst]]:
    """Each texture and sampler that have a binding to themselves."""
    sharing: dict[Binding, list[Inst]] = {}
    for variable in variables:
        sharing.setdefault(binding_of(variable), []).append(variable)
    pairs: list[tuple[Inst, Inst]] = []
    for group in sharing.values():
        images = [each for each in group if _is_texture(without_arrays(each.data_type))]
        samplers = [each for each in group if without_arrays(each.data_type).op == op.TypeSampler]
        if len(group) == 2 and images and samplers:
            pairs.append((images[0], samplers[0]))
    return pairs


def _is_texture(element: Inst) -> bool:
    return element.op == op.TypeImage and not ImageType(element).is_storage and ImageType(element).can_have_levels


def _marked_names(module: Module) -> set[str]:
    """The names that are certainly declared with the attribute. The source isn't preprocessed."""
    texts = [arg.text for inst in module.sources for arg in inst.args if arg.op == STRING]
    names: set[str] = set()
    for text in [text for text in texts if _ATTRIBUTE in text]:
        import re

        plain = re.sub(r'"(?:\\.|[^"\\\n])*"?|//.*|/\*(?s:.*?)(?:\*/|\Z)', " ", re.sub(r"\\\r?\n", "", text))
        for statement in _unconditional(plain).split(";"):
            attributes, _, declaration = statement.rpartition("]]")
            if _ATTRIBUTE in attributes:
                names.update(re.findall(r"\w+", declaration.partition(":")[0].partition("[")[0])[-1:])
    return names


def _unconditional(source: str) -> str:
    """A directive, and each line that one may leave out, becomes the end of a statement."""
    lines: list[str] = []
    depth = 0
    for line in source.splitlines():
        directive = line.lstrip()[1:].lstrip() if line.lstrip().startswith("#") else None
        depth += 0 if directive is None else directive.startswith("if") - directive.startswith("endif")
        lines.append(line if directive is None and depth == 0 else ";")
    return "\n".join(lines)
