"""Puts the verdict, the panel and the details together."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSplitter, QTabWidget

from inspector.engine.happiness.analysis import Analysis
from inspector.engine.happiness.verdict import remarks
from inspector.models.phases import cause_terms
from inspector.models.workspace import Workspace
from inspector.views.happiness.economy import EconomyView
from inspector.views.happiness.heading import Heading
from inspector.views.happiness.limit_table import LimitTable
from inspector.views.happiness.panel import AnalysisPanel
from inspector.views.happiness.stepper import Stepper
from inspector.views.happiness.story import ChainRow, StoryView
from inspector.views.widgets.basics import LiveView, column
from inspector.views.widgets.lazy import Lazy
from inspector.views.widgets.term_tree import TermTree


def _most_telling_phase(analysis: Analysis) -> int:
    if found := remarks(analysis):
        return found[0].phase
    return max(range(len(analysis.phases)), key=lambda number: len(analysis.phases[number].steps))


class _AllCauses(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.previewed.connect(self.invalidate)
        self.tree = TermTree("All causes")
        self.tree.setRootIsDecorated(False)
        self.tree.led.connect(workspace.led)
        self.setLayout(column(self.tree, margin=8))

    def refresh(self) -> None:
        self.tree.show_terms(cause_terms(self.workspace))


class HappinessPage(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._shown_city: object = None
        self.classic = QCheckBox("Classic")
        self.classic.setToolTip("Hide rows and captions as the original game does")
        self.heading = Heading(self.classic)
        self.panel = AnalysisPanel()
        self.panel.lead_by(workspace)
        self.chain, self.story = ChainRow(workspace), Lazy(lambda: StoryView(workspace))
        self.stepper = Stepper(workspace)
        self.limit_table = Lazy(lambda: LimitTable(workspace))
        self.economy = Lazy(lambda: EconomyView(workspace))
        self.all_causes = Lazy(lambda: _AllCauses(workspace))
        self.details = QTabWidget(documentMode=True)
        self.details.addTab(self.stepper, "Step by step")
        self.details.addTab(self.economy, "Tiles and yields")
        self.details.addTab(self.limit_table, "Number of cities")
        self.details.addTab(self.all_causes, "All causes")
        self.details.addTab(self.story, "Land and levels")

        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.setObjectName("happiness")
        splitter.addWidget(self.panel)
        splitter.addWidget(self.details)
        splitter.setSizes([6600, 3400])
        layout = column(self.heading, self.chain, splitter, margin=8)
        layout.setStretch(2, 1)
        self.setLayout(layout)

        self.classic.clicked.connect(self._set_classic)
        workspace.previewed.connect(self.invalidate)
        workspace.preferences.changed.connect(self.invalidate)
        self.panel.phase_chosen.connect(self._explain)
        self.panel.stepped.connect(self._step)
        self.heading.remark_chosen.connect(self._explain)

    def refresh(self) -> None:
        workspace = self.workspace
        subject, classic = workspace.subject, workspace.preferences.classic
        self.classic.setChecked(classic)
        self.heading.show_subject(subject, as_saved=not workspace.source.overridden)
        self.chain.refresh()
        on_world = bool(workspace.standing and subject.report)
        self.details.setTabVisible(self.details.indexOf(self.story), on_world)
        self.panel.show_analysis(subject.analysis, classic, subject.before)
        # Another city, or a new oddity in this one, is worth pointing at.
        oddities = [remark.key for remark in remarks(subject.analysis)]
        identity = (workspace.source.path, workspace.selection, oddities)
        if identity != self._shown_city:
            self._shown_city = identity
            self.stepper.show_phase(_most_telling_phase(subject.analysis))
        self.panel.point_at(self.stepper.phase)

    def _set_classic(self, classic: bool) -> None:
        self.workspace.preferences.classic = classic

    def _explain(self, phase: int) -> None:
        self.panel.point_at(phase)
        self.stepper.show_phase(phase)
        self.details.setCurrentWidget(self.stepper)

    def _step(self, by: int) -> None:
        self.details.setCurrentWidget(self.stepper)
        self.stepper.step(by)
