"""The examples in the manual are true, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from elsewhen.cli import main

ROOT = Path(__file__).parent.parent
PAGES = {str(page.relative_to(ROOT)): page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
BLOCK = re.compile(r"^```(console|pycon|\w+ title=(\S+))\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = r'(?:\]\(|src=")([^)"#:]+)[)"#]'
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, shown = example.replace("\\\n", "").partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program in ("elsewhen", "scripts/play")
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, result.output, LENIENT), f"{line}\n{result.output}"
        else:
            assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if BLOCK.search(page.read_text("utf-8"))])
def test_the_examples_run_as_shown(name, cli):
    """A block with a `title=` is a file that later examples may use."""
    names = {}
    for kind, file, block in BLOCK.findall(PAGES[name].read_text("utf-8")):
        if file:
            Path(file).write_text(block, "utf-8")
        elif kind == "console":
            run_commands(block)
        else:
            example = doctest.DocTestParser().get_doctest(block, names, name, name, 0)
            assert not doctest.DocTestRunner(optionflags=LENIENT).run(example, clear_globs=False).failed
            names = example.globs


def test_links_lead_to_files():
    links = [(page, link) for page in PAGES.values() for link in re.findall(LINK, page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_the_tutorial_quotes_the_example_game():
    source = (ROOT / "examples/lantern/src/lantern/__init__.py").read_text("utf-8")
    quoted = re.findall(
        r"^```python\n(.*?)^```", PAGES["docs/new-game.md"].read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert [block for block in quoted if block not in source and "testing" not in block] == []


def test_the_tests_that_the_manual_names_exist():
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/*.py"))
    named = {name for page in PAGES.values() for name in re.findall(r"`(test_\w+)`", page.read_text("utf-8"))}
    assert named
    assert [name for name in named if f"def {name}(" not in tests] == []
