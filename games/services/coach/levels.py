"""When a player has outgrown a level of the computer."""

from games.bots import LEVELS
from games.models import Match
from games.services.tables.table import Table

MATCHES_IN_A_ROW = 3
HANDS_IN_A_ROW = 5  # One hand is mostly luck.


def next_level(table: Table) -> tuple[str, int] | None:
    """After a win that makes a run: the level to suggest, and the length of a run."""
    level, rules = table.options.bot, table.options.rules
    if level not in LEVELS[:-1] or table.event or table.match.winner != 0:
        return None
    run = HANDS_IN_A_ROW if rules.hands == 1 else MATCHES_IN_A_ROW
    theirs = Match.objects.filter(seats__user=table.user_ids[0], event=None)
    played = theirs.filter(seats__bot=level, finished_at__isnull=False).order_by("-finished_at")
    is_a_run = list(played.values_list("winner", flat=True)[:run]) == [0] * run
    return (LEVELS[LEVELS.index(level) + 1], run) if is_a_run else None
