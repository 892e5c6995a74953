"""What a costly spreadsheet takes to refuse, on Linux: python -m tests.benchmarks.table_upload

Each file is read in a process of its own, which may grow by no more than 100 MB.
"""

import re
import resource
import subprocess
import sys
from pathlib import Path
from time import process_time

from rules.d6.system import D6
from rules.engine.input_errors import InvalidInput
from rules.house.changes import content_of
from rules.shipped import shipped_tables
from rules.spreadsheets.headings import read_upload
from rules.spreadsheets.tables import read_table
from tests.workbooks import raw_workbook

MAX_GROWTH_KB = 100 * 1024


def row_of(cell, count):
    return f"<row>{cell * count}</row>"


FILES = {
    "2.4 million empty cells in a row": lambda: raw_workbook(row_of("<c/>", 2_400_000)),
    "1.9 million styles": lambda: raw_workbook(styles=f"<cellXfs>{'<xf/>' * 1_900_000}</cellXfs>"),
    "Empty cells, just within the limit": lambda: raw_workbook(row_of("<c/>", 199_000)),
    "Styles, just within the limit": lambda: raw_workbook(styles=f"<cellXfs>{'<xf/>' * 199_000}</cellXfs>"),
    "Strings, just within the limit": lambda: raw_workbook(strings="<si/>" * 199_000),
    "Numbers, just within the limit": lambda: raw_workbook(row_of("<c><v>1</v></c>", 50) * 980),
    "One 9 MB string in 30,000 cells": lambda: raw_workbook(
        row_of('<c t="s"><v>0</v></c>', 50) * 600, strings=f"<si><t>{'a' * 9_000_000}</t></si>"
    ),
    "A CSV of a million commas": lambda: b"," * 1_000_000,
    "A CSV of a million line breaks": lambda: b"\n" * 1_000_000,
    "A CSV of 120,000 cells": lambda: (b"a," * 60 + b"\n") * 2000,
}


def status_kb(name):
    return int(re.search(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def measure(raw):
    content = content_of(shipped_tables(D6))
    row_type = D6.tables_type.row_types()["weapons"]
    cap = (status_kb("VmSize") + MAX_GROWTH_KB) * 1024
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    memory_before = status_kb("VmRSS")
    started = process_time()
    try:
        read_table(read_upload(raw, row_type), row_type, content, "weapons", "house-")
    except InvalidInput as refusal:
        if isinstance(refusal.__cause__, MemoryError):
            raise
        growth = (status_kb("VmHWM") - memory_before) / 1024
        print(f"{process_time() - started:.2f} s | {growth:.0f} MB | {str(refusal).partition('.')[0]}")
    else:
        sys.exit("The file was not refused.")


def main():
    print("| File | Size | CPU time | Memory | Refusal |\n|---|---|---|---|---|")
    for name, make in FILES.items():
        raw = make()
        command = [sys.executable, "-m", __spec__.name, "--stdin"]
        figures = subprocess.run(command, input=raw, stdout=subprocess.PIPE, check=True).stdout.decode().strip()
        print(f"| {name} | {len(raw) / 1024:,.0f} KB | {figures} |")


if __name__ == "__main__":
    if "--stdin" in sys.argv:
        measure(sys.stdin.buffer.read())
    else:
        main()
