"""Building the stages of one pipeline, from the last to the first, so that each knows what the next one reads."""

from __future__ import annotations

from hashlib import blake2b

from spirula._core.batch.discovery import Input
from spirula._core.batch.shared_names import require_somewhere
from spirula._core.errors import InputError, SpirulaError, UsageError
from spirula._core.formats.reader import read_module
from spirula._core.optimize.rewrites.unread_outputs import has_fixed_inputs
from spirula._core.pipeline.builder import Builder, Built, Products
from spirula._core.pipeline.keywords import BuildOptions, names_in
from spirula._core.pipeline.reflection import pipeline_document, reflection_document
from spirula._core.pipeline.steps import work_on
from spirula._core.reflect.document import Row

_RESOLVE = "resolve-binding-conflicts"
_CHAINS = (
    ["vertex", "tessellation_control", "tessellation_evaluation", "geometry", "fragment"],
    ["task", "mesh", "fragment"],
)


class StageBuilder(Builder):
    """It builds all the stages as it is made. So if one fails, none is written beside stages that no longer fit it."""

    def __init__(self, inputs: list[Input], options: BuildOptions) -> None:
        super().__init__(options)
        require_somewhere(inputs, self)
        self.built: dict[bytes, tuple[Built, int]] = {}
        sources: dict[str, tuple[Input, bytes]] = {}
        for source in inputs:
            content = source.read()
            if isinstance(content, SpirulaError):
                raise content
            kind = self._stage_of(source, content)
            if kind in sources:
                raise UsageError(f"{sources[kind][0].path} and {source.path} are both {kind} stages; give one of each")
            sources[kind] = source, content
        chain = next((chain for chain in _CHAINS if set(chain).issuperset(sources)), None)
        if chain is None:
            raise UsageError(f"no graphics pipeline has the stages {', '.join(sources)}; build them without --pipeline")
        stages = [sources[kind] for kind in chain if kind in sources]
        passes = names_in(self.keywords.get("passes", ()))
        slots: list[tuple[int, int, bool]] = []
        if _RESOLVE in passes:  # A binding that moves in one stage must move in all.
            self._build_all(stages, self.keywords | {"passes": [name for name in passes if name != _RESOLVE]}, [])
            slots = [slot for built, _ in self.built.values() for slot in _slots(built.document["entry_points"][0])]
        self._build_all(stages, self.keywords, slots)
        self._warn_of_conflicts(stages)
        self.settings += blake2b(repr(list(self.built)).encode()).hexdigest()

    def products(self, source: bytes) -> Products:
        if source not in self.built:
            raise InputError("the file changed during the build; build again")
        built, size = self.built[source]
        return built.products(size)

    def _stage_of(self, source: Input, content: bytes) -> str:
        try:
            entries = reflection_document(content, None, self.target)["entry_points"]
        except InputError as error:
            raise _in_file(source, error) from None
        entries = [entry for entry in entries if entry["name"] == self.keywords.get("entry")] or entries
        if len(entries) != 1:
            advice = "choose one with --entry, or first give each a module of its own with `spirula build --entry NAME`"
            raise UsageError(f"{source.path} has {len(entries)} entry points, and a stage has one; {advice}")
        return str(entries[0]["stage"])

    def _build_all(
        self, stages: list[tuple[Input, bytes]], keywords: BuildOptions, slots: list[tuple[int, int, bool]]
    ) -> None:
        taken: list[Row] | None = None
        for source, content in reversed(stages):
            builder = Builder(keywords if taken is None else keywords | {"keep_outputs": _locations(taken)})
            builder.is_among_many = True
            builder.neighbours.pipeline_slots = slots
            if taken is not None:
                read = [row for row in taken if row["used"] or row["passthrough"]]
                builder.neighbours.read_components = [each for row in read for each in _components(row)]
            taken = _declared_inputs(self._build_stage(builder, source, content))

    def _build_stage(self, builder: Builder, source: Input, content: bytes) -> Built:
        try:
            self.built[content] = work_on(content, self.target, lambda binary: (builder.build(binary), len(binary)))
        except InputError as error:
            raise _in_file(source, error) from None
        return self.built[content][0]

    def _warn_of_conflicts(self, stages: list[tuple[Input, bytes]]) -> None:
        """Drivers take many such pipelines, so they are built. The last stage carries the warnings."""
        modules: list[tuple[Row, str | None]] = [(self.built[each][0].document, source.path) for source, each in stages]
        conflicts = pipeline_document(modules, [], self.target)["conflicts"]
        if conflicts:
            self.built[stages[-1][1]][0].warnings += tuple(conflict["message"] for conflict in conflicts)


def _in_file(source: Input, error: InputError) -> InputError:
    return InputError(f"{source.path}: {error.message}", error.args[1])


def _declared_inputs(built: Built) -> list[Row] | None:
    """None if they aren't all known. The reflection has those of the specialization constants' defaults."""
    entry, module = built.document["entry_points"][0], read_module(built.binary)
    is_fixed = has_fixed_inputs(module)
    module.release()
    rows: list[Row] = entry["inputs"]
    is_known = "locations_cut_short" not in entry["caveats"] and all(row["location"] is not None for row in rows)
    return rows if is_known and is_fixed else None


def _locations(rows: list[Row]) -> list[int]:
    return sorted({component // 4 for row in rows for component in _components(row)})


def _components(row: Row) -> range:
    """As 4 * location + component. A format has a letter for each channel."""
    channels = (row["format"] or "RGBA").partition("_")[0]
    first = 4 * row["location"] + row["component"]
    return range(first, first + sum(map(str.isalpha, channels)) * (2 if "64" in channels else 1))


def _slots(entry: Row) -> list[tuple[int, int, bool]]:
    rows = [row for row in entry["bindings"] if row["binding"] is not None]
    return [(row["set"] or 0, row["binding"], each["type"] == "SAMPLER") for row in rows for each in row["variables"]]
