"""A tournament at one moment, with what its pages work out from it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from statistics import median

from games.formats import Knockout, Pairing, Placing, Round, Tournament
from games.pages.playing.planning import SHOWDOWN, TARGET_A_HAND, TURN, TURNS_A_HAND
from games.services.events.event import Event
from games.services.events.following import TableInPlay, tables_in_play

A_HAND = TURNS_A_HAND * TURN + SHOWDOWN
SLOW_BY_HANDS = 3  # more to play than the round's middle table has
MOST_WINNERS = 3  # if more share the lead, nobody is named


@dataclass(frozen=True, eq=False)
class Scene:
    event: Event
    tables: dict[str, TableInPlay]

    @classmethod
    def of(cls, event: Event) -> "Scene":
        return cls(event, tables_in_play(event.id) if event.status == "playing" else {})

    @property
    def tournament(self) -> Tournament:
        assert self.event.tournament is not None
        return self.event.tournament

    @property
    def is_knockout(self) -> bool:
        return isinstance(self.tournament, Knockout)

    @property
    def is_leisurely(self) -> bool:
        """Its players choose when to play, so nobody is hurried or called slow."""
        return bool(self.event.options.all_at_once or self.event.options.turn_days)

    @property
    def current(self) -> Round:
        return self.event.rounds[-1] if self.event.rounds else ()

    @cached_property
    def standings(self) -> list[Placing]:
        return self.tournament.standings(self.event.progress)

    @property
    def winners(self) -> list[int]:
        if self.event.status != "finished" or self.event.annulled:
            return []
        leaders = [each.player for each in self.standings if each.rank == 1]
        is_clear = len(leaders) <= (1 if self.is_knockout else MOST_WINNERS)
        return leaders if is_clear and len(leaders) < len(self.standings) else []

    @cached_property
    def knocked_out(self) -> set[int]:
        if not self.is_knockout or not self.current:
            return set()
        through = {self.goes_on(pairing) for pairing in self.current}
        playing = {player for pairing in self.event.in_play for player in pairing.players}
        return set(self.event.seeds) - through - playing

    def goes_on(self, pairing: Pairing) -> int | None:
        assert isinstance(self.tournament, Knockout)
        return self.tournament.goes_on(self.event.progress, pairing)

    @property
    def minutes_left(self) -> int:
        """Of the round: a guess from the scores of the table that has furthest to go."""
        return ceil(A_HAND * max(self._hands_left.values(), default=0) / timedelta(minutes=1))

    @property
    def arrivals_end(self) -> datetime | None:
        """When the last wait runs out, if the round is held up only by people who have not come."""
        ends = [table.walkover_at for table in self.tables.values() if table.walkover_at]
        is_all = len(ends) == len(self.tables) and not self.is_leisurely
        return max(ends, default=None) if is_all else None

    @cached_property
    def slow_tables(self) -> set[str]:
        if self.is_leisurely or not self.tables:
            return set()
        usual = median(self._hands_left.get(each.table or "", 0) for each in self.current)
        return {table for table, left in self._hands_left.items() if left >= usual + SLOW_BY_HANDS}

    @cached_property
    def _hands_left(self) -> dict[str, int]:
        rules = self.event.options.rules
        games = 3 if rules.hollywood else 1

        def left(table: TableInPlay) -> int:
            if rules.hands:
                return rules.hands - table.hands_played
            return ceil((rules.target - max(table.scores) / games) / TARGET_A_HAND)

        return {table_id: max(1, left(table)) for table_id, table in self.tables.items()}
