"""axe-core's verdict on a page as it stands. The page's CSP stays in force."""

from axe_playwright_python.base import AXE_SCRIPT

# Colours are misjudged in the middle of a fade, so animations that have an end are awaited.
SETTLED = """() => document.getAnimations().every(animation =>
    animation.playState !== "running" || animation.effect.getTiming().iterations === Infinity)"""
# Preloading fetches the style sheets again, for experimental rules only.
JUDGE = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations"""


def violations(page):
    """A line for each element that breaks one of axe's default rules, best practices included."""
    page.wait_for_load_state()
    page.wait_for_function(SETTLED)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return [
        f"{rule['id']} at {node['target']}: {' '.join(node['failureSummary'].split())}"
        for rule in page.evaluate(JUDGE)
        for node in rule["nodes"]
    ]


def assert_accessible(page):
    found = violations(page)
    assert not found, f"axe-core on {page.url}:\n" + "\n".join(found)
