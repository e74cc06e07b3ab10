"""The title screen in plain lines, for a host's guest who has no terminal. No word here is ever taken as a path."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO, TextIO

from hc_tui.catalog.listing import listing
from hc_tui.catalog.loading import LoadedScenario, load_entry
from hc_tui.catalog.setup import SEATINGS, agree
from hc_tui.engine.decisions import STAFF_LEVEL
from hc_tui.engine.errors import BadInput, GameError, unknown
from hc_tui.engine.measures import counted
from hc_tui.match.seat import Seat
from hc_tui.player import daily
from hc_tui.player.lobby import Lobby, Standing
from hc_tui.player.profile import Profile
from hc_tui.player.progress import suited
from hc_tui.player.records import Record, ranked
from hc_tui.sides import Side
from hc_tui.storage import recovery
from hc_tui.text.launch import play_in_text
from hc_tui.text.lines import read_line
from hc_tui.text.wording import plain

Words = Sequence[str]
_PREVIOUS = "previous"


class FrontDesk:
    def __init__(self, profile: Profile, lobby: Lobby, source: BinaryIO, out: TextIO, ascii_only: bool = True) -> None:
        self._profile, self._lobby, self._source, self._out = profile, lobby, source, out
        self._ascii_only = ascii_only
        self._commands: dict[str, tuple[Callable[[Words], None], str, str]] = {
            "list": (self._list, "", "List the scenarios"),
            "play": (self._play, "SCENARIO [SIDE] [LEVEL] [OPTION=VALUE]...", "Begin a game against the computer"),
            "daily": (lambda _: self._sit(profile.daily_game()), "", "Play today's battle"),
            "table": (self._table, "", "Show how the players did in today's battle"),
            "careers": (self._careers, "", "Show the players' finished careers, ranked"),
            "saves": (self._saves, "", "List your games against the computer"),
            "resume": (self._resume, "[NAME]", "Go on with one; by default the latest"),
            "debrief": (self._debrief, "NAME", "Go over the last finished battle of one"),
            "delete": (self._delete, "NAME", "Delete one"),
            "games": (self._games, "", "List offers, your games with other players, and games to watch"),
            "challenge": (
                self._challenge,
                "PLAYER SCENARIO [SIDE] [OPTION=VALUE]...",
                "Offer a game; PLAYER may be anyone",
            ),
            "open": (self._open, "GAME", "Accept, play or watch one of those"),
            "dismiss": (self._dismiss, "GAME", "Withdraw or decline an offer, or clear a finished game"),
            "watching": (
                self._watching,
                "on|off [GAME]",
                "Allow or forbid spectators; with no GAME, in your solo games",
            ),
            "key": (self._key, "[PUBLIC KEY]", "List your SSH keys, or add one"),
            "help": (self._help, "", "List these commands"),
        }

    def attend(self) -> None:
        self._say([f"Welcome to hc-tui, {self._lobby.name}. This is text mode; 'ssh -t' gives the map."])
        with suppress(GameError):
            self._say(self._news())
        self._say(["Type 'help' for the commands, 'play tutorial' to learn, or 'quit' to leave."])
        with suppress(EOFError, KeyboardInterrupt):
            while self._answer():
                pass

    def _answer(self) -> bool:
        try:
            first, *rest = read_line(self._source) or ["help"]
            if (word := first.lower()) == "quit":
                return False
            if word not in self._commands:
                raise BadInput(unknown("command", word, [*self._commands, "quit"]))
            run, usage, _ = self._commands[word]
            if len(rest) < len(usage.partition("[")[0].split()):
                raise BadInput(f"Write '{word} {usage}'.")
            run(rest if word == "key" else [each.lower() for each in rest])
        except recovery.Recoverable as error:
            self._say([f"That save is damaged. {error.cost} To go back, add '{_PREVIOUS}' to the command."])
        except GameError as error:
            self._say([str(error)])
        return True

    def _say(self, lines: Iterable[str]) -> None:
        self._out.writelines(f"{plain(line, ascii_only=self._ascii_only)}\n" for line in lines)
        self._out.flush()

    def _news(self) -> Iterable[str]:
        if (latest := self._profile.saves.latest_unfinished()) and latest.summary:
            yield f"'resume' goes on with {latest.summary.title}, {latest.summary.progress}."
        for pairing in self._lobby.pairings(own_only=True):
            if pairing.standing in (Standing.YOUR_MOVE, Standing.CHALLENGED, Standing.FINISHED):
                yield f"'open {pairing.id}': {pairing.title}, {pairing.sides}: {pairing.standing}."

    def _sit(self, seat: Seat) -> None:
        play_in_text(seat, self._source, self._out, self._profile, self._ascii_only)
        self._say(["You are out of the game. Type 'help' for the commands, or 'quit' to leave."])

    def _help(self, _: Words) -> None:
        self._say(f"{f'{word} {usage}'.strip()}: {purpose}." for word, (_, usage, purpose) in self._commands.items())
        self._say(["quit: Leave."])

    def _list(self, _: Words) -> None:
        scenarios = (each.scenario for each in listing() if each.scenario)
        self._say(f"{each.id.partition('/')[2]}: {each.title}. {each.summary}" for each in scenarios)

    def _play(self, words: Words) -> None:
        loaded, (plain_words, options) = _loaded(words[0]), _options(words[1:])
        side = next((word for word in plain_words if word in SEATINGS), None)
        level = next((word for word in plain_words if word not in SEATINGS), STAFF_LEVEL)
        setup = suited(loaded, agree(loaded, side, level, options), options, self._profile.progress)
        self._sit(self._profile.new_game(loaded, setup))

    def _table(self, _: Words) -> None:
        today = (record for record in self._profile.records() if record.daily == daily.today().isoformat())
        lines = [f"{rank}. {each.commander}: {each.result}, {each.lead:+}." for rank, each in ranked(today) if rank]
        self._say(lines or ["Nobody has finished today's battle yet."])

    def _careers(self, _: Words) -> None:
        careers = ranked(record for record in self._profile.records() if record.career)
        self._say([_career_line(*each) for each in careers] or ["Nobody has finished a career yet."])

    def _saves(self, _: Words) -> None:
        lines = [
            f"{each.name}: {f'{each.summary.title}, {each.summary.progress}' if each.summary else each.status}."
            for each in self._profile.saves.listings()
        ]
        self._say(lines or ["You have no saved games."])

    def _resume(self, words: Words) -> None:
        profile, go_back = self._profile, list(words[-1:]) == [_PREVIOUS]
        name = " ".join(words[:-1] if go_back else words)
        latest = None if name else profile.saves.latest_unfinished()
        if not (path := latest.path if latest else profile.saves.named(name)):
            raise BadInput("There is no such game to go on with. 'saves' lists them.")
        try:
            with recovery.offered_in_errors(path):
                seat = profile.resume(path)
        except recovery.Recoverable:
            if not go_back:
                raise
            seat = profile.recover(path)
        self._sit(seat)

    def _debrief(self, words: Words) -> None:
        from hc_tui.review.history import History
        from hc_tui.text.debriefing import debrief_lines

        if not (path := self._profile.saves.named(" ".join(words))):
            raise BadInput("There is no such game. 'saves' lists them.")
        self._say(debrief_lines(History.read(path), None, self._profile.worker))

    def _delete(self, words: Words) -> None:
        if not (path := self._profile.saves.named(" ".join(words))):
            raise BadInput("There is no such game. 'saves' lists them.")
        self._say([f"Delete '{path.stem}' for good? Type 'yes' if so."])
        if sure := [word.lower() for word in read_line(self._source)] == ["yes"]:
            self._profile.delete(path)
        self._say(["Deleted." if sure else "Kept."])

    def _games(self, _: Words) -> None:
        lines = [f"{p.id}: {p.title}, {p.sides}: {p.standing}. {p.detail}" for p in self._lobby.pairings()]
        self._say(lines or ["There are no games or offers."])
        self._say([f"Also connected: {', '.join(self._lobby.online()) or 'nobody'}."])

    def _challenge(self, words: Words) -> None:
        sides, options = _options(words[2:])
        if (side := next(iter(sides), Side.AXIS)) not in tuple(Side):
            raise BadInput(unknown("side", side, Side))
        self._lobby.offer(_loaded(words[1]), Side(side), options, "" if words[0] == "anyone" else words[0])
        self._say(["Offered. 'games' shows when it has been accepted."])

    def _open(self, words: Words) -> None:
        self._sit(self._lobby.sit(words[0], go_back=_PREVIOUS in words[1:]))

    def _dismiss(self, words: Words) -> None:
        self._lobby.dismiss(words[0])
        self._say(["Done."])

    def _watching(self, words: Words) -> None:
        if words[0] not in ("on", "off"):
            raise BadInput("Write 'watching on' or 'watching off', and then a game if you mean only that one.")
        self._lobby.bar_spectators(next(iter(words[1:]), None), words[0] == "off")
        self._say(["Done."])

    def _key(self, words: Words) -> None:
        if words:
            self._lobby.add_key(" ".join(words))
            self._say(["Added. On a private host, its owner must list it too."])
        self._say(self._lobby.fingerprints())


def _career_line(rank: int | None, record: Record) -> str:
    career = record.career
    assert career
    terms = record.careerist, career.side.noun, career.command, f"posting {career.posting}", record.level
    place = f"rank {rank}" if rank else f"not ranked ({record.unranked})"
    won = f"{career.victories} of {counted(career.battles, 'battle')} won"
    return f"{record.variant}, {place}: {', '.join(filter(None, terms))}. {career.ending}, with {won}."


def _loaded(name: str) -> LoadedScenario:
    entries = {each.entry.id: each.entry for each in listing() if each.scenario}
    names = {key.partition("/")[2]: entry for key, entry in reversed(entries.items())}
    if not (entry := entries.get(name) or names.get(name)):
        raise BadInput(unknown("scenario", name, names))
    return load_entry(entry)


def _options(words: Words) -> tuple[list[str], dict[str, str]]:
    """The plain words, and those that are KEY=VALUE."""
    pairs = (word.partition("=") for word in words if "=" in word)
    return [word for word in words if "=" not in word], {key: value for key, _, value in pairs}
