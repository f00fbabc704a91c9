"""The browser fixtures, which every other browser test trusts."""

from tests.support.browsers import ErrorWatch
from tests.support.processes import wait_until


def test_the_plain_host_is_an_insecure_context_that_loads_cleanly(site, new_page):
    page = new_page(viewport=(390, 844), touch=True)
    assert page.goto(f"{site.plain_url}/admin/login/").ok
    assert page.evaluate("[isSecureContext, innerWidth]") == [False, 390]


def test_the_watch_reports_errors_and_exceptions_but_not_expected_ones(new_page):
    page = new_page(expect_errors="misdeal")
    watch = ErrorWatch(page.context, expected="foreseen")
    page.evaluate("""() => {
        console.error("foreseen misdeal");
        console.error("logged misdeal");
        setTimeout(() => { throw new Error("thrown misdeal"); });
    }""")
    wait_until(lambda: page.evaluate("1") and len(watch.seen) == 3, "three errors")
    logged, thrown = watch.unexpected()
    assert "logged misdeal" in logged
    assert "thrown misdeal" in thrown
