"""Keeps a world, its pictures and its figures in step with what the user has set up."""

from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from inspector.engine.ecology.generation import generate
from inspector.engine.ecology.layers import LAYERS, Layer
from inspector.engine.ecology.request import Edits, Request, default_request
from inspector.engine.ecology.tuning import Tuning
from inspector.engine.ecology.world import World
from inspector.engine.errors import InputError
from inspector.engine.progress import Progress
from inspector.formats.world.tuning_file import default_tuning, read_tuning
from inspector.models.disk_watcher import DiskWatcher
from inspector.models.jobs import Job
from inspector.models.workspace import Workspace
from inspector.models.world.chaser import Chaser
from inspector.models.world.pictures import Picture, draw_layer, is_quick
from inspector.models.world.setup import WorldSetup
from inspector.models.world.survey import WorldSurvey, survey_world

Square = tuple[int, int]
Pictures = dict[str, Picture]
_REST_MS, _REFINE_MS = 120, 200
_GENERATING = 0.75
"""The share of the progress bar; the rest is for drawing."""


def _same_map(first: Request, second: Request) -> bool:
    return (first.seed, first.width, first.height) == (second.seed, second.width, second.height)


def _drawn(world: World, layers: list[Layer], fine: bool, progress: Progress) -> Pictures:
    pictures: Pictures = {}
    for layer in layers:
        progress(_GENERATING + (1 - _GENERATING) * len(pictures) / len(layers))
        pictures[layer.key] = draw_layer(world, layer, fine)
    return pictures


def _made(
    request: Request, previous: World | None, layers: list[Layer], progress: Progress
) -> tuple[World, Pictures]:
    world = generate(request, previous, lambda share: progress(_GENERATING * share))
    return world, _drawn(world, layers, False, progress)


