import pytest

from spirula._core.cli.commands import SUMMARIES
from spirula._core.cli.options import Command, Option, parse
from spirula._core.errors import UsageError
from support.commands import spirula

COMMAND = Command(
    print,
    "IN",
    [
        Option("-o", "--output", value="OUT", help="."),
        Option("-j", value="N", help="."),
        Option("--mode", choices=("fast", "small"), help="."),
        Option("--limit", value="N", optional=True, help="."),
        Option("--spec", value="ID=VALUE", help="."),
        Option("--first", help="."),
        Option("--second", help="."),
    ],
    refusals={"--known": "it would be wrong"},
)


def parsed(line):
    return parse(COMMAND, line.split())


@pytest.mark.parametrize("line", ["in -o out", "-o out in", "--output=out in", "in --output out", "-o x in -o=out"])
def test_spellings_and_places(line):
    arguments = parsed(line)
    assert (arguments.inputs, arguments.text("-o")) == (["in"], "out")


def test_values():
    arguments = parsed("-j4 --limit - --spec 1=2 --spec=a=b=c -o -")
    assert arguments.number("-j", 0) == 4
    assert (arguments.flag("--limit"), arguments.text("--limit"), arguments.inputs) == (True, "", ["-"])
    assert arguments.pairs("--spec") == {"1": "2", "a": "b=c"}
    assert arguments.text("-o") == "-"


def test_order_is_kept():
    assert parsed("--second in --first").last_of("--first", "--second") == "--first"
    assert parsed("--first in --second").last_of("--first", "--second") == "--second"


def test_two_dashes_end_the_flags():
    assert parsed("-- --first").inputs == ["--first"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("in --frist", "unknown flag --frist; did you mean --first"),
        ("in -first", "did you mean --first"),
        ("in --fir", "unknown flag --fir"),
        ("in -os", "unknown flag -os"),
        ("in --known=3", "--known is not supported: it would be wrong"),
        ("in --first=1", "takes no value"),
        ("in -o", "-o needs a value"),
        ("in -o --first", "-o needs a value"),
        ("in --mode slow", "choose from fast, small"),
        ("--first", "IN is missing"),
        ("in other", "unexpected argument 'other'"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(UsageError, match=message):
        parsed(line)


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_command_has_help_and_refuses_unknown_flags(name):
    helped = spirula(name, "--help")
    assert helped.status == 0
    assert f"Usage: spirula {name}" in helped.out
    assert spirula("help", name).out == helped.out
    refused = spirula(name, "--no-such-flag")
    assert (refused.status, refused.out) == (2, "")
    assert "--no-such-flag" in refused.err


def test_without_a_command():
    assert spirula().status == 2
    assert all(name in spirula("--help").out for name in SUMMARIES)
    misspelled = spirula("optimize")
    assert misspelled.status == 2
    assert "did you mean opt?" in misspelled.err


@pytest.mark.parametrize("flags", ["-j0", "-j many", "--target-env vulkan9", "--max-id-bound=-1", "-j2 --scheduler x"])
def test_bad_values_are_wrong_usage(flags, shader):
    assert spirula("val", *flags.split(), stdin=shader).status == 2
