"""The tables that say why a house plays as it does, from games that are made up."""

from mansion.heist.playtest import reasons
from mansion.heist.playtest.summary import GameSummary, Incident, Trick
from mansion.heist.playtest.tally import Tally
from mansion.model.items import Light
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from named_items import guard, mansion_of, opening, post, room

PLAN = plan_of(
    mansion_of(
        room("hall", 0, 0, 5, 5, name="Hall"),
        opening("door", 2.5, 5),
        opening("pane", 0, 2, "window"),
        guard("idle", post(1, 1), name="Idle"),
        guard("keen", post(2, 2), name="Keen"),
        Light(id="lamp", kind="gas", at=(2, 3)),
    )
)
INSIDE, OUTSIDE = Incident(9, Spot(1 + 1j, 0), "keen"), Incident(3, Spot(-2, 0), "keen")
NOBODY = frozenset()
QUIET = GameSummary(0, "unnoticed", 5, (), "pane", NOBODY, True, None, None, NOBODY, NOBODY, {}, None, {})
SEEN = QUIET._replace(way_in="door", turns=6, noticed=INSIDE, noticed_by={"keen"}, shown_by={"lamp"})
TALLY = Tally(
    (
        QUIET._replace(tricks={Trick("water_arrow", "lamp")}),
        SEEN._replace(ending="away"),
        SEEN._replace(ending="caught", down=INSIDE, shown_by={"lamp", "pane"}),
        QUIET._replace(ending="caught", way_in="", down=OUTSIDE, took_treasure=False, wounds={"keen": 10}),
    )
)


def cells(table):
    return [row.cells for row in table(PLAN, TALLY).rows]


def test_ways_tricks_places_and_lengths_are_given_by_share_with_how_often_they_work():
    assert cells(reasons.ways_in) == [
        ("Hall, south door", "50%", "50%"),
        ("Never gets in", "25%", "0%"),
        ("Hall, west window", "25%", "100%"),
    ]
    assert cells(reasons.tricks) == [("Shoots gas light, Hall", "25%", "100%")]
    assert cells(reasons.places_noticed) == [("Hall", "50%", "50%")]
    assert cells(reasons.places_caught) == [("Grounds", "25%", "0%"), ("Hall", "25%", "100%")]
    assert cells(reasons.lengths) == [("1 to 5 turns", "50%", "50%"), ("6 to 10 turns", "50%", "50%")]


def test_a_guard_or_a_light_earns_only_from_games_that_the_thief_loses():
    assert cells(reasons.guards) == [("G2 Keen", "$25", "50%", "20.0%"), ("G1 Idle", "$25", "0%", "0.0%")]
    assert cells(reasons.lights) == [("Gas light, Hall", "$30", "25%", "8.3%"), ("Moonlight in Hall", "–", "25%", "–")]
