"""The dialog that sets a game up: the thieves, their skills and kit, their Contacts, and the dice."""

import secrets
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QGridLayout, QLineEdit, QTabWidget, QWidget

from mansion.errors import MansionError
from mansion.game.game_night import GameNight, RealDice
from mansion.game.placing import new_night, usual_starts
from mansion.game.start import NewThief
from mansion.game.thieves import (
    KIT_ITEMS,
    MAX_THIEVES,
    THIEF_GRADES,
    Kit,
    ThiefSkills,
    check_skills,
    dealt_skills,
    kit_price,
    thief_points,
)
from mansion.game.world import World
from mansion.model.rules import Rules
from mansion.plan.plan import Plan
from mansion.ui.widgets.basic import label, set_warning, vbox
from mansion.ui.widgets.controls import CheckBox, DropDown, IntegerField
from mansion.words import capitalized, counted, dollars, titled

REAL_DICE: dict[RealDice, str] = {
    "nobody": "The editor rolls all the dice",
    "thieves": "The thieves throw their own dice",
    "everybody": "All dice are thrown on the table",
}
_SUCCESSES = {count: counted(count, "success", "successes") for count in range(7)}
_LONGEST_NAME = 40
_KIT_COLUMNS = 3


class KitFields(QGridLayout):
    """A field for how many a thief has of each item, within its limit."""

    def __init__(self, rules: Rules, kit: Kit, changed: Callable[[], object]) -> None:
        super().__init__()
        self._fields = {}
        for place, item in enumerate(KIT_ITEMS):
            self._fields[item] = field = IntegerField(titled(item), most=rules.whole(f"play.items.{item}.limit"))
            field.show_value(kit.count(item))
            field.setToolTip(f"{dollars(rules[f'play.items.{item}.price'])} each")
            field.entered.connect(lambda _: changed())
            column, row = divmod(place, len(KIT_ITEMS) // _KIT_COLUMNS)
            self.addWidget(field, row, 2 * column)
            self.addWidget(label(titled(item)), row, 2 * column + 1)
            self.setColumnStretch(2 * column + 1, 1)

    @property
    def kit(self) -> Kit:
        return tuple(item for item, field in self._fields.items() for _ in range(field.value()))


class _ThiefForm(QWidget):
    """One thief's name, grade, skills and kit."""

    def __init__(self, rules: Rules, changed: Callable[[], object]) -> None:
        super().__init__()
        self._rules = rules
        self.name = QLineEdit(maxLength=_LONGEST_NAME, placeholderText="Optional")
        self.name.setAccessibleName("Name")
        grades = {each: f"{titled(each)}: {thief_points(rules, each)} points" for each in THIEF_GRADES}
        self.grade = DropDown("Grade", grades, lambda _: self._deal())
        self.grade.show_value("professional")
        self._fields = [IntegerField(titled(name), least=1, most=24) for name in ThiefSkills._fields]
        self._points, self._price, self.kit_fields = label(bold=True), label(bold=True), KitFields(rules, (), changed)
        head, skills = QFormLayout(), QGridLayout()
        head.addRow("Name", self.name)
        head.addRow("Grade", self.grade)
        for column, field in enumerate(self._fields):
            skills.addWidget(label(field.accessibleName()), 0, column)
            skills.addWidget(field, 1, column)
            skills.setColumnStretch(column, 1)
            field.entered.connect(lambda _: changed())
        self.setLayout(vbox(head, self._points, skills, self._price, self.kit_fields, margin=10))
        self._deal()
        self.grade.entered.connect(lambda _: changed())

    def _deal(self) -> None:
        for field, points in zip(self._fields, dealt_skills(self._rules, self.grade.value), strict=True):
            field.show_value(points)

    @property
    def skills(self) -> ThiefSkills:
        return ThiefSkills(*(field.value() for field in self._fields))

    def show_totals(self) -> None:
        self._points.setText(f"Skills: {sum(self.skills)} of {thief_points(self._rules, self.grade.value)} points")
        price = dollars(kit_price(self._rules, self.kit_fields.kit))
        self._price.setText(f"Kit: {price}, besides his blackjack, sword, bow and lockpicks")


class SetUpDialog(QDialog):
    """Asks who the thieves are. Once it is accepted, `night` is their game in `world`."""

    def __init__(self, parent: QWidget, plan: Plan, real_dice: RealDice) -> None:
        super().__init__(parent)
        self.setWindowTitle("Run a game")
        self._plan, self.world = plan, World(plan)
        self.night: GameNight | None = None
        self._forms = [_ThiefForm(plan.rules, self._check) for _ in range(MAX_THIEVES)]
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName("Each thief")
        for place, form in enumerate(self._forms, 1):
            self._tabs.addTab(form, f"Thief T{place}")
        counts = {count: counted(count, "thief", "thieves") for count in range(1, MAX_THIEVES + 1)}
        self._count = DropDown("Thieves", counts, lambda _: self._check())
        self._contacts, self.dice = (
            DropDown("Contacts roll", {None: "Roll them for me"} | _SUCCESSES),
            DropDown("Dice", REAL_DICE),
        )
        self.dice.show_value(real_dice)
        self._mapped = DropDown("Their map", {level: plan.mansion.level_name(level) for level in plan.levels})
        self._mapped.show_value(0)
        self._mapped.setToolTip("The level whose whole map five successes give.")
        self._boredom = CheckBox("Guards roll for boredom", labelled=True)
        self._boredom.show_value(True)
        self._problem = label(wrap=True)
        set_warning(self._problem, True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._start = buttons.addButton("Place the thieves", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._begin)
        buttons.rejected.connect(self.reject)
        top, bottom = QFormLayout(), QFormLayout()
        top.addRow("Thieves", self._count)
        bottom.addRow("Contacts roll", self._contacts)
        if len(plan.levels) > 1:
            bottom.addRow("Map at 5 successes", self._mapped)
        bottom.addRow("Dice", self.dice)
        bottom.addRow("", self._boredom)
        self.setLayout(vbox(top, self._tabs, bottom, self._problem, buttons, margin=12))
        self._check()
        QTimer.singleShot(100, self, self.world.prepare_walks)  # or the first alarm would keep the table waiting

    def _check(self) -> None:
        """Show the tabs of the thieves who play, their totals, and the first thing that is wrong with them."""
        problems = []
        for place, form in enumerate(self._forms):
            self._tabs.setTabVisible(place, plays := place < self._count.value)
            form.show_totals()
            try:
                check_skills(self._plan.rules, form.grade.value, form.skills)
            except MansionError as error:
                problems += [f"T{place + 1}: {error}."] if plays else []
        self._problem.setText(problems[0] if problems else "")
        self._start.setEnabled(not problems)

    def _begin(self) -> None:
        self.world.boredom = self._boredom.isChecked()
        starts = zip(usual_starts(self.world, self._count.value).items(), self._forms, strict=False)
        thieves = [
            NewThief(id, pose, form.grade.value, form.skills, form.kit_fields.kit, form.name.text().strip())
            for (id, pose), form in starts
        ]
        try:
            seed = secrets.randbelow(10**9)
            self.night = new_night(self.world, thieves, seed, self._contacts.value, self._mapped.value)
        except MansionError as error:
            self._problem.setText(f"{capitalized(str(error))}.")
        else:
            self.accept()
