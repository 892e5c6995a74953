"""Many people editing at once, on a real server: python -m tests.benchmarks.load

Add `--people 100 --system d6` for the heaviest case.
It uses a database of its own on DATABASE_URL's server, if that is set. Memory is read as Linux gives it.
"""

import argparse
import json
import os
import random
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from django.conf import settings

from tests.benchmarks.builder import HINTS
from tests.builder_tab import Tab
from tests.live_site import Server, Visitor, bare_environment, empty_database

EVERY_SECONDS = 2
# For each system: a stock ship, and the steppers on a desktop screen. Each is hinted up and down.
SHIPS = {
    "d6/?from=harrow": ("space", "crew.seated", "crew.droids", "consumables_days", "cargo_tons", "drop_tanks"),
    "modular/?from=warden": ("boosters", "thrusters", "armor", "hyperdrives", "cargo_bays", "crew"),
    "exalted/?from=vigilant-heron": ("pilot_pool", "gunner_pool", "hearthstone", "crew"),
}


class Editor:
    def __init__(self, site, number, pages):
        self.visitor = Visitor(site)
        self.dice = random.Random(number)
        self.visitor.sign_up(f"editor{number}")
        page = pages[number % len(pages)]
        self.steppers = SHIPS[page]
        self.hint_count = HINTS[page.partition("/")[0]]
        self.tab = Tab(self.visitor, f"/build/{page}")
        self.edits = []
        self.hints = []
        self.drawings = []
        self.failures = 0
        self.lost = 0
        self.acknowledged = 0

    def _send(self, times, url, fields):
        started = perf_counter()
        try:
            answer = self.visitor.post(url, fields)
        except (OSError, HTTPException):
            answer = None
        if is_good := answer is not None and answer.status_code == 200:
            times.append(perf_counter() - started)
        self.failures += not is_good
        return is_good

    def _choice(self):
        return {self.dice.choice(self.steppers): str(self.dice.randint(1, 3))}

    def work(self, until):
        due = perf_counter() + self.dice.random() * EVERY_SECONDS
        turn = 0
        was_cut_off = False
        while due < until:
            sleep(max(0, due - perf_counter()))
            due = max(due + EVERY_SECONDS * self.dice.uniform(0.9, 1.1), perf_counter())
            turn = turn + 1
            try:
                # Before the next edit can cover up a loss.
                self.lost += was_cut_off and self.is_behind()
            except (OSError, HTTPException, ValueError):
                continue
            body = self.tab.prepare(self._choice(), name=f"Edit {turn}")
            if not (was_cut_off := not self._send(self.edits, self.tab.edit_url, body)):
                self.acknowledged = turn
                choices = json.dumps([self._choice() for _ in range(self.hint_count)])
                self._send(self.hints, self.tab.edit_url.replace("edit", "hints"), body | {"_choices": choices})
                self._send(self.drawings, self.tab.edit_url.replace("edit", "drawing"), body)

    def is_behind(self):
        return int(Tab(self.visitor, self.tab.url).fields["name"].removeprefix("Edit ")) < self.acknowledged


def megabytes(server):
    """Of its largest worker."""
    listed = subprocess.run(["ps", "-o", "rss=", "--ppid", str(server.process.pid)], capture_output=True, text=True)
    return max(map(int, listed.stdout.split())) / 1024


def run(options, environment, log):
    server = Server(environment, log)
    try:
        site = server.wait_until_ready()
        pages = [page for page in SHIPS if page.startswith(options.system)]
        editors = [Editor(site, number, pages) for number in range(options.people)]
        with ThreadPoolExecutor(options.people) as pool:
            until = perf_counter() + options.seconds
            memory = []
            working = [pool.submit(editor.work, until) for editor in editors]
            for quarter in range(4):
                sleep(options.seconds / 4)
                memory.append(f"{megabytes(server):.0f}")
                if quarter == 0 and options.kill:
                    os.killpg(server.process.pid, signal.SIGKILL)
                    server.process.wait()
                    sleep(1)
                    server = Server(environment, log, "--port", site.rpartition(":")[2])
                if quarter == 1 and options.meanwhile:
                    subprocess.run(options.meanwhile, shell=True, check=True, env=environment)
            for each in working:
                each.result()
        lost = sum(editor.lost + editor.is_behind() for editor in editors)
    finally:
        server.__exit__()
    for kind in ("edits", "drawings", "hints"):
        times = [seconds * 1000 for editor in editors for seconds in getattr(editor, kind)]
        cuts = quantiles(times, n=20)
        print(f"{len(times):,} {kind}: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms")
    print(f"{sum(editor.failures for editor in editors)} requests failed, and {lost} acknowledged edits were lost")
    print(f"The largest worker, at each quarter of the run: {', '.join(memory)} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=50)
    parser.add_argument("--system", choices=["d6", "modular", "exalted"], default="", help="all three, if not given")
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--kill", action="store_true", help="kill the server a quarter of the way in, and restart it")
    parser.add_argument("--meanwhile", metavar="COMMAND", help="run it halfway, to restart PostgreSQL or back up")
    options = parser.parse_args()
    settings.configure()
    with TemporaryDirectory() as folder, empty_database(os.environ.get("DATABASE_URL")) as database:
        run(options, bare_environment(Path(folder, "data")) | database, Path(folder, "log"))


if __name__ == "__main__":
    main()
