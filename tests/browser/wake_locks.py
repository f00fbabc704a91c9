"""Counts the locks with which a page keeps the screen on."""

from playwright.sync_api import expect

COUNTING = """{
  let held = 0;
  const count = (change) => { document.documentElement.dataset.wakeLocks = held += change };
  const request = async () => {
    count(1);
    return {released: false, async release() { this.released = true; count(-1) }};
  };
  Object.defineProperty(navigator, "wakeLock", {value: {request}});
}"""


def count_wake_locks(page):
    page.add_init_script(COUNTING)
    return page


def expect_wake_locks(page, count):
    expect(page.locator("html")).to_have_attribute("data-wake-locks", str(count))
