"""Small rulesets for the tests to write."""

from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "samples" / "policies-freeciv-3.0.ruleset"


def slider(tag="m", **keys):
    keys = {"name": '"M"', "start": 0, "stop": 10, "step": 1, "default": 0} | keys
    lines = (f"{key} = {value}\n" for key, value in keys.items() if value is not None)
    return f"[multiplier_{tag}]\n{''.join(lines)}"


def effect(*rows, tag="e", header='"type", "name", "range", "present"', table="reqs", **keys):
    keys = {"type": '"Make_Content"', "multiplier": '"M"'} | keys
    lines = [f"{key} = {value}" for key, value in keys.items() if value is not None]
    if rows:
        lines += [f"{table} = {{ {header}", *rows, "}"]
    return "\n".join([f"[effect_{tag}]", *lines, ""])


def version(options):
    return f'[datafile]\noptions = "{options}"\n'


def write(folder, **files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.ruleset").write_bytes(text.encode() if isinstance(text, str) else text)
    return folder
