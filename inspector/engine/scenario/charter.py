"""All that decides how the cities on a world fare. Equal charters give equal turns."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from inspector.engine.properties.catalogue import Catalogue
from inspector.engine.scenario.policy_turns import Programme
from inspector.engine.scenario.property_cities import Settings, turn_of_key
from inspector.engine.scenario.reign import Founding, Reign
from inspector.engine.scenario.standing import Standing


class Charter(Struct, frozen=True, dict=True):
    """``start`` is the example as it was opened. ``programme`` is None while it is switched off."""

    start: Standing
    reign: Reign
    programme: Programme | None
    catalogue: Catalogue
    settings: Settings

    @cached_property
    def _timetable(self) -> dict[int, list[object]]:
        """By the first turn that each thing shows in. Most act only when their own turn ends."""
        reign, programme = self.reign, self.programme
        table: dict[int, list[object]] = defaultdict(list)
        table[0] = [self.start, reign.home, reign.removed, reign.links, self.catalogue]
        table[1] = [reign.governors, programme and programme.first]
        for founding in reign.foundings:
            table[founding.turn].append(founding)
        for turn, changes in reign.changes:
            table[turn + 1].append(changes)
        for move in programme.moves if programme else ():
            table[move.turn + 1].append(move)
        for key, chosen in sorted(self.settings.items()):
            if (turn_set := turn_of_key(key)) is not None:
                table[turn_set + 1].append((key, chosen))
        return dict(table)

    def reach_alike(self, other: "Charter", turn: int) -> bool:
        """Only a founding waits for its turn's orders. All else shapes the way to that turn."""
        mine, theirs = (
            [entry for entry in charter._timetable.get(turn, ()) if not isinstance(entry, Founding)]
            for charter in (self, other)
        )
        return mine == theirs

    def first_difference(self, other: "Charter | None") -> int | None:
        if other is None:
            return self.reign.first_turn
        mine, theirs = self._timetable, other._timetable
        return min((t for t in mine | theirs if mine.get(t) != theirs.get(t)), default=None)
