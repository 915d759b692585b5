"""Turns parsed sections into a ruleset as Freeciv would, noting all that it would drop."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec import structs

from inspector.engine.errors import InputError
from inspector.engine.policies import vocabulary
from inspector.engine.policies.findings import Finding, Place, error, warning
from inspector.engine.policies.lint import check_numbers
from inspector.engine.policies.lint_requirements import suggestion
from inspector.engine.policies.requirements import Requirement
from inspector.engine.policies.ruleset import INT32, NUMBERS, Effect, Multiplier, Ruleset
from inspector.engine.policies.vocabulary import Dialect, spelled
from inspector.formats.freeciv.sections import FREECIV21_OPTIONS, Section, SectionFile, Value, Word
from inspector.formats.source import Source

MAX_NAME_BYTES = 47
MAX_MULTIPLIERS = 200
MAX_EFFECTS = 20_000
MAX_CELLS = 1_000_000
DEFINITIONS = {
    "Gov": ("governments", "government_"),
    "Building": ("buildings", "building_"),
    "Tech": ("techs", "advance_"),
    "UnitType": ("units", "unit_"),
    "UnitClass": ("units", "unitclass_"),
    "Terrain": ("terrain", "terrain_"),
    "Extra": ("terrain", "extra_"),
    "Specialist": ("cities", "specialist_"),
}
"""For a requirement kind, the file and the section prefix that define its names."""

_COLUMNS = ("type", "name", "range", "present", "survives", "quiet")
_EFFECT_KEYS = ("type", "value", "multiplier", "reqs", "comment")
_MULTIPLIER_KEYS = ("name", "rule_name", "helptext", "reqs", *NUMBERS)
_NOUNS = {str: "a quoted string", int: "a whole number", bool: "a bare TRUE or FALSE"}
_CELL = re.compile(r"(\D+)\d+\.(.*)")
_Kind = TypeVar("_Kind", str, int, bool)


def unqualified(name: str) -> str:
    """Drop a translators' hint: ``?policy:Tax`` is ``Tax``."""
    return name.partition(":")[2] if name.startswith("?") and ":" in name else name


def _shown(value: Value) -> str:
    if isinstance(value, Word):
        return value.text
    return f'"{value}"' if isinstance(value, str) else str(value).upper()


class _Fields:
    """Reads the entries of one section, and remembers which were never asked for."""

    def __init__(self, section: Section, remarks: list[Finding]) -> None:
        self.section = section
        self._remarks = remarks
        self._unread = dict(section.entries)

    def place(self, key: str) -> Place:
        entry = self.section.entries.get(key)
        return entry.place if entry else self.section.place

    def warn(self, key: str, cause: str) -> None:
        self._remarks.append(warning(self.place(key), f"[{self.section.name}] {cause}"))

    def fail(self, key: str, cause: str, fatal: bool = False) -> None:
        self._remarks.append(error(self.place(key), f"[{self.section.name}] {cause}", fatal))

    def values(self, key: str) -> tuple[Value, ...]:
        entry = self._unread.pop(key, None)
        return entry.values if entry else ()

    def get(
        self, key: str, kind: type[_Kind], otherwise: str = "", fatal: bool = False
    ) -> _Kind | None:
        """``otherwise`` says what Freeciv does with a wrong value. Without it the key is needed."""
        values = self.values(key)
        if not values:
            if not otherwise:
                self.fail(key, f"is missing {_label(key)}", fatal)
            return None
        if len(values) > 1:
            self._note_surplus(key, values[1:])
        value = values[0]
        if type(value) is int and value not in INT32:
            self.fail(key, f"{key} = {value} does not fit in 32 bits", fatal=True)
        elif type(value) is kind:
            return value
        else:
            cause = f"{_label(key)} = {_shown(value)} is not {_NOUNS[kind]}"
            if otherwise:
                self.warn(key, f"{cause}, so {otherwise}")
            else:
                self.fail(key, cause, fatal)
        return None

    def _note_surplus(self, key: str, surplus: tuple[Value, ...]) -> None:
        if not _CELL.fullmatch(key):
            self.warn(key, f"{key} takes one value, so all but the first are ignored")
        elif surplus[0] is False and f"{key.partition('.')[0]}.present" not in self.section.entries:
            cause = 'has FALSE in a row but no "present" in the header, so the negation is lost'
            self.warn(key, f"{cause} and the requirement stays positive")
        else:
            self.warn(key, "has a row with more cells than its header, and they are ignored")

    def rule_name(self) -> str | None:
        for key in ("rule_name", "name"):
            entry = self.section.entries.get(key)
            if entry and isinstance(name := entry.values[0], str):
                name = name if key == "rule_name" else unqualified(name)
                return name.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
        return None

    def _range(self, key: str, kind: str, dialect: Dialect) -> str | None:
        written = self.get(key, str)
        if written is None or (found := spelled(written)) in vocabulary.RANGES:
            return written and found
        default = vocabulary.KIND_RANGES.get(kind, (written,))[0]
        hint = suggestion(written, vocabulary.RANGES)
        if dialect is Dialect.V3_4:
            self.fail(key, f'has the unknown range "{written}"{hint}')
        else:
            self.warn(key, f'has the unknown range "{written}", so Freeciv uses {default}{hint}')
        return default

    def requirements(self, table: str, dialect: Dialect) -> Iterator[Requirement]:
        index = 0
        while f"{(row := f'{table}{index}')}.type" in self.section.entries:
            index += 1
            kind = spelled(self.get(f"{row}.type", str) or "?")
            entry = self.section.entries.get(f"{row}.name")
            is_number = entry and type(entry.values[0]) is int
            written = self.get(f"{row}.name", int) if is_number else self.get(f"{row}.name", str)
            yield Requirement(
                kind,
                "?" if written is None else str(written),
                self._range(f"{row}.range", kind, dialect) or "?",
                self.get(f"{row}.present", bool, "Freeciv takes it as TRUE") is not False,
                self.get(f"{row}.survives", bool, "Freeciv takes it as FALSE") or False,
                self.get(f"{row}.quiet", bool, "Freeciv takes it as FALSE") or False,
                place=self.place(f"{row}.type"),
            )

    def note_unread(self, known: tuple[str, ...], dialect: Dialect) -> None:
        causes: dict[str, str] = {}
        for key in self._unread:
            cell = _CELL.fullmatch(key)
            name = cell[1] if cell else key
            if cell and name == "reqs" and cell[2] not in _COLUMNS:
                cause = f'the unknown column "{cell[2]}" is ignored{suggestion(cell[2], _COLUMNS)}'
            elif name in ("reqs", "nreqs", "minimum_turns"):
                cause = f"{name} is ignored here by {dialect if dialect.is_old else 'Freeciv'}"
            else:
                cause = f"the unknown key {name} is ignored{suggestion(name, known)}"
            causes.setdefault(cause, key)
        for cause, key in causes.items():
            self.warn(key, cause)


