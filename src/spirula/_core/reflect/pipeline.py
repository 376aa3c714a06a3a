"""Several stages' reflections merged into one pipeline layout, with what stands in the way of a pipeline."""

from __future__ import annotations

from spirula._core.errors import printable
from spirula._core.hints import Final, final
from spirula._core.ir.target import Target
from spirula._core.reflect.bindings import MUTABLE, common_type, largest_count
from spirula._core.reflect.block_layouts import IRRELEVANT_TO_LAYOUT, BlockMember, Blocks, disagreement
from spirula._core.reflect.document import VERSION, Row
from spirula._core.reflect.merged_types import MergedTypes
from spirula._core.reflect.reflector import STAGES

_BEFORE_RASTERIZATION: Final = ["vertex", "tessellation_control", "tessellation_evaluation", "geometry"]
_MATCH: Final = "declare it alike in both stages"
_MAX_FILLED_SETS: Final = 64  # Gaps below a set number are filled with empty layouts, unless no device could have it.


@final
class Stage:
    """An entry point's reflection, the `data_types` that it refers to, and its file if it has one."""

    def __init__(self, entry: Row, data_types: list[Row], file: str | None) -> None:
        self.entry = entry
        self.data_types = data_types
        self.file = file
        self.kind: str = entry["stage"]

    @property
    def label(self) -> str:
        return printable(f"{self.kind} `{self.entry['name']}`" + (f" of {self.file}" if self.file else ""))


def merge_stages(stages: list[Stage], target: Target) -> Row:
    merger = _Merger(stages, target)
    sets = merger.descriptor_sets()
    merger.check_interfaces()
    merger.check_blocks()
    return {
        "version": VERSION,
        "stages": [{"stage": stage.kind, "name": stage.entry["name"], "file": stage.file} for stage in stages],
        "descriptor_sets": sets,
        "push_constant_ranges": merger.push_constant_ranges(),
        "conflicts": merger.conflicts,
        "warnings": merger.warnings,
    }


@final
class _Merger:
    def __init__(self, stages: list[Stage], target: Target) -> None:
        self.conflicts: list[Row] = []
        self.warnings: list[Row] = []
        self._stages = stages
        self._allows_longer_outputs = not target.is_vulkan or target.api_version >= 13  # maintenance4
        # OpenGL numbers each kind of resource by itself, and has uniforms without a binding.
        modes = [mode["name"] for stage in stages for mode in stage.entry["execution_modes"]]
        self._is_opengl = target.env.startswith("opengl") or (not target.is_vulkan and "OriginLowerLeft" in modes)

    def descriptor_sets(self) -> list[Row]:
        uses: dict[int, dict[int, list[tuple[Stage, Row]]]] = {}
        for stage in self._stages:
            for row in stage.entry["bindings"]:
                if self._is_opengl and (row["binding"] is None or row["type"] is None):
                    continue
                if self._is_opengl:
                    uses.setdefault(0, {}).setdefault(row["binding"], []).append((stage, {**row, "set": 0}))
                elif row["set"] is None or row["binding"] is None or row["type"] is None:
                    lacks = "set" if row["set"] is None else "binding" if row["binding"] is None else "descriptor type"
                    self._conflict("not_bindable", f"{_name(row)} in {stage.label} has no {lacks}; declare it with one")
                else:
                    uses.setdefault(row["set"], {}).setdefault(row["binding"], []).append((stage, row))
        for number in range(max([number for number in uses if number < _MAX_FILLED_SETS], default=0)):
            uses.setdefault(number, {})
        sets: list[Row] = []
        for number in sorted(uses):
            bindings = [self._binding(uses[number][binding]) for binding in sorted(uses[number])]
            for row in bindings[:-1]:
                if row["count"] is None:
                    message = f"{_place(row)} is unbounded, but only a set's last binding can have a variable count"
                    self._warn("unbounded_not_last", f"{message}; give it a fixed count in the layout")
            sets.append({"set": number, "bindings": bindings})
        return sets

    def push_constant_ranges(self) -> list[Row]:
        """Vulkan lets a stage appear in only one range. Stages with equal ranges share one."""
        spans: dict[str, tuple[int, int]] = {}
        for stage in self._stages:
            block = stage.entry["push_constants"]
            if block is not None and block["size"] is not None:
                start: int = block["offset"]
                end: int = start + block["size"]
                before = spans.get(stage.kind, (start, end))
                spans[stage.kind] = min(start, before[0]), max(end, before[1])
        sharing: dict[tuple[int, int], list[str]] = {}
        for kind in _in_pipeline_order(list(spans)):
            sharing.setdefault(spans[kind], []).append(kind)
        return [{"offset": span[0], "size": span[1] - span[0], "stages": sharing[span]} for span in sorted(sharing)]

    def check_interfaces(self) -> None:
        by_kind: dict[str, list[Stage]] = {}
        for stage in self._stages:
            by_kind.setdefault(stage.kind, []).append(stage)
        for chain in [_BEFORE_RASTERIZATION, ["mesh"]]:
            kinds = [kind for kind in chain + ["fragment"] if kind in by_kind]
            for index in range(1, len(kinds)):
                earlier, later = by_kind[kinds[index - 1]], by_kind[kinds[index]]
                if len(earlier) == 1 and len(later) == 1:
                    self._check_inputs(earlier[0], later[0])
                else:
                    message = f"the {kinds[index]} inputs weren't checked against the {kinds[index - 1]} outputs"
                    self._warn("ambiguous_stage", f"{message}: choose one entry point for each stage")

    def check_blocks(self) -> None:
        """Each stage's view of a block is compared with the first stage's."""
        shapes = MergedTypes(IRRELEVANT_TO_LAYOUT)
        tables: dict[int, Blocks] = {}  # The stages of a module share one.
        first: dict[str, tuple[Stage, list[BlockMember]]] = {}
        for stage in self._stages:
            if id(stage.data_types) not in tables:
                tables[id(stage.data_types)] = Blocks(stage.data_types, shapes)
            for place, index in _blocks_by_place(stage).items():
                members = tables[id(stage.data_types)].members(index)
                earlier, known = first.setdefault(place, (stage, members))
                if found := disagreement(known, members):
                    message = (
                        f"{earlier.label} and {stage.label} lay out {place} differently: {found[0]}, and {found[1]}"
                    )
                    report = self._conflict if found[2] else self._warn
                    report("block_layout", f"{message}; declare the block in one shared file")

    def _binding(self, uses: list[tuple[Stage, Row]]) -> Row:
        rows = [row for _, row in uses]
        first_stage, first = uses[0]
        for stage, row in uses:
            if len(row["types"]) > len(first["types"]):
                first_stage, first = stage, row
        types: list[str] = sorted({kind for row in rows for kind in row["types"]})
        merged = common_type(types)
        # A binding is only mutable if some stage itself declares it so.
        if merged == MUTABLE and not self._is_opengl and not any(row["type"] == MUTABLE for row in rows):
            stage, row = next(use for use in uses if common_type(_union(first, use[1])) == MUTABLE)
            self._conflict(
                "binding_type",
                f"{_place(first)} is {first['type']} ({_name(first)}) in {first_stage.label}, "
                f"but {row['type']} ({_name(row)}) in {stage.label}; move one of them, as with --rebind",
            )
        return {
            "set": first["set"],
            "binding": first["binding"],
            "name": rows[0]["name"],
            "type": merged,
            "types": types,
            "count": largest_count([row["count"] for row in rows]),
            "stages": _in_pipeline_order([stage.kind for stage, _ in uses]),
            "read": any(row["read"] for row in rows),
            "written": any(row["written"] for row in rows),
            "atomic": any(row["atomic"] for row in rows),
        }

    def _check_inputs(self, earlier: Stage, later: Stage) -> None:
        given = earlier.entry["outputs"] + [row for row in earlier.entry["inputs"] if row["passthrough"]]
        outputs = {(_slot(row), row["patch"]): row for row in given}
        for row in later.entry["inputs"]:
            if row["location"] is None:
                continue
            component = f", component {row['component']}" if row["component"] else ""
            subject = f"{later.label} takes {_name(row)} at location {row['location']}{component}"
            output = outputs.get((_slot(row), row["patch"])) or outputs.get((_slot(row), not row["patch"]))
            if output is None:
                self._conflict("input_not_written", f"{subject}, where {earlier.label} has no output; {_MATCH}")
                continue
            ours, theirs = _shape(later, row), _shape(earlier, output)
            mismatch = f"{subject} as {_spelled(row)}, but {earlier.label} gives {_spelled(output)} ({_name(output)})"
            if (
                ours[0] != theirs[0]
                or _rate(row) != _rate(output)
                or (ours[1] != theirs[1] and not 1 < ours[1] < theirs[1])
            ):
                self._conflict("input_type", f"{mismatch}; {_MATCH}")
            elif (row["used"] or row["passthrough"]) and not _is_written(output):
                message = f"{subject}, but {earlier.label} never writes {_name(output)}"
                self._conflict("input_not_written", f"{message}; give it a value there")
            elif ours[1] < theirs[1] and not self._allows_longer_outputs:
                self._conflict("input_type", f"{mismatch}; a longer output needs Vulkan 1.3 or maintenance4")

    def _conflict(self, kind: str, message: str) -> None:
        self.conflicts.append({"kind": kind, "message": message})

    def _warn(self, kind: str, message: str) -> None:
        self.warnings.append({"kind": kind, "message": message})


