import csv
from itertools import combinations, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec import structs

from inspector.engine.empire import search
from inspector.engine.empire.changes import SetBuilding, SetCitizens, SetGovernment, SetRates
from inspector.engine.empire.citizens import resized
from inspector.engine.empire.measures import Dose, Measures
from inspector.engine.empire.plan import make_plan
from inspector.engine.empire.rates import luxury_choices
from inspector.engine.empire.remedies import (
    advise,
    fewest_entertainers,
    lowest_luxury_rate,
    weigh,
)
from inspector.engine.empire.search import Goal
from inspector.engine.empire.survey import Output
from inspector.engine.empire.unit_changes import BringHome, SetAway, SetGarrison
from inspector.engine.happiness.analysis import Status
from inspector.engine.happiness.inputs import Specialist
from inspector.engine.rules import Government
from tests.builders import CityRecord, SaveFile, UnitRecord
from tests.engine.empire.games import changed, saves


def applied(survey, changes):
    game = survey.game
    for change in changes:
        game = change.apply(game)
    return survey.varied(game)


def works_by_brute_force(survey, measures, dose, goal):
    """Try every choice of tiles, through the what-if changes and none of the search's code."""
    city, others = measures.home.city, [SetRates(1, measures.rates(dose))]
    others += [SetBuilding(0, row, True) for row in measures.buildings(dose)]
    others += map(BringHome, measures.recallable[: dose.recalled])
    others.append(
        SetGarrison(0, len(measures.home.muster.garrison) + dose.recalled + dose.soldiers)
    )
    prepared = applied(survey, others)
    kept = () if dose.retrained else city.specialists
    specialists = kept + (Specialist.ENTERTAINER,) * (dose.retrained + dose.entertainers)
    for left in combinations(city.worked, dose.entertainers + dose.swaps):
        for taken in combinations(survey.realm.free_tiles(0), dose.swaps):
            citizens = SetCitizens(
                0, city.size, city.worked.difference(left).union(taken), specialists
            )
            if goal.is_met(applied(prepared, [citizens]).report(0).analysis.status):
                return True
    return False


@settings(max_examples=60)
@given(saves(largest=4, free_tiles=2), st.sampled_from([Goal.CALM, Goal.CELEBRATION]))
def test_the_search_finds_exactly_the_minimal_doses(save, goal):
    survey = save.survey()
    assume(not goal.is_met(survey.report(0).analysis.status))
    measures = Measures(survey.game, survey.report(0))
    doses = [Dose(*amounts) for amounts in product(*(range(most + 1) for most in measures.most))]
    assume(len(doses) < 2500)
    minimal = []
    for dose in sorted(filter(measures.is_possible, doses), key=sum):
        contains_a_cure = any(all(map(int.__le__, cure, dose)) for cure in minimal)
        if not contains_a_cure and works_by_brute_force(survey, measures, dose, goal):
            minimal.append(dose)
    assert sorted(remedy.dose for remedy in advise(survey, 0, goal).remedies) == sorted(minimal)


def check_remedies(survey, slot, goal, earlier=()):
    """Each remedy reaches the goal, at exactly its price."""
    report, advice = survey.report(slot), advise(survey, slot, goal)
    for remedy in advice.remedies:
        after = changed(survey, *remedy.changes, earlier=earlier)
        assert goal.is_met(after.report(slot).analysis.status), remedy.text
        # A route partner's trade can move too, but only a new rate is priced beyond this city.
        new_rate = after.game.rates != survey.game.rates
        slots = [
            city.slot
            for city in survey.realm.cities_of(report.city.owner)
            if new_rate or city.slot == slot
        ]
        moved_tiles = remedy.dose.entertainers or remedy.dose.swaps or remedy.shields_to_build
        if not (new_rate and moved_tiles and any(city.routes for city in survey.game.cities)):
            effect = Output.total(
                after.report(n).output.minus(survey.report(n).output) for n in slots
            )
            assert effect == remedy.effect, remedy.text
    return advice.remedies


@settings(max_examples=60)
@given(
    saves(largest=8),
    st.sampled_from(Government),
    st.integers(1, 9),
    st.integers(0, 3),
    st.integers(0, 2),
)
def test_every_remedy_works_on_top_of_other_what_ifs(save, government, size, away, garrison):
    loaded = save.survey()
    earlier = (
        SetGarrison(0, garrison),
        SetAway(0, away),
        SetGovernment(1, government),
        resized(loaded.realm, 0, size),
    )
    survey = changed(loaded, *earlier)
    remedies = check_remedies(survey, 0, Goal.CALM, earlier)
    assert bool(remedies) == (survey.report(0).analysis.status is Status.RIOT)


def test_a_new_rate_is_priced_for_the_whole_empire():
    cities = [CityRecord(trade=10), CityRecord(at=(30, 10), size=1, trade=30)]
    remedies = advise(SaveFile(cities).survey(), 0, Goal.CALM).remedies
    (rate,) = (remedy for remedy in remedies if remedy.text == "Set luxury to 40%")
    assert rate.effect == Output(food=0, shields=0, gold=-8, science=-8)


