"""Times seeks through `snake`, and what keeping its history costs, by rewind.c."""
import json
import os
import subprocess
from pathlib import Path

SNAKE = Path(__file__).resolve().parents[2] / "scripts" / "snake.lua"


def run(binary, minutes, **settings):
    command = [binary.parent / "tests" / "rewind_bench", SNAKE.read_text(encoding="utf-8"), str(minutes)]
    return json.loads(subprocess.check_output(command, env={**os.environ, **settings}))


def measure(binary):
    frame = json.loads(subprocess.check_output([binary, "bench", SNAKE, "--size", "640x360", "--msaa", "0"]))
    ways = [{}, {"MOONCUBE_NO_THREADS": "1"}]
    minutes, hours = ([run(binary, length, **way) for way in ways] for length in (1, 60))
    yield ["a seek across a minute", *(f"{each['seek_ms']:.0f} ms" for each in minutes)]
    yield ["a seek across an hour", *(f"{each['seek_ms'] / 1000:.1f} s" for each in hours)]
    yield ["the longest that this holds up the window",
           *(f"{each['longest_step_ms']:.0f} ms" for each in hours)]
    yield [f"keeping the history, of a frame of {frame['frame_ms']:.1f} ms",
           *(f"{each['keeping_ms'] * 1000:.1f} µs, {each['keeping_ms'] / frame['frame_ms']:.3%}"
             for each in hours)]
    yield ["an hour's history", *(f"{each['bytes'] / 2**20:.1f} MiB" for each in hours)]
