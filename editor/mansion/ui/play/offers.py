"""The menu of a thing or a spot in a game: what the thieves can do there, and what the Owner can overrule."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QInputDialog, QMenu

from mansion.errors import MansionError
from mansion.game import overruling
from mansion.game.actions import is_open
from mansion.game.orders import Order
from mansion.game.state import CIVILIAN_STATUSES, GUARD_STATUSES, Action, FigureState, Target, ThiefState
from mansion.game.targets import kind_of
from mansion.plan.walking import Spot
from mansion.ui.play.controller import GameController
from mansion.ui.play.picking import flight_at
from mansion.ui.play.setup import KitFields
from mansion.ui.widgets.basic import no_mnemonic, run_dialog, vbox
from mansion.words import one_line, spaced, titled, with_article

_NOISES = range(2, 13, 2)


def _add(menu: QMenu, text: str, run: Callable[[], object] | None = None) -> None:
    """Add an entry, which is greyed if there is nothing to run."""
    action = menu.addAction(no_mnemonic(one_line(text)))
    action.setEnabled(run is not None)
    if run:
        action.triggered.connect(lambda: run())


class OffersMenu(QMenu):
    """Everything that can be done to the thief, figure or thing with an id, or else at a spot."""

    def fill(self, game: GameController, id: str, spot: Spot) -> None:
        self.clear()
        for submenu in self.findChildren(QMenu):
            submenu.deleteLater()
        self._game, self._world, self._state = game, game.world, game.shown
        item, is_thief = self._world.plan.items.get(id), any(each.id == id for each in self._state.thieves)
        thieves = sorted(filter(game.night.may_plot, self._state.thieves), key=lambda each: each.id != game.thief_id)
        thieves = [each for each in thieves if each.id == id or not is_thief]
        offers = [offer for thief in thieves for offer in self._offers(thief, id, spot)]
        for text, run in sorted(offers, key=lambda offer: offer[1] is None):
            _add(self, text, run)
        if thieves and thieves[0].id == game.thief_id:
            self._add_moves(thieves[0], id, spot)
        self.addSeparator()
        _add(self, f"Overrule: {game.narrator.names.get(id) or (f'the {item.label}' if item else 'here')}")
        if is_thief:
            self._overrule_thief(self._state.thief(id))
        elif id in self._world.profiles:
            self._overrule_figure(self._state.figure(id))
        else:
            self._overrule_thing(id)
            self._overrule_spot(spot)

    def _offers(self, thief: ThiefState, id: str, spot: Spot) -> Iterator[tuple[str, Callable[[], object] | None]]:
        """Each action that a thief can do and, for the chosen thief, each that he cannot, with the reason."""
        game, tag, plotter = self._game, self._game.narrator.tags[thief.id], self._game.plotter(thief.id)
        is_chosen, order = thief.id == game.thief_id, game.night.orders.get(thief.id, Order())
        for words, action, target in self._actions(thief, id, spot):
            try:
                yield f"{tag}: {words}", partial(game.plot, thief.id, plotter.doing(order, action, target))
            except MansionError as error:
                if is_chosen and action == "blackjack" and not thief.has_acted:  # the victim may come by
                    hopeful = plotter.at_this_speed(order._replace(action=action, target=target))
                    yield f"{tag}: try to {words} where his walk ends", partial(game.plot, thief.id, hopeful)
                if is_chosen and (target or action not in ("take", "lift")):
                    yield f"{tag}: {words} ({error})", None

    def _add_moves(self, thief: ThiefState, id: str, spot: Spot) -> None:
        game, tag = self._game, self._game.narrator.tags[thief.id]
        level = game.plotter(thief.id).end_of(game.night.orders.get(thief.id, Order())).level
        if flight := flight_at(self._world, spot, level):
            _add(self, f"{tag}: {flight[0]}", partial(game.walk_on, thief.id, flight[1]))
        if id == thief.id:
            _add(self, f"{tag}: stand still", partial(game.plot, id, None if self._state.is_between_turns else Order()))
        else:
            _add(self, f"{tag}: walk here", partial(game.walk_on, thief.id, spot))
            _add(self, f"{tag}: face this way", partial(game.face, thief.id, spot.at))

    def _actions(self, thief: ThiefState, id: str, spot: Spot) -> Iterator[tuple[str, Action, Target]]:
        """The actions that suit a thing as it is, and a thief's kit: their words, and what they are aimed at."""
        world, state, kit = self._world, self._state, dict.fromkeys(thief.kit)
        if id == thief.id:
            yield "take the treasure", "take", None  # he may be standing on it, and hiding it
            yield ("drop the body", "drop", None) if thief.body else ("lift the body", "lift", None)
            for item in (each for each in kit if not each.endswith("arrow")):
                yield f"{'drink' if item.endswith('potion') else 'use'} {with_article(spaced(item))}", item, None
            yield "give up and leave", "leave", None
            return
        match kind_of(world, id):
            case "treasure":
                yield "take the treasure", "take", id
            case "flame" if id not in state.put_out:
                yield f"snuff the {world.plan.items[id].label}", "snuff", id
                if "water_arrow" in kit:
                    yield "put it out with a water arrow", "water_arrow", id
            case "generator" if id not in state.put_out:
                yield "stop the generator", "stop_generator", id
            case "door":
                verb: Action = "shut" if is_open(world, state, id) else "open"
                yield f"{verb} the door", verb, id
            case "figure" if state.figure(id).is_down:
                yield "lift the body", "lift", id
            case "figure":
                yield f"blackjack {self._game.narrator.tags[id]}", "blackjack", id
        if kind_of(world, id) in (None, "figure"):
            for item in (each for each in kit if each.endswith("arrow") and each != "water_arrow"):
                yield f"shoot {with_article(spaced(item))} here", item, id or spot

    def _overrule_thief(self, thief: ThiefState) -> None:
        _add(self, "Set his health…", partial(self._ask_health, thief))
        _add(self, "Change his kit…", partial(self._ask_kit, thief))

    def _overrule_figure(self, figure: FigureState) -> None:
        overrule, id, is_known = self._game.overrule, figure.id, figure.id in self._state.identified
        if not figure.is_down:
            statuses, is_guard = self.addMenu("Set the status"), self._world.profiles[id].is_guard
            for status in GUARD_STATUSES if is_guard else CIVILIAN_STATUSES:
                _add(statuses, titled(status), partial(overrule, overruling.set_status, id, status))
            words = "Let go on" if figure.is_held else "Hold still"
            _add(self, words, partial(overrule, overruling.hold, id, not figure.is_held))
        _add(self, "Set the health…", partial(self._ask_health, figure))
        if not figure.is_down:
            _add(self, "Knock out", partial(overrule, overruling.set_health, id, 0))
        words = "Make an unknown marker" if is_known else "Make known to the thieves"
        _add(self, words, partial(overrule, overruling.set_identified, id, not is_known))

    def _overrule_thing(self, id: str) -> None:
        overrule, kind = self._game.overrule, kind_of(self._world, id)
        if id in self._world.switches:
            is_out = id in self._state.put_out
            on, off = ("Start it", "Stop it") if kind == "generator" else ("Relight it", "Put it out")
            _add(self, on if is_out else off, partial(overrule, overruling.switch, id, is_out))
        elif kind == "door":
            words = "Shut it" if is_open(self._world, self._state, id) else "Open it"
            _add(self, words, partial(overrule, overruling.swing_door, id))

    def _overrule_spot(self, spot: Spot) -> None:
        game, state, names = self._game, self._state, self._game.narrator.names
        if room := self._world.room_at(spot):
            words = f"{'Take up' if room in state.laid else 'Lay'} {names[room]}"
            _add(self, words, partial(game.overrule, overruling.set_laid, room, room not in state.laid))
        noises, movers = self.addMenu("Make a noise here"), self.addMenu("Move somebody here")
        for value in _NOISES:
            _add(noises, f"Sound {value}", partial(game.overrule, overruling.make_noise, spot, value))
        for id in [*(each.id for each in state.thieves if not each.is_gone), *self._world.profiles]:
            _add(movers, names[id], partial(game.move, id, spot))
        for id, profile in self._world.profiles.items():
            if profile.trait == "veteran" and id not in state.veterans_fired:
                words = f"Fire the veteran, {names[id]}, about this spot"
                _add(self, words, partial(game.overrule, overruling.fire_veteran, id, spot))

    def _ask_health(self, who: ThiefState | FigureState) -> None:
        question = f"The health of {self._game.narrator.tags[who.id]}. At 0 he is down."
        health, agreed = QInputDialog.getDouble(self.parentWidget(), "Health", question, max(0, who.health), 0, 100, 1)
        if agreed and health != who.health:
            self._game.overrule(overruling.set_health, who.id, health)

    def _ask_kit(self, thief: ThiefState) -> None:
        dialog, fields = QDialog(self.parentWidget()), KitFields(self._world.rules, thief.kit, lambda: None)
        dialog.setWindowTitle(f"The kit of {self._game.narrator.tags[thief.id]}")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        dialog.setLayout(vbox(fields, buttons, margin=12))
        if run_dialog(dialog) and fields.kit != thief.kit:
            self._game.overrule(overruling.set_kit, thief.id, fields.kit)
