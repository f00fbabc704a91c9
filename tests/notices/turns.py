from tests.support.tables import dealt, moved, seated, turn_played


def others_turn(player, other, **options):
    """A slow match in which `player` has moved, and `other` is to draw."""
    table = dealt(seated((player, other), **({"turn_days": 3} | options)))
    return turn_played(table if table.match.turn == 0 else moved(table, "pass"))


def whole_turn(table):
    table = moved(table, "stock")
    return moved(table, f"discard {min(table.match.hand.discards())}")


def my_turn(player, other, **options):
    return whole_turn(others_turn(player, other, **options))
