"""Names for guards and civilians."""

from collections.abc import Iterable
from random import Random

from mansion.model.items import Figure, Guard

_GUARDS = (
    "Barlow Brack Cobb Crake Dunn Fenwick Garrick Grimsby Hobb Holt Jessop Kemp Lusk Marsh Mudge Nash Oakes Pike "
    "Quill Rudd Sallow Stroud Tarn Thorne Udall Voss Wick Yardley Birch Croft Dray Flint Gale Hask Judd Knapp "
    "Lowe Moss Noakes Platt Reeve Scaife Tull Ward"
)
_SERVANTS = (
    "Abel Agnes Bess Cuthbert Dorcas Edwin Effie Giles Hattie Ivy Jasper Lottie Mabel Ned Nell Osric Polly Rufus "
    "Sukey Tobias Una Walter Winnie Alfie Clem Dot Ezra Flora Hob Maud"
)
_GUESTS = (
    "Ashby Bellamy Carrow Danvers Ellery Fairfax Greville Harcourt Ingram Jermyn Kingsley Lavenham Mortlake Neville "
    "Ormsby Pomfret Quarles Radley Selwyn Thackery Upton Vane Wetherby Yelland Amory Beaumont Cresswell Devereux "
    "Everard Fanshawe Gresham Hawtrey Ives Lisle Maitland Norreys Orde Peverell Rokeby Sayle Tremaine Verney"
)
_TITLES = {
    "soldier": ("Captain", "Major"),
    "veteran": ("Colonel", "Admiral"),
    "mage": ("Magister", "Doctor"),
    "noble_guest": ("Lord", "Lady", "Baron", "Countess", "Dame"),
    "guest": ("Mr", "Mrs", "Miss"),
}


class Names:
    """Hands out names by lot. None is used twice while another is left."""

    def __init__(self, present: Iterable[Figure], random: Random) -> None:
        self._random = random
        self._taken = {word for figure in present for word in figure.name.split()}

    def name_for(self, figure: Figure) -> str:
        """A surname for a guard, a first name for a servant, and a title and a surname for a guest."""
        if isinstance(figure, Guard):
            return self._fresh(_GUARDS)
        if figure.kind == "servant":
            return self._fresh(_SERVANTS)
        titles = _TITLES.get(figure.trait or "") or _TITLES[figure.kind]
        return f"{self._random.choice(titles)} {self._fresh(_GUESTS)}"

    def _fresh(self, names: str) -> str:
        name = self._random.choice([each for each in names.split() if each not in self._taken] or names.split())
        self._taken.add(name)
        return name
