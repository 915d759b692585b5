"""Games of several maps, on which one position is several places."""

from msgspec import structs

from inspector.engine.empire.links import Link
from inspector.engine.empire.news import news_between
from inspector.engine.empire.survey import Survey
from inspector.engine.empire.unit_changes import BringHome, SetAway, SetGarrison
from inspector.engine.rules import Building
from tests.builders import PLAINS, CityRecord, SaveFile, UnitRecord
from tests.engine.empire.games import changed

UPSTAIRS = CityRecord(layer=1, size=2, worked=(4, 5))


def two_storeys(*units, **fields):
    capital = CityRecord(buildings=[Building.PALACE])
    return SaveFile([capital, UPSTAIRS], list(units), version=50, maps=2, **fields).survey()


def test_a_unit_polices_only_the_city_on_its_own_map():
    survey = two_storeys(UnitRecord(layer=1, home=1))
    assert [len(r.home.muster.garrison) for r in survey.reports()] == [0, 1]
    assert [r.label for r in survey.reports()] == ["Alba (10, 10, 0)", "Alba (10, 10, 1)"]


def test_tiles_and_roads_of_another_map_do_not_count():
    realm = two_storeys(UnitRecord((12, 10), owner=2), everywhere=(PLAINS, 0x30)).realm
    assert set(realm.free_tiles(1)) == set(range(20)) - {4, 5}
    assert realm.site(1).capital_link is Link.NONE


def test_what_ifs_put_units_on_the_city_s_map():
    survey = two_storeys(UnitRecord((20, 20), home=1))
    for change in (SetGarrison(1, 1), SetAway(1, 0), BringHome(survey.game.units[0])):
        reports = changed(survey, change).reports()
        assert [len(report.home.muster.garrison) for report in reports] == [0, 1]
    assert news_between(survey, two_storeys(UnitRecord((20, 20), home=1)), True) == ()


def test_each_map_has_its_own_terrain_table():
    game = two_storeys().game
    lush = tuple(structs.replace(row, yields=(9, 0, 0), irrigation=0) for row in game.rules.terrain)
    rules = structs.replace(game.rules, other_terrain=(lush,))
    realm = Survey(structs.replace(game, rules=rules)).realm
    assert (realm.harvest(0).food, realm.harvest(1).food) == (5, 27)