def test_remedies_name_their_units_and_warn_of_hunger():
    save = SaveFile([CityRecord(size=2)], [UnitRecord((16, 4), kind=19)])
    remedies = {remedy.text: remedy for remedy in advise(save.survey(), 0, Goal.CALM).remedies}
    assert next(iter(remedies)) == "Bring Knights at (16, 4) home"
    assert remedies["1 entertainer, leaving Plains (NE)"].warnings == ("starves: 1 food short",)


def test_a_celebration_says_where_it_will_stop():
    save = SaveFile([CityRecord(size=3)], difficulty=0, government=6, everywhere=(0x42, 0x14))
    save.cities[0].trade = 8
    (remedy, *_) = (
        r for r in check_remedies(save.survey(), 0, Goal.CELEBRATION) if not r.dose.entertainers
    )
    assert (remedy.text, remedy.outlook) == ("Set luxury to 50%", "stops celebrating at size 7")


def test_which_measures_are_open():
    units = [UnitRecord(), UnitRecord((16, 4)), UnitRecord((16, 4), kind=28)]
    city = CityRecord(size=6, specialists=(1, 2), buildings=[5])
    survey = SaveFile([city], units, advances={1: [6, 9, 12, 20, 22]}, tax=4, science=4).survey()
    assert Measures(survey.game, survey.report(0)).most == Dose(
        entertainers=4,
        swaps=4,
        retrained=1,
        soldiers=2,
        recalled=1,
        more_luxury=5,
        less_luxury=2,
        markets=2,
        temple=1,
        courthouse=1,
    )


def test_first_aid_comes_before_building():
    save = SaveFile([CityRecord(size=2)], advances={1: [9]}, everywhere=(0x42, 0x04))
    remedies = advise(save.survey(), 0, Goal.CALM).remedies
    assert [remedy.shields_to_build for remedy in remedies] == [0, 10, 40]


def test_a_city_that_riots_next_gets_remedies_for_then():
    survey = SaveFile([CityRecord(size=1)], everywhere=(0x42, 0x04)).survey()
    remedies = advise(survey, 0, Goal.CALM_GROWTH).remedies
    assert remedies[0].text == "Add 1 Warriors to the garrison"
    for remedy in remedies:
        after = changed(survey, *remedy.changes).report(0)
        assert (after.city.size, after.analysis.status) == (2, Status.CALM)


def test_a_search_that_gives_up_says_so(monkeypatch):
    monkeypatch.setattr(search, "MOST_DOSES", 2)
    assert not advise(SaveFile([CityRecord(size=9)]).survey(), 0, Goal.CALM).complete


@settings(max_examples=40)
@given(
    saves(largest=4, cities=2, free_tiles=0),
    st.builds(Output, *[st.integers(0, 5)] * 4),
    st.booleans(),
)
def test_the_plan_is_the_best_of_all(save, weights, may_starve):
    survey = save.survey()

    def outcomes(rates, slot):
        now, city = survey.report(slot), survey.report(slot).city
        for count in range(len(city.worked) + 1):
            for left in combinations(city.worked, count):
                idle = city.specialists + (Specialist.ENTERTAINER,) * count
                citizens = structs.replace(
                    SetCitizens.of(city), worked=city.worked.difference(left), specialists=idle
                )
                then = applied(survey, [SetRates(1, rates), citizens]).report(slot)
                riots = then.analysis.status is Status.RIOT
                if not count or (
                    not riots and (may_starve or then.output.food >= min(0, now.output.food))
                ):
                    yield riots, -weigh(then.output.minus(now.output), weights)
                if not count and not riots:
                    return

    choices = luxury_choices(survey.game.rates[1], survey.game.civs[1].government)
    best = min(
        tuple(map(sum, zip(*(min(outcomes(r, slot)) for slot in (0, 1)), strict=True)))
        for r in choices
    )
    plan = make_plan(survey, 1, weights, may_starve)
    assert (len(plan.uncalmed), -weigh(plan.effect, weights)) == best
    after = changed(survey, *plan.changes).reports()
    assert tuple(r.city.name for r in after if r.analysis.status is Status.RIOT) == plan.uncalmed


def test_every_row_of_the_real_remedies(shared_data, real_surveys):
    with (shared_data / "civ2" / "remedies.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 44
    for row in rows:
        survey, slot = real_surveys[row["file"]], int(row["city_index"])
        found = (fewest_entertainers(survey, slot), lowest_luxury_rate(survey.report(slot)))
        expected = (row["fewest_entertainers"], row["lowest_luxury_rate"])
        assert found == tuple(int(cell) if cell else None for cell in expected), row


def test_every_remedy_ends_its_real_riot(real_surveys):
    riots = [
        (survey, report.city.slot)
        for survey in real_surveys.values()
        for report in survey.reports(every_civ=True)
        if report.analysis.status is Status.RIOT
    ]
    assert len(riots) == 99
    for survey, slot in riots:
        assert check_remedies(survey, slot, Goal.CALM)
