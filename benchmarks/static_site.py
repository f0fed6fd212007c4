"""Times the static site in Chromium, as on a slow phone. It needs Linux, and `chromium` on PATH.

Chromium's own throttle slows only a page's main thread, and the app runs in workers. So this stops
all the browser's processes for three quarters of every few milliseconds.
"""

import argparse
import gzip
import os
import shutil
import signal
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

SLOWDOWN = 4
RUNS_FOR_SECONDS = 0.002
MOST_MEGABYTES = 3
SLOWEST_OPENING_SECONDS = 3
# With few cores the page also waits its turn behind the workers. Thinking in it would take seconds.
LONGEST_STALL_MS = 500

# Gives the longest wait between two ticks of a timer while the hint is being worked out.
WATCH_THINKING = """() => new Promise((done) => {
  let began, last, longest = 0;
  const timer = setInterval(() => {
    const now = performance.now();
    if (document.querySelector("section[aria-label=Hint]")) {
      clearInterval(timer);
      return done([(last - began) / 1000, longest]);
    }
    began ??= now;
    longest = Math.max(longest, now - (last ?? now));
    last = now;
  }, 10);
})"""


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = os.getpgid(next(it["id"] for it in processes if it["type"] == "browser"))
    assert group != os.getpgrp(), "the browser is not in a process group of its own"
    is_over = threading.Event()

    def hold_back() -> None:
        while not is_over.is_set():
            began = time.perf_counter()
            time.sleep(RUNS_FOR_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.perf_counter() - began) * (SLOWDOWN - 1))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=hold_back)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def measure(browser: Browser, page: Page) -> tuple[float, float, float, float]:
    """Seconds to start with no network, to open the battle and to think; and the longest stall."""
    play = page.get_by_role("button", name="Play as United States")
    with slowed(browser):
        began = time.perf_counter()
        page.reload()
        play.wait_for()
        loaded = time.perf_counter()
        play.click()
        page.locator("[data-testid=choice] .button").first.wait_for()
        opened = time.perf_counter()
        page.keyboard.press("?")
        page.get_by_text("Trying each move").wait_for()
        thinking, stall = page.evaluate(WATCH_THINKING)
    return loaded - began, opened - loaded, thinking, stall


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that scripts/site has written")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    files = [it for it in args.site.rglob("*") if it.is_file()]
    megabytes = sum(len(gzip.compress(it.read_bytes())) for it in files) / 1e6
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=args.site))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    rounds = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(args.rounds):
            phone = browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True)
            phone.add_init_script(
                "window.sandtableTestSeed = 1; localStorage['sandtable.speed'] = 'Instant'"
            )
            page = phone.new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            page.wait_for_function("() => navigator.serviceWorker.controller")
            phone.set_offline(True)
            rounds.append(measure(browser, page))
            phone.close()
    start, opening, thinking, stall = map(statistics.median, zip(*rounds, strict=True))

    print(f"Compressed: {megabytes:.2f} MB, of at most {MOST_MEGABYTES}")
    print(f"Slowed {SLOWDOWN} times, the median of {args.rounds} rounds:")
    print(f"  the start page, with no network: {start:.2f} s")
    print(f"  the starter battle: {opening:.2f} s, of at most {SLOWEST_OPENING_SECONDS}")
    print(f"  a hint: {thinking:.2f} s")
    print(f"  the page's longest stall meanwhile: {stall:.0f} ms, of at most {LONGEST_STALL_MS}")
    is_fast = opening <= SLOWEST_OPENING_SECONDS and stall <= LONGEST_STALL_MS
    return 0 if is_fast and megabytes <= MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
