"""The floor: a bare Playwright script that loads a page and takes one screenshot.

    speed_floor.py BROWSER URL SCALE [MORE]

With MORE, it loads the page that many times again, and prints the seconds that each warm round took.
"""

import sys
import time

from playwright.sync_api import sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def main(program: str, url: str, scale: str, more: str = "0") -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        page = browser.new_page(device_scale_factor=float(scale))
        for round_number in range(1 + int(more)):
            started = time.perf_counter()
            page.goto(url)
            page.locator("#root").screenshot()
            if round_number:
                print(time.perf_counter() - started)
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
