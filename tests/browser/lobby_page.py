"""The way to a table, by the words that a visitor reads."""


def make_table(page, url, name, is_open=False):
    page.goto(url)
    page.get_by_role("link", name="Play a friend").click()
    if is_open:
        page.locator("[name=seat][value=open]").check()
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Make the table").click()
    return page.get_by_label("Invite link").input_value()


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