def _label(key: str) -> str:
    cell = _CELL.fullmatch(key)
    return f"a requirement's {cell[2]}" if cell else key


def _dialect(*files: SectionFile) -> Dialect:
    for file in files:
        section = file.sections.get("datafile")
        entry = section.entries.get("options") if section else None
        options = str(entry.values[0]) if entry else ""
        if FREECIV21_OPTIONS in options or "Freeciv21" in options:
            return Dialect.FREECIV21
        if match := re.search(r"\+Freeciv-(?:ruleset-)?([0-9])\.([0-9])", options):
            version = int(match[1] + match[2])
            steps = ((34, Dialect.V3_4), (31, Dialect.V3_1), (30, Dialect.V3_0), (0, Dialect.V2_6))
            return next(dialect for first, dialect in steps if version >= first)
    return Dialect.UNSTATED


def _saving_remarks(source: Source, dialect: Dialect) -> Iterator[Finding]:
    file, text = str(source.path), source.text
    if dialect is not Dialect.FREECIV21 and source.encoding.startswith(("utf-16", "utf-32")):
        yield warning(Place(file), f"Freeciv refuses {source.encoding[:6].upper()}; save as UTF-8")
    elif dialect is not Dialect.FREECIV21 and source.mark:
        yield warning(Place(file), "Freeciv refuses a byte-order mark (BOM); save without it")
    if source.encoding == "cp1252" and (odd := re.search(r"^[^;#\n]*[^\0-\x7f]", text, re.M)):
        line = text.count("\n", 0, odd.end()) + 1
        yield warning(Place(file, line), "this text is not UTF-8, so Freeciv drops its entry")
    if source.newline == "\r":
        yield warning(Place(file), "Freeciv refuses lines that end in CR alone; use LF or CRLF")
    if text.rpartition("\n")[2].strip():
        last = Place(file, text.count("\n") + 1)
        yield warning(last, "the last line has no newline, so Freeciv drops it")


