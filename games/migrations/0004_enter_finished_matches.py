"""Gives matches that ended before there was a ledger their entries, in the order of finish."""

from typing import Any

from django.db import migrations


def enter_finished(apps: Any, _editor: Any) -> None:
    Match, Entry, Standing = (
        apps.get_model("games", name) for name in ("Match", "Entry", "Standing")
    )
    finished = Match.objects.filter(finished_at__isnull=False, entries=None).order_by("finished_at")
    for match in finished.prefetch_related("seats__user", "hands").iterator(500):
        seats = [seat for seat in match.seats.all() if seat.user]
        entries = []
        for seat in seats:
            standing = Standing.objects.get_or_create(user=seat.user)[0]
            tallies = _tallies(match, seat.number)
            for name, count in tallies.items():
                setattr(standing, name, getattr(standing, name) + count)
            public = match.spectators == "anyone"
            entries.append(
                Entry(match=match, seat=seat.number, standing=standing, public=public, **tallies)
            )
        if len(entries) == 2:
            entries[0].opponent, entries[1].opponent = entries[1].standing, entries[0].standing
            if match.rated and match.winner is not None and not any(s.user.is_guest for s in seats):
                _rate(sorted(entries, key=lambda entry: entry.losses))
        for entry in entries:
            entry.standing.save()
            entry.save()


def _tallies(match: Any, seat: int) -> dict[str, int]:
    hands = [hand for hand in match.hands.all() if hand.outcome]
    won = [hand for hand in hands if hand.winner == seat]
    return {
        "wins": int(match.winner == seat),
        "losses": int(match.winner == 1 - seat),
        "hands": len(hands),
        "gins": sum(hand.outcome in ("gin", "big_gin") for hand in won),
        "undercuts": sum(hand.outcome == "undercut" for hand in won),
        "points": sum(hand.points for hand in won),
    }


def _rate(winner_first: list[Any]) -> None:
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    before = [[model.rating(entry.standing.mu, entry.standing.sigma)] for entry in winner_first]
    old_numbers = [round(1000 + 20 * team[0].mu) for team in before]
    for entry, old, (new,) in zip(winner_first, old_numbers, model.rate(before), strict=True):
        standing = entry.standing
        entry.mu, entry.sigma = standing.mu, standing.sigma = new.mu, new.sigma
        entry.rating_change = round(1000 + 20 * new.mu) - old
        standing.rated_matches += 1
        standing.provisional = standing.rated_matches < 5


class Migration(migrations.Migration):
    dependencies = [("games", "0003_standings_and_challenges")]

    operations = [migrations.RunPython(enter_finished, migrations.RunPython.noop)]
