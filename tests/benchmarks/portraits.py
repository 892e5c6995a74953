"""Processor time and memory to make a portrait from the largest pictures, each in a process of its own.

python -m tests.benchmarks.portraits
"""

import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import process_time

from PIL import Image

from designs.ships.portrait_images import make_portrait_images
from tests.pictures import file_of

LARGEST = (8192, 6144)
CASES = (
    ("JPEG", "RGB", (4032, 3024), {}),
    ("JPEG", "RGB", LARGEST, {}),
    ("JPEG", "RGB", LARGEST, {"progressive": True}),
    ("PNG", "RGBA", LARGEST, {"compress_level": 1}),
    ("WEBP", "RGB", LARGEST, {"method": 0}),
)


def peak_megabytes():
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def measure(upload):
    memory_before = peak_megabytes()
    started = process_time()
    images = make_portrait_images(upload)
    return (
        f"{process_time() - started:.1f} s, {peak_megabytes() - memory_before} MB of memory, "
        f"stored in {len(images.sheet) // 1024} + {len(images.card) // 1024} KB"
    )


def main():
    fractal = Image.effect_mandelbrot((1024, 768), (-2, -1.2, 1, 1.2), 60)
    for kind, mode, size, options in CASES:
        upload = file_of(fractal.convert(mode).resize(size, Image.Resampling.NEAREST), kind, **options)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print(kind, mode, size, options, process.submit(measure, upload).result())


if __name__ == "__main__":
    main()
