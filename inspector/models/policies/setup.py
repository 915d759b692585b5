"""The document's part for policies."""

from functools import cached_property

from msgspec import Struct, structs

from inspector.engine.policies.ruleset import Positions, Ruleset
from inspector.engine.scenario.policy_laws import PolicyLaws
from inspector.formats.freeciv.reader import RulesetFiles


class PolicySetup(Struct, frozen=True, dict=True):
    """``granted`` are buildings that every city is given; ``applied`` switches the link on."""

    files: RulesetFiles
    positions: Positions
    granted: frozenset[str] = frozenset()
    applied: bool = True

    @property
    def ruleset(self) -> Ruleset:
        return self.files.ruleset

    @cached_property
    def laws(self) -> PolicyLaws:
        return PolicyLaws(self.ruleset, self.positions, self.granted)

    def with_files(self, files: RulesetFiles) -> "PolicySetup":
        """Another version of the ruleset, with its sliders left where they were."""
        positions = files.ruleset.carried_over(self.ruleset, self.positions)
        return structs.replace(self, files=files, positions=positions)
