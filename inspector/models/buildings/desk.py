"""Opens, tunes, saves and watches the mod, and knows what is being looked at."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs
from PySide6.QtCore import QObject, Signal

from inspector.engine.errors import InputError
from inspector.engine.progress import Progress
from inspector.engine.properties.catalogue import Building, Catalogue, Property, Tuning, name_of
from inspector.engine.properties.place import Place
from inspector.engine.properties.ranking import Entry, Order, rank
from inspector.engine.scenario.property_cities import (
    SANDBOX_KEY,
    CitySettings,
    city_key,
    place_in_game,
    place_in_sandbox,
)
from inspector.engine.words import counted, listed
from inspector.formats.c2c import saving
from inspector.formats.c2c.reader import BUNDLED_BUILDINGS, BUNDLED_PROPERTIES, Mod, read_mod
from inspector.models.buildings.setup import BuildingSetup
from inspector.models.disk_watcher import DiskWatcher
from inspector.models.jobs import Job
from inspector.models.workspace import SANDBOX, Workspace

_UNTOUCHED = BuildingSetup()


class Ranking(Struct, frozen=True, dict=True):
    """Equal for equal questions, and worked out when it is first read."""

    catalogue: Catalogue
    place: Place
    order: Order

    @cached_property
    def entries(self) -> list[Entry]:
        return rank(self.catalogue, self.place, self.order)

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.building.id: entry for entry in self.entries}


class BuildingDesk(QObject):
    """``saved`` is the mod as it stands on disk, and ``opened`` as it was first read.

    Both are kept out of the undo history, so that undo can pass back over a save. ``ranking`` is
    by the tunings of the moment, and ``baseline`` by the saved ones.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.saved = read_mod()
        self.opened = self.saved.catalogue
        self.order = Order.SCORE
        self._building = self._property = ""
        self._inputs: object = None
        self.ranking = self.baseline = self._ranking_now()
        self._asked_for: tuple[str, ...] = ()
        self.loader, self._checker = Job(self), Job(self)
        self.loader.finished.connect(lambda take: take())
        self._checker.finished.connect(self._take_reread)
        for job in (self.loader, self._checker):
            job.failed.connect(workspace.report_problem)
        self._watcher = DiskWatcher(self)
        self._watcher.touched.connect(self._check_disk)
        workspace.changed.connect(self._update)
        workspace.unsaved_work.append(lambda: self.title * self.is_edited)
        self._update()

    @property
    def setup(self) -> BuildingSetup:
        return self.workspace.document.buildings or _UNTOUCHED

    @property
    def catalogue(self) -> Catalogue:
        return self.ranking.catalogue

    @property
    def place(self) -> Place:
        return self.ranking.place

    @property
    def title(self) -> str:
        return listed((path.name for path in self.saved.paths), most=1) or "the bundled buildings"

    @property
    def is_edited(self) -> bool:
        return self.catalogue.tunings != self.saved.catalogue.tunings

    @property
    def building(self) -> Building | None:
        """The chosen building, or until one is chosen the best."""
        if self._building in self.catalogue.buildings:
            return self.catalogue.buildings[self._building]
        return self.ranking.entries[0].building if self.catalogue.buildings else None

    @property
    def tuned(self) -> Property | None:
        """The property that the tuning controls are for."""
        properties = self.catalogue.properties
        return properties.get(self._property) or next(iter(properties.values()), None)

    @property
    def plotted(self) -> Property | None:
        """The tuned property, unless the building touches only others."""
        building, tuned = self.building, self.tuned
        if building and tuned and building.touches and tuned.id not in building.touches:
            return self.catalogue.properties[building.touches[0]]
        return tuned

    @property
    def city_settings(self) -> CitySettings:
        return self.setup.cities.get(self._city_key(), CitySettings())

    def _city_key(self) -> str:
        workspace = self.workspace
        if workspace.selection == SANDBOX:
            return SANDBOX_KEY
        return city_key(workspace.game, workspace.survey.realm.cities[workspace.selection])

    def _ranking_now(self) -> Ranking:
        workspace, settings = self.workspace, self.setup.cities
        catalogue = self.opened.tuned(self.setup.tunings)
        if workspace.selection == SANDBOX:
            place = place_in_sandbox(catalogue, workspace.document.sandbox, settings)
        else:
            city = workspace.survey.realm.cities[workspace.selection]
            place = place_in_game(catalogue, workspace.game, city, settings)
        return Ranking(catalogue, place, self.order)

    def _update(self) -> None:
        workspace = self.workspace
        if self.setup.paths != self._asked_for:
            # A whole document has been loaded, whose tunings are for other files.
            self._asked_for = self.setup.paths
            self._load([*map(Path, self._asked_for)], self._use)
        cities = (workspace.source, workspace.document.changes, workspace.document.sandbox)
        inputs = (self.saved, self.setup, self.order, workspace.selection, cities)
        if inputs != self._inputs:
            self._inputs = inputs
            ranking = self._ranking_now()
            self._show_what_was_tuned(ranking.catalogue)
            baseline = Ranking(self.saved.catalogue, ranking.place, self.order)
            known = [self.ranking, self.baseline, ranking, baseline]
            self.ranking, self.baseline = (known[known.index(new)] for new in (ranking, baseline))
            self.changed.emit()

    def _show_what_was_tuned(self, new: Catalogue) -> None:
        """An undo must happen in plain sight."""
        if new.roster is self.catalogue.roster:
            old = self.catalogue.tunings
            tuned = [key for key, tuning in new.tunings.items() if tuning != old[key]]
            if tuned and self._property not in tuned:
                self._property = tuned[0]

    def choose_building(self, identifier: str) -> None:
        self._building = identifier
        self.changed.emit()

    def choose_property(self, key: str) -> None:
        if key != self._property:
            self._property = key
            self.changed.emit()

    def sort_by(self, order: Order) -> None:
        self.order = order
        self._update()

    def _put(self, text: str, setup: BuildingSetup, control: str | None = None) -> None:
        if setup != self.setup:
            self.workspace.history.edit(text, "buildings", setup, control)

    def tune(self, key: str, tuning: Tuning, control: str | None = None) -> None:
        self._put_tunings(f"tune {name_of(key)}", {**self.setup.tunings, key: tuning}, control)

    def revert_tunings(self) -> None:
        self._put_tunings("revert the tuning", self.saved.catalogue.tunings)

    def _put_tunings(
        self, text: str, wanted: dict[str, Tuning], control: str | None = None
    ) -> None:
        opened = self.opened.tunings
        tunings = {key: tuning for key, tuning in wanted.items() if tuning != opened.get(key)}
        self._put(text, structs.replace(self.setup, tunings=tunings), control)

    def set_in_city(self, part: Literal["levels", "sources"], key: str, value: int) -> None:
        self._property = key
        figures = {**getattr(self.city_settings, part), key: value}
        settings = structs.replace(self.city_settings, **{part: figures})
        cities = {**self.setup.cities, self._city_key(): settings}
        text = f"set {name_of(key)} in {self.place.city.name}"
        self._put(text, structs.replace(self.setup, cities=cities), f"{part} {key}")

    def reset_city(self) -> None:
        cities = {key: each for key, each in self.setup.cities.items() if key != self._city_key()}
        text = f"reset the levels of {self.place.city.name}"
        self._put(text, structs.replace(self.setup, cities=cities))

    def open(self, paths: Sequence[Path]) -> None:
        """Open files or folders, or with none the bundled set. After a fault the old one stays."""
        self._load(paths, self._adopt)

    def _load(self, paths: Sequence[Path], take: Callable[[Mod], None]) -> None:
        self.loader.start(lambda progress: partial(take, read_mod(paths, progress)))

    def _use(self, mod: Mod, setup: BuildingSetup | None = None) -> None:
        """``setup`` replaces the document's, whose edits were for other files."""
        self.saved, self.opened = mod, mod.catalogue
        bundled = (BUNDLED_PROPERTIES, BUNDLED_BUILDINGS)
        self._watcher.watch(path for path in mod.sources if path not in bundled)
        if setup:
            self._asked_for = setup.paths
            self.workspace.history.reset("buildings", setup)
        self._update()

    def _adopt(self, mod: Mod, message: str = "") -> None:
        self._use(mod, BuildingSetup(tuple(map(str, mod.paths)), {}, self.setup.cities))
        if mod.notes:
            message += f" {mod.notes[0]}" + " More is listed under Report." * (len(mod.notes) > 1)
        self.workspace.notified.emit(message.strip(), False)

    def edited_files(self) -> Mod | None:
        """What a save would write, or None after reporting why there can be no save."""
        try:
            return saving.retuned(self.saved, self.catalogue.tunings)
        except InputError as error:
            self.workspace.report_problem(error)
            return None

    def save(self, before: Mod, edited: Mod) -> None:
        """``before`` is the saved mod that the user has seen the difference from."""
        try:
            written = saving.save(before, edited)
        except InputError as error:
            self.workspace.report_problem(error)
            return
        self.saved = edited
        self._update()
        names = listed((path.name for path in written), most=3)
        self.workspace.notified.emit(f"Saved {counted(len(written), 'file')}: {names}.", False)

    def save_copy(self, edited: Mod, folder: Path) -> None:
        try:
            paths = saving.save_copy(edited, folder)
        except InputError as error:
            self.workspace.report_problem(error)
            return
        message = f"Saved a copy in {folder}. It is now the open set."
        self._load(paths, partial(self._adopt, message=message))

    def _check_disk(self) -> None:
        saved = self.saved

        def look(progress: Progress) -> tuple[Mod, Mod | None]:
            return saved, read_mod(saved.paths, progress) if saving.is_outdated(saved) else None

        self._checker.start(look)

    def _take_reread(self, versions: tuple[Mod, Mod | None]) -> None:
        checked, fresh = versions
        if fresh is None or checked is not self.saved:
            return
        if self.is_edited:
            cause = "changed on disk while you have unsaved edits. Reload takes the disk's version."
            self.workspace.report_problem(InputError(cause, self.title))
        else:
            self._adopt(fresh, f"{self.title} changed on disk and was reloaded.")
