"""The tools, levels and presets that a user can choose from, with their words."""

from typing import Literal, get_args

from msgspec import Struct

from inspector.engine.ecology.life.tuning import DisasterName

DISASTERS: tuple[str, ...] = get_args(DisasterName)
HIGHEST_LEVEL = 10


class Quantity(Struct, frozen=True):
    label: str
    low: int
    high: int
    usual: int


class Tool(Struct, frozen=True):
    key: str
    title: str
    about: str
    group: Literal["People", "Works", "Restoration", "Disasters"]
    standing: bool = False
    """Whether it stays in force until an order lifts it."""
    amount: Quantity | None = None

    @property
    def icon(self) -> str:
        """The name of its picture among the resources."""
        return f"art/life/{self.key.replace('_', '-')}.svg"


def _disaster(key: str, about: str) -> Tool:
    return Tool(
        key, key.capitalize(), about, "Disasters", amount=Quantity("level", 1, HIGHEST_LEVEL, 5)
    )


_TOOLS = (
    Tool(
        "settle",
        "Settle",
        "Bring people, who forage until they farm",
        "People",
        amount=Quantity("people", 100, 5_000_000, 5000),
    ),
    Tool(
        "farm", "Farm", "Use all the food sites; settlers come if nobody is there", "People", True
    ),
    Tool("fish", "Fish", "Send fishers to water near a port", "People", True),
    Tool("clear", "Clear", "Cut forest to BM 60, once", "People"),
    Tool("keep_cleared", "Keep cleared", "Cut forest and stop it from coming back", "People", True),
    Tool("log", "Log", "Work the wood sites for production", "People", True),
    Tool("hunt", "Hunt for food", "A great hunt: 10% of BM and 5% of PBM, once", "People"),
    Tool("hunt_furs", "Hunt for furs", "A great hunt that yields most in the cold", "People"),
    Tool("hunt_special", "Hunt a special", "A great hunt that uses up an animal special", "People"),
    Tool("build", "Build", "Roads or walls, which cost forest and soil", "Works"),
    Tool("drain", "Drain", "Build enough water works to keep a wetland dry", "Works"),
    Tool(
        "port", "Port", "Opens the water nearby to fishers, and adds a trade route", "Works", True
    ),
    Tool(
        "industry",
        "Industry",
        "Set the production, which pollutes and needs water",
        "Works",
        True,
        Quantity("production", 1, 1000, 30),
    ),
    Tool("mine", "Mine", "Work the resource sites for production", "Works", True),
    Tool(
        "water_network",
        "Water network",
        "Tap rivers and lakes; joined squares share one pool",
        "Works",
        True,
        Quantity("water works", 1, 100, 2),
    ),
    Tool(
        "recycling",
        "Recycling plant",
        "More from each mine, and production from waste",
        "Works",
        True,
    ),
    Tool("radioactive_waste", "Radioactive waste", "Harms health here and next door", "Works"),
    Tool(
        "reserve",
        "Nature reserve",
        "Ends farming, logging and growth, but not industry",
        "Restoration",
        True,
    ),
    Tool(
        "reforestation",
        "Reforestation",
        "Faster regrowth, even on crowded farms",
        "Restoration",
        True,
    ),
    Tool("terracing", "Terracing", "Far less new erosion", "Restoration", True),
    Tool("soil_restoration", "Soil restoration", "Heals erosion and scars", "Restoration", True),
    Tool(
        "clean_up", "Clean-up", "Removes pollution and waste, radioactive too", "Restoration", True
    ),
    Tool("restocking", "Restocking", "Undoes a great hunt in a few turns", "Restoration", True),
    Tool("rewetting", "Rewetting", "Brings a drained wetland back", "Restoration", True),
    _disaster("flood", "Strikes low land on a river or coast"),
    _disaster("fire", "Burns dry, grown land"),
    _disaster("drought", "Withers a wide stretch of dry land"),
    _disaster("hurricane", "Strikes a warm coast"),
    _disaster("earthquake", "Shakes unstable ground or sea floor"),
    _disaster("volcano", "Buries its square and raises it"),
    _disaster("tsunami", "Sweeps a low coast"),
    _disaster("landslide", "Brings down wet hills or mountains"),
)
TOOLS = {tool.key: tool for tool in _TOOLS}


class Choice(Struct, frozen=True):
    title: str
    about: str


LEVELS = {
    "energy": Choice("Energy", "More power, more emission"),
    "transport": Choice("Transport", "More traffic, more emission"),
    "environmentalism": Choice("Environmentalism", "Lowers emission most"),
    "recycling": Choice("Recycling", "Lowers emission, and makes recycling plants work"),
    "civil_engineering": Choice("Civil engineering", "Lowers emission"),
    "individualism": Choice("Individualism", "Raises emission"),
    "natural_affinity": Choice("Natural affinity", "Lowers emission; pollution wears it down"),
    "expansion": Choice("Expansion", "How readily crowded farms send settlers out"),
    "fishing": Choice("Fishing", "Lets people fish near a port"),
    "wells": Choice("Wells", "Lets people draw groundwater"),
    "desalination": Choice("Desalination", "Lets water works on a coast use the sea"),
}
"""By the field of :class:`Levels`."""
SWITCHES = ("fishing", "wells", "desalination")
"""The levels that are only on or off."""

PRESETS = {
    "untouched": Choice("Untouched", "Nobody lives here; only disasters and silt change the land"),
    "farming": Choice("A farming people", "Farms spread over the good land and clear its forest"),
    "industry": Choice("Smokestack industry", "The farmers build factories, and the climate moves"),
    "cleanup": Choice("Industry cleaned up", "The same factories, later made clean"),
}
