"""Building the stages of one pipeline, from the last to the first, so that each knows what the next one declares."""

from __future__ import annotations

from hashlib import blake2b

from spirula._core.batch.discovery import Input
from spirula._core.batch.shared_names import require_somewhere
from spirula._core.errors import InputError, SpirulaError, UsageError
from spirula._core.pipeline.builder import Builder, Built, Products
from spirula._core.pipeline.keywords import BuildOptions
from spirula._core.pipeline.reflection import reflection_document
from spirula._core.pipeline.steps import work_on
from spirula._core.reflect.document import Row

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
        following: BuildOptions = {}
        for source, content in [sources[kind] for kind in reversed(chain) if kind in sources]:
            following = _declared_inputs(self._build_stage(source, content, following).document["entry_points"][0])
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
            raise UsageError(f"{source.path} has {len(entries)} entry points, and a stage has one; choose with --entry")
        return str(entries[0]["stage"])

    def _build_stage(self, source: Input, content: bytes, following: BuildOptions) -> Built:
        builder = Builder(self.keywords | following)
        builder.is_among_many = True
        try:
            self.built[content] = work_on(content, self.target, lambda binary: (builder.build(binary), len(binary)))
        except InputError as error:
            raise _in_file(source, error) from None
        return self.built[content][0]


def _in_file(source: Input, error: InputError) -> InputError:
    return InputError(f"{source.path}: {error.message}", error.args[1])


def _declared_inputs(entry: Row) -> BuildOptions:
    """Even an input that isn't read needs its output."""
    rows = entry["inputs"]
    if "locations_cut_short" in entry["caveats"] or any(row["location"] is None for row in rows):
        return {}
    wide = [row["location"] + 1 for row in rows if "B64" in (row["format"] or "")]
    return {"keep_outputs": [row["location"] for row in rows] + wide}
