"""Rewrites the listings in docs/tour.md, by taking the page's first listing through the stages."""

import re
from pathlib import Path

import spirula
from spirula._core.formats.reader import read_module
from spirula._core.formats.writer import write_module
from spirula._core.ir.printing import Printer
from spirula._core.optimize.driver import optimize_module
from spirula._core.optimize.options import Options

PAGE = Path(__file__).resolve().parents[1] / "docs" / "tour.md"
LISTING = re.compile(r"(<!-- generated: (.+?) -->\n```text\n).*?(^```)", re.M | re.S)


def source_in(page: str) -> str:
    return page.split("```text\n")[1].split("```")[0]


def listings(source: str) -> dict[str, str]:
    """By stage, in order. Of the optimizer's passes, those that change something."""
    binary = spirula.assemble(source)
    legal = spirula.legalize(binary)
    found = {
        "bytes in": _as_words(binary),
        "read": str(read_module(binary)),
        "validate": str(spirula.validate(source).errors[0]),
    }
    printer, module = Printer(), read_module(legal)
    found["legalize"] = "\n\n".join(map(printer.function, module.functions))
    states = [printer.module(module)]

    def after_pass(name: str, _: object) -> None:
        states.append(printer.module(module))
        if states[-1] != states[-2]:
            code = "\n\n".join(map(printer.function, module.functions))
            found[name.split("+")[0]] = states[-1] if code in states[-2] else code

    optimize_module(module, Options(), after_pass)
    return {**found, "bytes out": _as_words(write_module(module))}


def _as_words(binary: bytes) -> str:
    words = [f"{int.from_bytes(binary[at : at + 4], 'little'):08x}" for at in range(0, 28, 4)]
    return f"{' '.join(words)} ... ({len(binary)} bytes)"


def regenerated(page: str) -> str:
    found = listings(source_in(page))
    return LISTING.sub(lambda match: f"{match[1]}{found[match[2]]}\n{match[3]}", page)


if __name__ == "__main__":
    PAGE.write_text(regenerated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
