"""Another's edits while one person imports or searches, on a real server: python -m tests.benchmarks.heavy_requests

It uses a database of its own on DATABASE_URL's server, if that is set. The last part, which sends small zips that
unpack to a great deal, caps the worker's memory and reads it as Linux gives it.
"""

import io
import json
import os
import re
import resource
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from rules.d6.system import D6
from rules.engine.snapshots import snapshot
from rules.shipped import shipped_tables, stock_ships
from tests.builder_tab import Tab
from tests.live_site import Server, Visitor, bare_environment, empty_database

SEARCHES = 8
MEMORY_CAP = 100 * 2**20


def zipped(members):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(f"{name}.json", content)
    return out.getvalue()


def stock_files():
    edition = snapshot(D6, shipped_tables(D6))
    return [stock.ship.as_file() | {"edition": edition} for stock in stock_ships(D6).values()]


def exported_zip(count):
    files = [json.dumps(file) for file in stock_files()]
    return zipped((number, files[number % len(files)]) for number in range(count))


def costly_zips():
    file = stock_files()[0]
    file["edition"]["tables"] = {"weapons": [{}] * 340_000}
    text = json.dumps(file, separators=(",", ":"))
    yield "140 files with 340,000 empty rows each", zipped((number, text) for number in range(140))
    yield "6 million empty tags in library.json", zipped([("library", '{"a":{"tags":[' + '"",' * 6_000_000 + '""]}}')])
    yield "99,000 bad entries in library.json", zipped([("library", json.dumps(dict.fromkeys(range(99_000), 1)))])
    yield "69,000 empty files", zipped((number, "") for number in range(69_000))


def signed_up(site, name):
    visitor = Visitor(site)
    visitor.sign_up(name)
    return visitor


def upload(visitor, content):
    token = next(cookie.value for cookie in visitor.cookies if cookie.name == "csrftoken")
    body = encode_multipart(BOUNDARY, {"files": SimpleUploadedFile("ships.zip", content)})
    return visitor.fetch("/import/", body, {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": token})


@contextmanager
def editing_meanwhile(tab, label):
    times = []
    is_done = False

    def edit():
        while not is_done:
            started = perf_counter()
            assert tab.edit(name=f"{label} {len(times)}").outcome == "saved"
            times.append(perf_counter() - started)
            sleep(0.05)

    started = perf_counter()
    with ThreadPoolExecutor(1) as pool:
        editing = pool.submit(edit)
        try:
            yield
        finally:
            is_done = True
        editing.result()
    print(
        f"{label}: {perf_counter() - started:.1f} s. "
        f"{len(times)} edits meanwhile: median {median(times):.2f} s, slowest {max(times):.2f} s"
    )


def measure_imports(site, tab):
    for count in (400, 1000):
        importer = signed_up(site, f"importer{count}")
        content = exported_zip(count)
        with editing_meanwhile(tab, f"Importing {count:,} ships"):
            assert f"Imported {count:,} ships" in upload(importer, content).text


def measure_searches(site, tab):
    searcher = signed_up(site, "searcher")
    builder = Tab(searcher, "/build/d6/")
    dialog = searcher.post("/build/d6/brief/", builder.prepare({})).text
    fields = builder.prepare({})
    for name, options in re.findall(r'<select [^>]*name="(_brief-\w+)"(.*?)</select>', dialog, re.S):
        fields[name] = re.search(r'value="([^"]*)" selected', options)[1]
    fields["_brief-budget"] = "500k"
    with editing_meanwhile(tab, f"{SEARCHES} searches at once"), ThreadPoolExecutor(SEARCHES) as pool:
        answers = list(pool.map(searcher.post, ["/build/d6/brief/"] * SEARCHES, [fields] * SEARCHES))
    assert any("data-outcome" in answer.text for answer in answers)
    print(f"The searches' statuses: {dict(Counter(answer.status_code for answer in answers))}")


def memory(worker, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) * 1024


def measure_refusals(site, server):
    listed = subprocess.check_output(["ps", "-o", "pid=", "--sort=-rss", "--ppid", str(server.process.pid)])
    worker = int(listed.split()[0])
    sender = signed_up(site, "sender")
    cap = memory(worker, "VmData") + MEMORY_CAP
    resource.prlimit(worker, resource.RLIMIT_DATA, (cap, cap))
    for label, content in costly_zips():
        # Starts the peak afresh.
        Path(f"/proc/{worker}/clear_refs").write_text("5")
        before = memory(worker, "VmRSS")
        started = perf_counter()
        assert "Nothing was imported" in upload(sender, content).text
        seconds = perf_counter() - started
        grown = (memory(worker, "VmHWM") - before) / 2**20
        print(f"{label} ({len(content) // 1024:,} KB): refused in {seconds:.2f} s, with {grown:.0f} MB more")


@contextmanager
def one_worker():
    """One, so that the edits can't escape to an idle one."""
    with TemporaryDirectory() as folder, empty_database(os.environ.get("DATABASE_URL")) as database:
        environment = bare_environment(Path(folder, "data")) | database
        with Server(environment, Path(folder, "log"), "--workers", "1") as server:
            yield server.wait_until_ready(), server


def main():
    settings.configure()
    with one_worker() as (site, server):
        tab = Tab(signed_up(site, "editor"), "/build/d6/?from=harrow")
        tab.edit(name="Warm")
        measure_imports(site, tab)
        measure_searches(site, tab)
    with one_worker() as (site, server):
        measure_refusals(site, server)


if __name__ == "__main__":
    main()
