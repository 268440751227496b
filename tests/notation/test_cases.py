import tomllib
from pathlib import Path

import pytest

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_command_line_gives(cli, case):
    cli.check(case)
