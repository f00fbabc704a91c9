from playwright.sync_api import expect


def test_the_rules_page_follows_the_four_colour_setting(site, new_page):
    page = new_page(viewport=(390, 844), touch=True)
    page.goto(site.plain_url)
    page.get_by_role("link", name="Learn the rules").tap()
    page.wait_for_url("**/rules/")  # and for its style sheets
    diamond = page.locator('#knock [data-card="9d"]')
    red = page.locator('#knock [data-card="3h"]').evaluate("card => getComputedStyle(card).color")
    expect(diamond).to_have_css("color", red)

    page.evaluate("localStorage.setItem('ginrummy.fourColour', 'true')")
    page.reload()
    expect(diamond).not_to_have_css("color", red)
