"""The values that come with the worked example, and the sentences that explain them."""

import json

import pytest

from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import samples_at
from mansion.overlays.explain import explain
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from mansion.progress import no_progress
from samples import DATA, sample

PROBES = json.loads((DATA / "worked.expected.json").read_text(encoding="utf-8"))["probes"]


@pytest.fixture(scope="module")
def plan():
    return plan_of(sample("worked"))


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: f"{probe['layer']}: {probe['why']}")
def test_value(plan, probe):
    conditions = Conditions(**{key: probe[key] for key in probe.keys() - {"layer", "at", "value", "why"}})
    found = LAYERS[probe["layer"]].compute(plan, samples_at(plan, 0, [complex(*probe["at"])]), conditions, no_progress)
    assert found.item() == pytest.approx(probe["value"], abs=1e-6)


@pytest.mark.parametrize(
    ("layer", "at", "words"),
    [
        ("light", 5.6 + 2.5j, "light 1: gas light at 3.1 in, halved by the table"),
        ("light", 1 + 8j, "light 2: candle at 1 in"),
        ("light", 9.5 + 2.5j, "light 2: moonlight at 2.5 in"),
        ("light", 14 + 1j, "light 0: no light reaches here"),
        ("figure_light", 2.5 + 4.2j, "light on a figure 5: 16 of 16 squares lit, so the brightest counts in full"),
        ("figure_light", 0.25 + 0.25j, "light on a figure 2: 9 of 16 squares lit, so the brightest, 4, is halved"),
        ("figure_light", 3.75 + 6j, "light on a figure 0: 0 of 16 squares lit, too few to count"),
        ("ambient", 6 + 7j, "ambient sound 8: generator at 1 in"),
        ("ambient", 6 + 4.5j, "ambient sound 3: generator at 5.5 in, counting corners, stairs, shut doors and windows"),
        ("ambient", 3.5 + 8j, "ambient sound 0: nothing is heard here"),
        ("footsteps", 1 + 3j, "footsteps 9: Speed 3 × 3 on marble"),
        ("footsteps", -2 + 2j, "footsteps 3: Speed 3 × 1 on dirt"),
        ("footsteps", 6.5 + 1j, "footsteps 0: on a rug"),
        ("footsteps", 2 + 8j, "footsteps 0: on carpet"),
        ("seen", 3.5 + 1j, "G1 Green guard sees 97%: two dice, light 5"),
        ("seen", 6 + 2.5j, "Nobody sees a thief here"),
        (
            "heard",
            7 + 4.25j,
            "G1 Green guard hears 75%: two dice, footsteps 3. C1 Servant hears 67%: one die, footsteps 5",
        ),
        ("heard", 6.5 + 1j, "Nobody hears a thief here"),
        (
            "risk",
            3.5 + 1j,
            "G1 Green guard hears 100%: two dice, footsteps 6. G1 Green guard sees 97%: two dice, light 5. "
            "C1 Servant hears 33%: one die, footsteps 3",
        ),
        ("risk", -3 + 12j, "Nobody sees or hears a thief here"),
    ],
)
def test_readout(plan, layer, at, words):
    assert explain(plan, layer, Spot(at, 0), Conditions()) == words
