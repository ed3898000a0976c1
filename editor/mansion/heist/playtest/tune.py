import json
import os
from types import SimpleNamespace

T = SimpleNamespace(
    light=0.12,
    floor=0.1,
    patrol=1.0,
    hunter=8.0,
    near=1.0,
    climb=6.0,
    climb_hunted=12.0,
    caution=40.0,
    patience=0.65,
    step=0.0008,
    lit=0.004,
    contact=25.0,
    hunted=0.25,
    trick=0.15,
    fight=6,
    quit=3,
    blackjack=1.0,
    seen_out=0.3,
    haste=1.0,
    area=5.0,
    grab=12.0,
    alarmed=0.6,
    there=2.5,
    unseen=0.015,
    last_seen=2.2,
)
T.__dict__.update(json.loads(os.environ.get("TUNE", "{}")))
