import csv
import json

import pytest

from inspector.engine.policies.table import tabulate
from inspector.formats.bundled import resource
from inspector.formats.freeciv.reader import read_ruleset
from inspector.formats.freeciv.report import table_csv
from tests.formats.freeciv.texts import SAMPLE, effect, slider, write


def test_policy_as_json(command):
    status, out, _ = command("policy", SAMPLE, "--json")
    result = json.loads(out)
    assert (status, result["folder"], result["effect_count"]) == (0, str(SAMPLE), 2)
    (policy,) = result["multipliers"]
    assert (policy["rule_name"], policy["positions"]) == ("Café Licences", [-2, 0, 2, 4])
    talk = {"section": "effect_talk", "type": "Make_Content", "values": [-1, 0, 1, 3]}
    assert policy["effects"][0] == talk


def test_policy_as_text(command):
    _, out, _ = command("policy", resource("policies"))
    assert ["95", "0.75", "15", "1", "9", "default"] in [line.split() for line in out.splitlines()]


@pytest.mark.parametrize("name", ["policy", "lint"])
def test_bad_inputs_get_a_line_each_and_the_rest_go_on(command, tmp_path, name):
    broken = write(tmp_path / "broken", effects="[effect_a]\ntype = = 1\n")
    empty = write(tmp_path / "empty", effects="")
    status, out, err = command(name, broken, SAMPLE, tmp_path / "absent", empty, "--json")
    assert (status, len(out.splitlines()), len(err.splitlines())) == (2, 1, 3)
    assert "effects.ruleset:2: " in err


def test_the_data_path_flag(command, tmp_path):
    folder = write(tmp_path / "a" / "mod", effects=slider() + '*include "more.ruleset"\n')
    data = write(tmp_path / "b", more=effect())
    assert command("policy", folder)[0] == 2
    assert command("policy", folder, "--data-path", data)[0] == 0
    assert "no such folder" in command("policy", folder, "--data-path", tmp_path / "c")[2]


def test_lint_fails_on_errors_but_not_on_warnings(command, tmp_path):
    assert command("lint", resource("policies"))[0] == 0
    write(tmp_path, governments=slider(step=0), effects=effect())
    status, out, _ = command("lint", tmp_path, "--json")
    (finding,) = json.loads(out)["findings"]
    assert (status, finding["line"], finding["severity"]) == (1, 5, "error")
    assert finding["file"] == str(tmp_path.resolve() / "governments.ruleset")
    assert "governments.ruleset:5: error: " in command("lint", tmp_path)[1]
    assert command("policy", tmp_path)[0] == 2


def test_exports_keep_text_as_text(command, tmp_path):
    name = '"=a|<b>*c*"'
    folder = write(
        tmp_path / "mod", effects=slider(name=name, stop=1) + effect(multiplier=name, value=-3)
    )
    for file in ("out.csv", "out.md"):
        assert command("policy", folder, "--out", tmp_path / file)[0] == 0
    assert command("policy", folder, "--out", tmp_path / "out.doc")[0] == 2

    def rows(data):
        return list(csv.reader(data.decode("utf-8-sig").splitlines()))

    last = rows((tmp_path / "out.csv").read_bytes())[-1]
    assert last[1:] == ["1", "effect_e", "Make_Content", "-3"]
    heading, *_, row = rows(table_csv(tabulate(read_ruleset(folder).ruleset, 0)))
    assert (heading[1:], list(map(float, row))) == (["Scale", "Make_Content"], [1, 1, -3])
    assert "=" not in (last[0][0], heading[0][0])
    markdown = (tmp_path / "out.md").read_text(encoding="utf-8")
    assert r"| \=a\|\<b\>\*c\* | Scale | Make_Content |" in markdown
    assert markdown.endswith("| 1 | 1 | −3 |\n")
