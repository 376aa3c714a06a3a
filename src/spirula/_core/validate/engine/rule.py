"""What a rule is, and how an instruction limits the entry points that may reach it."""

from __future__ import annotations

from spirula._core.hints import Final, final

LEGALIZE_HELP: Final = "try `spirula legalize`, which mends such faults without inlining"
NO_VUID: Final = "-"  # for a case of a rule that none of its VUIDs covers


@final
class Rule:
    """One kind of fault. `name` is public and never changes.

    `vuids` are separated by spaces, and the first is the one reported unless the check names another. A
    StandaloneSpirv VUID is written without its prefix, as "None-04633".

    - `spec_only`: spirv-val lets it pass, so it is a warning unless the target is strict.
    - `stops_passes`: with `spec_only`, it is still an error to every command that would have to make sense of it.
    - `fixable`: legalization removes it.
    - `spoils`: the instruction can't be trusted afterwards, so those that use it are not checked.
    """

    def __init__(
        self, name: str, summary: str, vuids: str, help: str, *, spec_only: bool, fixable: bool, spoils: bool
    ) -> None:
        self.name = name
        self.summary = summary
        self.vuids = vuids
        self.help = help
        self.spec_only = spec_only
        self.fixable = fixable
        self.spoils = spoils
        self.stops_passes = False


def full_vuid(vuid: str) -> str:
    if vuid == NO_VUID:
        return ""
    return vuid if not vuid or vuid.startswith("VUID-") else "VUID-StandaloneSpirv-" + vuid


@final
class Limit:
    """Which entry points may have an instruction in their call tree. Make each once, as a constant.

    An entry point must have one of the execution `models` (any, if there are none) and none of the `excluded` ones.
    If there are `modes`, it must also declare one of them; with `modes_in`, only in those models. It must declare none
    of the `excluded_modes`.
    `what` is the subject of the message; by default, the instruction's name.
    """

    def __init__(
        self,
        rule: Rule,
        models: list[int] | None = None,
        *,
        excluded: list[int] | None = None,
        modes: list[int] | None = None,
        modes_in: list[int] | None = None,
        excluded_modes: list[int] | None = None,
        what: str = "",
        vuid: str = "",
    ) -> None:
        self.rule = rule
        self.models = models or []
        self.excluded = excluded or []
        self.modes = modes or []
        self.modes_in = modes_in or []
        self.excluded_modes = excluded_modes or []
        self.what = what
        self.vuid = vuid
