"""The two kinds of file that a window opens, saves and recovers: mansions and games."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import SignalInstance

from mansion.game import saved_game
from mansion.game.game import Game
from mansion.model.mansion import Mansion
from mansion.storage import files
from mansion.storage import format as mansion_format
from mansion.ui.state.document import Origin

T = TypeVar("T")


class Saveable(Protocol[T]):
    """What holds an open mansion or game, as saving and recovery see it."""

    origin: Origin | None

    @property
    def committed_changed(self) -> SignalInstance: ...
    @property
    def committed(self) -> T: ...
    @property
    def is_modified(self) -> bool: ...
    def open(self, value: T, origin: Origin | None = None, /, *, unsaved: bool = False) -> None: ...
    def mark_saved(self, origin: Origin) -> None: ...


@dataclass(frozen=True, kw_only=True)
class FileKind(Generic[T]):
    """How one kind of value is named, written and read."""

    noun: str
    suffix: str
    recovery_folder: str
    encode: Callable[[T], bytes]
    encode_and_verify: Callable[[T], bytes]
    decode: Callable[[bytes], T]
    title_of: Callable[[T], str]
    """Gives the name of one that has no file."""
    mansion_of: Callable[[T], Mansion]
    with_mansion: Callable[[T, Mansion], T]


MANSIONS = FileKind[Mansion](
    noun="mansion",
    suffix=mansion_format.SUFFIX,
    recovery_folder="recovery",
    encode=mansion_format.encode,
    encode_and_verify=files.encode_and_verify,
    decode=mansion_format.decode,
    title_of=lambda mansion: mansion.title,
    mansion_of=lambda mansion: mansion,
    with_mansion=lambda _, mansion: mansion,
)
GAMES = FileKind[Game](
    noun="game",
    suffix=saved_game.SUFFIX,
    recovery_folder="game-recovery",
    encode=saved_game.encode_game,
    encode_and_verify=saved_game.encode_and_verify_game,
    decode=saved_game.decode_game,
    title_of=lambda game: f"Game in {game.mansion.title}",
    mansion_of=lambda game: game.mansion,
    with_mansion=lambda game, mansion: game._replace(mansion=mansion),
)
