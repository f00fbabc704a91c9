"""For what depends on the cards, at a table whose players send no entropy."""

SECRET = "1" * 64


def fix_first_deal(site, table):
    """Call it before the second player sits down. The host will move first."""
    hand = f"Hand.objects.filter(match='{table['id']}')"
    site.manage("shell", "-c", f"{hand}.update(secret='{SECRET}', dealer=1)")
