"""The system's Firefox and WebKitGTK, driven by Selenium. Neither can reach another host.

Both ask for reduced motion, as drawing the cards' flights with no GPU takes most of a match's time.
"""

import io
import os
import socketserver
import subprocess
import threading
from contextlib import ExitStack, contextmanager

from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.support import programs
from tests.support.processes import end, free_port, wait_until

# Selenium does not retry a click, so this gives a point only once the target lies still under it.
AIM = """async (selector, corner) => {
  const node = [...document.querySelectorAll(selector)].find((n) => n.getClientRects().length);
  if (!node || node.getAnimations().length) return null;
  node.scrollIntoView({block: "nearest", behavior: "instant"});
  const {x, y, width, height} = node.getBoundingClientRect();
  const point = (corner ? [x + 14, y + 24] : [x + width / 2, y + height / 2]).map(Math.round);
  return node.contains(document.elementFromPoint(...point)) ? point : null;
}"""


class Browser:
    """One visitor's window."""

    def __init__(self, driver):
        self.driver = driver

    def go(self, url):
        self.driver.get(url)

    def run(self, function, *args):
        """Calls a JavaScript function in the page, and waits for its result."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *args)

    def find(self, selector):
        return wait_until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def wait_for_text(self, selector, text):
        read = "(selector) => document.querySelector(selector)?.textContent ?? ''"
        wait_until(lambda: text in self.run(read, selector), f"{text!r} in {selector}")

    def style(self, selector, name):
        read = "(node, name) => getComputedStyle(node).getPropertyValue(name)"
        return self.run(read, self.find(selector), name)

    def click(self, selector, corner=False):
        """Only a card's `corner` is sure to show in a fanned hand."""
        point = wait_until(lambda: self.run(AIM, selector, corner), f"{selector} to be in reach")
        self.click_at(*point)

    def click_at(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def picture(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")


class Firefox(Browser):
    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, size)


class WebKit(Browser):
    def resize(self, width, height):
        """Its window is never narrower than 447 px."""
        bars = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + bars[0], height + bars[1])
        wanted = [width, height]
        wait_until(lambda: self.run("() => [innerWidth, innerHeight]") == wanted, "the new size")


@contextmanager
def dead_end():
    """The port of a proxy that closes every connection."""
    with socketserver.TCPServer(("127.0.0.1", 0), socketserver.BaseRequestHandler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def unseen_display():
    command = [programs.find("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            end(server)


def _environment(home):
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")}
    return os.environ | folders | {"HOME": str(home)}


@contextmanager
def firefox(home):
    """`home` is a folder for whatever the browser keeps."""
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.find("Firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(
        programs.find("geckodriver"), port=free_port(), env=_environment(home)
    )
    with dead_end() as port:
        options.set_preference("network.trr.mode", 5)  # no DNS over HTTPS
        options.set_preference("network.proxy.type", 1)  # which loopback goes around
        options.set_preference("network.proxy.failover_direct", False)
        options.set_preference("network.proxy.allow_bypass", False)
        for scheme in "http", "ssl":
            options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
            options.set_preference(f"network.proxy.{scheme}_port", port)
        with webdriver.Firefox(options, service) as driver:
            yield Firefox(driver)


@contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs.find("WebKitGTK")
    options.add_argument("--automation")
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    with ExitStack() as stack:
        proxy = f"http://127.0.0.1:{stack.enter_context(dead_end())}"
        env = _environment(home) | {
            "DISPLAY": stack.enter_context(unseen_display()),
            "GDK_BACKEND": "x11",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "http_proxy": proxy,
            "https_proxy": proxy,
            "no_proxy": "127.0.0.1",
        }
        service = webdriver.WebKitGTKService(
            programs.find("WebKitWebDriver"), port=free_port(), env=env
        )
        yield WebKit(stack.enter_context(webdriver.WebKitGTK(options, service)))


ENGINES = {"firefox": firefox, "webkit": webkit}