class _Builder:
    def __init__(self, dialect: Dialect, buildings: list[Section]) -> None:
        self.dialect = dialect
        self.remarks: list[Finding] = []
        self.genus: dict[str, str] = {}
        self._obsolete_by: dict[str, tuple[Requirement, ...]] = {}
        for section in buildings:
            fields = _Fields(section, [])
            name = (fields.rule_name() or "").casefold()
            self.genus[name] = (fields.get("genus", str) or "greatwonder").casefold()
            self._obsolete_by[name] = tuple(fields.requirements("obsolete_by", dialect))

    def _requirements(self, fields: _Fields, table: str = "reqs") -> tuple[Requirement, ...]:
        return tuple(
            structs.replace(row, obsolete_by=self._obsolete_by.get(row.name.casefold(), ()))
            if row.kind == "Building"
            else row
            for row in fields.requirements(table, self.dialect)
        )

    def multiplier(self, section: Section) -> Multiplier:
        fields = _Fields(section, self.remarks)
        name = fields.get("name", str)
        written = fields.get("rule_name", str, "the name is used")
        rule_name = fields.rule_name() or section.name
        if len((written or unqualified(name or "")).encode()) > MAX_NAME_BYTES:
            cause = f'has its rule name cut to {MAX_NAME_BYTES} bytes: "{rule_name}"'
            fields.warn("rule_name" if written else "name", cause)
        required = [fields.get(key, int, fatal=True) for key in NUMBERS[:4]]
        start, stop, step, default = (number or 0 for number in required)
        factor = fields.get("factor", int, "Freeciv uses 100")
        waits = self.dialect.has_minimum_turns
        helptext = fields.values("helptext")
        slider = Multiplier(
            unqualified(name or rule_name),
            start,
            stop,
            step,
            default,
            fields.get("offset", int, "Freeciv uses 0") or 0,
            100 if factor is None else factor,
            (waits and fields.get("minimum_turns", int, "Freeciv uses 0")) or 0,
            rule_name,
            tuple(text for text in helptext if isinstance(text, str)),
            () if self.dialect.is_old else self._requirements(fields),
            section.name,
            section.place,
            tuple((key, fields.place(key)) for key in NUMBERS if key in section.entries),
        )
        if None not in required:
            self.remarks += check_numbers(slider)
        fields.note_unread(_MULTIPLIER_KEYS, self.dialect)
        return slider

    def effect(self, section: Section, sliders: tuple[Multiplier, ...]) -> Effect:
        fields = _Fields(section, self.remarks)
        kind = spelled(fields.get("type", str) or "")
        if not kind and "type" in section.entries:
            fields.fail("type", "has no effect type")
        value = fields.get("value", int, "Freeciv uses 1")
        index = None
        if (reference := fields.get("multiplier", str, "the effect applies unscaled")) is not None:
            names = tuple(slider.rule_name for slider in sliders)
            wanted = unqualified(reference).casefold()
            index = next((at for at, name in enumerate(names) if name.casefold() == wanted), None)
            if index is None:
                shown = [s.rule_name for s in sliders if wanted in (s.name.casefold(), s.section)]
                hint = f'; use its rule name "{shown[0]}"' if shown else suggestion(wanted, names)
                fields.fail("multiplier", f'has the unknown multiplier "{reference}"{hint}')
        rows = self._requirements(fields)
        if self.dialect is Dialect.V2_6:
            negated = self._requirements(fields, "nreqs")
            rows += tuple(structs.replace(row, present=not row.present) for row in negated)
        fields.values("comment")
        fields.note_unread(_EFFECT_KEYS, self.dialect)
        return Effect(kind, 1 if value is None else value, index, rows, section.name, section.place)


def _misplaced(files: Mapping[str, SectionFile]) -> Iterator[Finding]:
    for prefix, home in (("multiplier_", "governments"), ("effect_", "effects")):
        for file in files.values():
            for section in file.starting(prefix) if file is not files.get(home) else ():
                cause = f"is not read, because it belongs in {home}.ruleset"
                yield warning(section.place, f"[{section.name}] {cause}")


def _limited(sections: list[Section], most: int, what: str) -> list[Section]:
    if len(sections) > most:
        place = sections[most].place
        raise InputError(f"there are more than {most:,} {what}", place.file, place.line)
    return sections


def _oversize(sliders: tuple[Multiplier, ...], effects: tuple[Effect, ...]) -> Iterator[Finding]:
    cells = 0
    for effect in effects:
        cells += 0 if effect.multiplier is None else len(sliders[effect.multiplier].positions)
        if cells > MAX_CELLS:
            cause = f"takes the tables of positions against effects past {MAX_CELLS:,} cells"
            yield error(effect.place, f"[{effect.section}] {cause}", fatal=True)
            return


def build_ruleset(name: str, files: Mapping[str, SectionFile], remarks: list[Finding]) -> Ruleset:
    """``files`` is by role, such as "effects". One file may fill several roles."""

    def sections(role: str, prefix: str) -> list[Section]:
        return files[role].starting(prefix) if role in files else []

    dialect = _dialect(*files.values())
    builder = _Builder(dialect, sections("buildings", "building_"))
    slider_sections = _limited(
        sections("governments", "multiplier_"), MAX_MULTIPLIERS, "multipliers"
    )
    effect_sections = _limited(sections("effects", "effect_"), MAX_EFFECTS, "effects")
    sliders = tuple(map(builder.multiplier, slider_sections))
    effects = tuple(builder.effect(section, sliders) for section in effect_sections)
    defined = {
        kind: tuple(_Fields(section, []).rule_name() or section.name for section in found)
        for kind, home in DEFINITIONS.items()
        if (found := sections(*home))
    }
    found_here = {*remarks, *builder.remarks, *_misplaced(files), *_oversize(sliders, effects)}
    for file in {id(file): file for file in files.values()}.values():
        found_here.update(file.remarks)
        for source in file.sources:
            found_here.update(_saving_remarks(source, dialect))
    return Ruleset(
        name, sliders, effects, dialect, defined, builder.genus, tuple(sorted(found_here))
    )