class WorldDesk(QObject):
    """The map comes first, as a draft. Figures and the fine picture follow when changes pause."""

    changed = Signal()
    """The setup, or whether the world lags behind it."""
    world_changed = Signal()
    pictured = Signal()
    """The chosen layers, or a picture of one."""
    surveyed = Signal()
    """There is a new survey, or none because the last was of another map."""
    selected = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.world: World | None = None
        self.survey: WorldSurvey | None = None
        self.square: Square | None = None
        self.layers = [LAYERS["natural"]]
        """One, or two side by side."""
        self.pictures: Pictures = {}
        self._untouched = WorldSetup(default_request(default_tuning()))
        self._asked: WorldSetup | None = None
        self._dragging = self._refused = False
        self._last_read: Tuning | None = None
        self.maker, self.loader = Chaser(self), Job(self)
        self._painter, self._refiner = Job(self), Job(self, _REFINE_MS)
        self._surveyor = Job(self, _REST_MS)
        self.maker.finished.connect(self._take_made)
        self.maker.stopped.connect(self.changed)
        self.loader.finished.connect(self._take_tuning)
        self._surveyor.finished.connect(self._take_survey)
        for job in (self._painter, self._refiner):
            job.finished.connect(self._take_pictures)
        for job in (self.maker, self.loader):
            job.failed.connect(self.refuse)
        self._watcher = DiskWatcher(self)
        self._watcher.touched.connect(self._reread)
        workspace.notified.connect(self._forget_refusal)
        workspace.history.part_changed.connect(self._follow_setup)
        self._follow_setup()

    @property
    def setup(self) -> WorldSetup:
        return self.workspace.document.world or self._untouched

    @property
    def is_stopped(self) -> bool:
        """Whether generation was cancelled, so that the map is not what the controls say."""
        return not self.maker.busy and not (self.world and self.world.request == self.setup.request)

    def change(self, text: str, control: str | None = None, **fields: object) -> None:
        """Set fields of the request. One out of range is refused in the banner."""
        try:
            setup = self.setup.changed(**fields)
        except InputError as error:
            self.refuse(error)
            self.changed.emit()
        else:
            self._put(text, setup, control)

    def refuse(self, error: InputError) -> None:
        """Show a problem in the banner until :meth:`withdraw_refusal`, or other news."""
        self.workspace.report_problem(error)
        self._refused = True

    def withdraw_refusal(self) -> None:
        if self._refused:
            self.workspace.notified.emit("", False)

    def _forget_refusal(self) -> None:
        self._refused = False

    def _put(self, text: str, setup: WorldSetup, control: str | None = None) -> None:
        if setup != self.setup:
            self.workspace.history.edit(text, "world", setup, control)

    def begin_drag(self) -> None:
        """Hold back the fine picture, which would take a core from the drag."""
        self._dragging = True

    def end_gesture(self) -> None:
        self.workspace.history.end_gesture()
        if self._dragging:
            self._dragging = False
            self._refine()

    def reset(self) -> None:
        usual = self.setup.request.tuning.defaults
        self.change("reset the world's sliders", **structs.asdict(usual))

    def clear_edits(self) -> None:
        self.change("clear the edits to the world", edits=Edits())

    def editable_world(self) -> World:
        """The world with the edits that it has yet to catch up with, so that none is lost."""
        world, request = self.world, self.setup.request
        if world and _same_map(world.request, request):
            old, new = world.request.edits, request.edits
            restoring = (new.currents is None and old.currents is not None) or (
                new.winds is None and old.winds is not None
            )
            if not restoring:
                return structs.replace(
                    world,
                    request=request,
                    currents=world.currents if new.currents is None else new.currents,
                    winds=world.winds if new.winds is None else new.winds,
                )
        raise InputError("the map has not caught up with the controls yet")

    def load_override(self, path: Path | None) -> None:
        """Read a designer's file, or go back to our numbers. A faulty file changes nothing."""
        if path:
            self._last_read = None
            self.loader.start(lambda _: (read_tuning(path), path))
        else:
            self.loader.cancel()
            self.withdraw_refusal()
            self._put("drop the override file", self.setup.tuned(default_tuning(), None))

    def _reread(self) -> None:
        if self.setup.override and not self.loader.busy:
            path = Path(self.setup.override)
            self.loader.start(lambda _: (read_tuning(path), path))

    def _take_tuning(self, read: tuple[Tuning, Path]) -> None:
        tuning, path = read
        self.withdraw_refusal()
        # A touch that changed nothing must not redo what the user has undone.
        if tuning != self._last_read:
            self._last_read = tuning
            self._put(f"load {path.name}", self.setup.tuned(tuning, str(path)))

    def _follow_setup(self) -> None:
        setup, before = self.setup, self._asked
        if setup is before:
            return
        self._asked = setup
        if setup.override != (before and before.override):
            self._watcher.watch([Path(setup.override)] if setup.override else [])
        world = self.world
        stepwise = (
            world is not None
            and before is not None
            and is_quick(world)
            and _same_map(world.request, setup.request)
            and _same_map(before.request, setup.request)
        )
        self.make(stepwise)

    def make(self, stepwise: bool = False) -> None:
        """Generate what is set up. ``stepwise`` lets a world under way be shown first."""
        self._refiner.cancel()
        work = partial(_made, self.setup.request, self.world, self.layers)
        (self.maker.follow if stepwise else self.maker.start)(work)
        self.changed.emit()

    def _take_made(self, made: tuple[World, Pictures]) -> None:
        self.show_world(*made)

    def show_world(self, world: World, pictures: Pictures) -> None:
        """Put a world on the map. Layers that ``pictures`` lacks are drawn here or by a job."""
        if self.world and not _same_map(self.world.request, world.request):
            self.square = self.survey = None
            self.surveyed.emit()
        self.world, self.pictures = world, pictures
        self._surveyor.start(partial(survey_world, world))
        self.show_layers(self.layers)
        self.world_changed.emit()
        self.changed.emit()

    def show_layers(self, layers: list[Layer]) -> None:
        self.layers = layers
        self._painter.cancel()
        if world := self.world:
            if not is_quick(world):
                # All the layers of the largest world would take half a gigabyte.
                kept = {"natural", *(layer.key for layer in layers)}
                self.pictures = {k: p for k, p in self.pictures.items() if k in kept}
            for layer in layers:
                if layer.key not in self.pictures and layer.values and is_quick(world):
                    self.pictures[layer.key] = draw_layer(world, layer)
            if missing := [layer for layer in layers if layer.key not in self.pictures]:
                self._painter.start(partial(_drawn, world, missing, False))
            self._refine()
        self.pictured.emit()

    def _refine(self) -> None:
        """The natural map is made ready even while it is not shown, since it is slow to draw."""
        self._refiner.cancel()
        natural = self.pictures.get("natural")
        resting = not self._dragging and not self.maker.busy
        if self.world and resting and not (natural and natural.final):
            self._refiner.start(partial(_drawn, self.world, [LAYERS["natural"]], True))

    def _take_pictures(self, pictures: Pictures) -> None:
        for key, picture in pictures.items():
            if picture.final or key not in self.pictures:
                self.pictures[key] = picture
        self.pictured.emit()

    def _take_survey(self, survey: WorldSurvey) -> None:
        self.survey = survey
        if self.square is None and survey.sites:
            self.square = survey.sites[0].x, survey.sites[0].y
        self.surveyed.emit()
        self.selected.emit()

    def select(self, x: float, y: float) -> None:
        """Look at the square that holds a point, which may lie beyond the map's edges."""
        if self.world:
            height, width = self.world.grid.shape
            self.square = int(x // 1) % width, min(max(int(y), 0), height - 1)
            self.selected.emit()
