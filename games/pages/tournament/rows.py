"""The rows of a tournament's lists, as HTML.

There may be hundreds, built in the process that serves the moves, and a template takes many times
as long over them. Only names come from users, and `Rows.names` escapes them. A row is several
lines, since a page is sent only the lines that it lacks.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from html import escape

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import protocol
from games.formats import Pairing, Placing, Round
from games.services.events.following import TableInPlay
from games.templatetags.times import local_time

from .scene import Scene

WITHIN_THE_DAY = 12 * 3600  # seconds of a wait whose end needs no date


def _joined(lines: Iterable[str]) -> SafeString:
    return mark_safe("\n".join(lines))


def _badge(text: str, *kinds: str) -> str:
    classes = " ".join(("badge", *kinds))
    return f' <span class="{classes}">{escape(text)}</span>'


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _button(action: str, text: str, sign: str = "") -> str:
    """Every page gets these, and only the organiser's shows them."""
    words = escape(text)
    label = f' aria-label="{words}" title="{words}"' if sign else ""
    opening = f'<button class="button quiet manage" data-asks="{action}"{label}>'
    return f"{opening}{sign or words}</button>"


class Rows:
    """In the language that is active when it is made."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.event = scene, scene.event
        self._results = {
            "win": "",
            "draw": escape(pgettext("result", "Draw")),
            "walkover": escape(_("Walkover")),
            "bye": escape(_("Bye")),
            "none": escape(_("No winner")),
        }
        self._corrected = _badge(_("corrected"), "accent")
        self._correct = _button("correct", _("Correct"))
        self._manage = _button("table", _("Manage"))
        self._remove = _button("remove", _("Remove"), sign="✕")
        self._watch, self._replay = (
            self._link("table", _("Watch")),
            self._link("replay-match", _("Replay")),
        )
        self._open = self._link("table", _("See the table"))
        self._hand, self._walkover_at = escape(_("Hand %(number)s")), escape(_("Start by %(time)s"))
        self._slow, self._away = _badge(_("slow"), "alert"), _badge(_("away"), "alert")
        self._here = _badge(_("at the table"), "here")
        self._missing = "" if scene.is_leisurely else _badge(_("not here yet"), "alert")
        self._ready = _badge(_("ready"))
        self._left = {
            "withdrawal": _badge(_("withdrew")),
            "removed": _badge(_("removed")),
            "no_show": _badge(_("missed a round")),
        }

    @staticmethod
    def _link(route: str, text: str) -> tuple[str, str]:
        """What stands before and after a table's id."""
        before, after = reverse(route, args=["TABLE"]).split("TABLE")
        return f'<a class="button" href="{before}', f'{after}">{escape(text)}</a>'

    @cached_property
    def names(self) -> dict[int, str]:
        guest, nobody = _badge(_("guest")), _("Anonymous")
        return {
            place: f'<span class="who"><bdi>{escape(each.name or nobody)}</bdi>'
            f"{guest if each.is_guest else ''}</span>"
            for place, each in enumerate(self.event.players)
            if each
        }

    def winners(self) -> SafeString:
        return _joined(f"<li>{self.names[player]}</li>" for player in self.scene.winners)

    def entrants(self) -> SafeString:
        return _joined(
            f'<li data-key="{place}" data-player="{place}">{name}\n{self._remove}</li>'
            for place, name in self.names.items()
        )

    def leaders(self) -> SafeString:
        """The standings for a projector. The final ones say what parted those on equal points."""
        level = Counter(each.points for each in self.scene.standings)
        is_explained = self.event.status == "finished" and not self.scene.is_knockout
        opponents = escape(_("Opp."))

        def tie_breaks(placing: Placing) -> str:
            if not is_explained or level[placing.points] == 1:
                return ""
            words = f"+/− {_signed(placing.difference)}"
            if self.event.options.format == "swiss":
                words = f"{opponents} {placing.opponents_points} · {words}"
            return f'<small class="tie-breaks">{words}</small>'

        return _joined(
            f'<li data-key="{each.player}">\n<span class="rank">{each.rank}</span>\n'
            f"{self.names[each.player]}\n{tie_breaks(each)}<b>{each.points}</b></li>"
            for each in self.scene.standings
        )

    def standings(self) -> SafeString:
        return _joined(map(self._standing, self.scene.standings))

    def _standing(self, placing: Placing) -> str:
        player, format = placing.player, self.event.options.format
        left = self.event.how_left(player)
        is_in = left in ("", "no_show") and player not in self.scene.knocked_out
        figures = (
            f'<td class="points">{placing.wins if self.scene.is_knockout else placing.points}</td>'
        )
        if format == "swiss":
            figures += f"<td>{placing.opponents_points}</td>"
        if format != "knockout":
            figures += f"<td>{_signed(placing.difference)}</td>"
        if format == "round_robin":
            figures += self._crossings(player)
        return (
            f'<tr data-key="{player}" data-player="{player}">\n'
            f'<td class="rank">{placing.rank}</td>\n'
            f'<th scope="row">{self.names[player]}{self._left.get(left, "")}\n'
            f"{self._remove * (is_in and self.event.status == 'playing')}</th>\n{figures}</tr>"
        )

    def opponents(self) -> SafeString:
        """The heads of a cross-table's columns."""
        return _joined(
            f'<th scope="col" class="opponent">{self.names[each.player]}</th>'
            for each in self.scene.standings
        )

    def _crossings(self, player: int) -> str:
        cells = self._cells
        return "".join(
            cells.get((player, other.player), '<td class="cell"></td>')
            for other in self.scene.standings
        )

    @cached_property
    def _cells(self) -> dict[tuple[int, int], str]:
        cells = {(player, player): '<td class="cell self"></td>' for player in self.names}
        for pairing in (each for played in self.event.rounds for each in played):
            for seat, player in enumerate(
                pairing.players if pairing.table and pairing.result else ()
            ):
                points = self.scene.tournament.points_from(pairing, player)
                score = f"{pairing.scores[seat]}–{pairing.scores[1 - seat]}"
                cells[player, pairing.players[1 - seat]] = (
                    f'<td class="cell got-{points}" title="{score}">'
                    f"{points}{'*' * pairing.corrected}</td>"
                )
        return cells

    def matches(self, pairings: Round) -> SafeString:
        """Those that need an eye on them come first."""

        def urgency(pairing: Pairing) -> tuple[bool, ...]:
            table = self.scene.tables.get(pairing.table or "")
            is_dealt = bool(table and table.is_dealt)
            is_slow = pairing.table in self.scene.slow_tables
            return bool(pairing.result), is_dealt != self.scene.is_leisurely, not is_slow

        return _joined(map(self._match, sorted(pairings, key=urgency)))

    def _match(self, pairing: Pairing) -> str:
        table_id = pairing.table or ""
        table = None if pairing.result else self.scene.tables.get(table_id)
        players = " ".join(map(str, pairing.players))
        data = f'data-key="{table_id or players}" data-players="{players}"'
        if pairing.result is None:
            note, actions = (
                self._progress(table_id, table),
                f"{table_id.join(self._watch)}\n{self._manage}",
            )
            data += " data-live"
        else:
            note = self._results[pairing.result] + self._corrected * pairing.corrected
            actions = f"{self._way_back(pairing)}\n{self._correct}" if table_id else ""
            seat = "" if pairing.winner is None else pairing.players.index(pairing.winner)
            data += f' data-result="{pairing.result}{seat}"'
        return (
            f'<li class="match" {data}>\n{self._seats(pairing, table, pairing.winner)}\n'
            f'<span class="note">{note}</span>\n<span class="ways">\n{actions}</span></li>'
        )

    def _progress(self, table_id: str, table: TableInPlay | None) -> str:
        if table is None:  # it has ended this very moment
            return ""
        if table.is_dealt:
            hand = self._hand % {"number": table.hands_played + 1}
            return hand + self._slow * (table_id in self.scene.slow_tables)
        style = "time" if (self.event.options.wait_seconds or 0) < WITHIN_THE_DAY else "datetime"
        return self._walkover_at % {"time": local_time(table.walkover_at, style)}

    def _seats(self, pairing: Pairing, table: TableInPlay | None, ahead: int | None) -> str:
        scores: tuple[object, object] = ("", "")
        if table and table.is_dealt:
            scores = table.scores
        elif pairing.result in ("win", "draw") or any(pairing.scores):
            scores = pairing.scores
        return "\n".join(
            f'<span class="seat{" won" * (player == ahead)}">{self.names[player]}\n'
            f"{self._presence(table, seat) if table else ''}<b>{scores[seat]}</b></span>"
            for seat, player in enumerate(pairing.players)
        )

    def _presence(self, table: TableInPlay, seat: int) -> str:
        if table.connected[seat]:
            return self._here if self.scene.is_leisurely or not table.is_dealt else ""
        if table.is_dealt:
            return "" if self.scene.is_leisurely else self._away
        return self._ready if table.ready[seat] else self._missing

    def _way_back(self, pairing: Pairing) -> str:
        """By what was played, which a correction does not change."""
        played = self._first_results.get(pairing.table or "", pairing.result)
        if played == "walkover":
            return ""
        return str(pairing.table).join(self._open if played == "none" else self._replay)

    @cached_property
    def _first_results(self) -> dict[str, str | None]:
        return {each.table: each.before.result for each in reversed(self.event.corrections)}

    def bracket(self, number: int, is_live: bool = False) -> SafeString:
        """The ties of a knockout's round, counted from 0. It may be yet to come.

        A live one has the scores so far and who is missing, for a view with no list of matches.
        """
        rounds, scene = self.event.rounds, self.scene
        if number < len(rounds):
            later = {
                p for each in rounds[number + 1 : number + 2] for one in each for p in one.players
            }
            ties = []
            for pairing in rounds[number]:
                # Who went on is a fact, whatever was corrected afterwards.
                ahead = next((p for p in pairing.players if p in later), scene.goes_on(pairing))
                note = self._results[pairing.result or "win"] + self._corrected * pairing.corrected
                is_open = is_live and not pairing.result
                table = scene.tables.get(pairing.table or "") if is_open else None
                ties.append(
                    f'{self._seats(pairing, table, ahead)}\n<span class="note">{note}</span>'
                )
        else:
            count = 2 ** (self.event.total_rounds - number)
            line = [*map(scene.goes_on, scene.current)] if number == len(rounds) else [None] * count
            seats = [
                f'<span class="seat">{"" if each is None else self.names[each]}</span>'
                for each in line
            ]
            ties = ["\n".join(seats[n : n + 2]) for n in range(0, count, 2)]
        return _joined(f'<li><div class="tie">\n{tie}</div></li>' for tie in ties)

    def corrections(self) -> SafeString:
        where = {
            pairing.table: pairing.players for played in self.event.rounds for pairing in played
        }
        sentence = escape(
            _("%(first)s and %(second)s: it was “%(before)s”, and is now “%(after)s”.")
        )

        def entry(correction: protocol.Correction) -> str:
            players = where[correction.table]
            first, second = (self.names[player] for player in players)
            before, after = (
                self._verdict(each, players) for each in (correction.before, correction.after)
            )
            words = sentence % {"first": first, "second": second, "before": before, "after": after}
            return f"<li>{local_time(correction.at)} {words}</li>"

        return _joined(map(entry, reversed(self.event.corrections)))

    def _verdict(self, verdict: protocol.Verdict, players: tuple[int, ...]) -> str:
        """The winner's score comes first."""
        words = self._results[verdict.result or "none"]
        seat = int(verdict.winner == players[1])
        if verdict.winner is not None:
            won = _("%(name)s won") if verdict.result == "win" else _("%(name)s won by walkover")
            words = escape(won) % {"name": self.names[verdict.winner]}
        return f"{words}, {verdict.scores[seat]}–{verdict.scores[1 - seat]}"
