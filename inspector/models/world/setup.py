"""The document's part for the world."""

from typing import Any

from msgspec import Struct, structs

from inspector.engine.ecology.request import Edits, Request
from inspector.engine.ecology.tuning import Tuning

_DEFAULTED = ("land_share", "gm", "gt", "gga")


class WorldSetup(Struct, frozen=True):
    """``override`` is the path of the file that ``request.tuning`` was read from, if any."""

    request: Request
    override: str | None = None

    def changed(self, **fields: Any) -> "WorldSetup":
        """With other fields of the request. Edits suit one seed's coasts, so a new one has none."""
        if fields.get("seed", self.request.seed) != self.request.seed:
            fields["edits"] = Edits()
        # structs.replace would skip the request's checks.
        request = Request(**structs.asdict(self.request) | fields)
        return structs.replace(self, request=request)

    def tuned(self, tuning: Tuning, override: str | None) -> "WorldSetup":
        """With other numbers. A slider moves only if its default is among those that differ."""
        moved = {
            field: getattr(tuning.defaults, field)
            for field in _DEFAULTED
            if getattr(tuning.defaults, field) != getattr(self.request.tuning.defaults, field)
        }
        return structs.replace(self.changed(tuning=tuning, **moved), override=override)