def _is_written(output: Row) -> bool:
    return bool(output["used"] or output["initialized"] or output["passthrough"])


def _blocks_by_place(stage: Stage) -> dict[str, int | None]:
    """A place that the stage itself views in several ways is left out."""
    places: dict[str, list[int | None]] = {}
    for row in stage.entry["bindings"]:
        for variable in row["variables"] if row["binding"] is not None else []:
            places.setdefault(f"the {variable['type']} at {_place(row)}", []).append(variable["data_type"])
    if stage.entry["push_constants"] is not None:
        places["the push constants"] = [stage.entry["push_constants"]["data_type"]]
    return {place: types[0] for place, types in places.items() if len(types) == 1}


def _in_pipeline_order(kinds: list[str]) -> list[str]:
    """Stages that are newer than the grammar come last."""
    return [kind for kind in dict.fromkeys([*STAGES.values(), *kinds]) if kind in kinds]


def _union(first: Row, second: Row) -> list[str]:
    return list(dict.fromkeys(first["types"] + second["types"]))


def _name(row: Row) -> str:
    return f"`{printable(row['name'])}`" if row["name"] else "an unnamed variable"


def _place(row: Row) -> str:
    return f"set {row['set']}, binding {row['binding']}"


def _slot(row: Row) -> str:
    return f"{row['location']}.{row['component']}"


def _shape(stage: Stage, row: Row) -> tuple[str, int]:
    """The scalar type and the number of components."""
    if row["data_type"] is None:
        return "untyped", 1
    data_type, lanes = stage.data_types[row["data_type"]], 1
    if data_type["kind"] == "vector":
        data_type, lanes = stage.data_types[data_type["element"]], data_type["length"] or 1
    return f"{data_type['kind']}{data_type.get('width')}", lanes


def _rate(row: Row) -> str:
    return " per patch" if row["patch"] else " per primitive" if row["per_primitive"] else ""


def _spelled(row: Row) -> str:
    return f"{row['format'] or 'a type with no format'}{_rate(row)}"
