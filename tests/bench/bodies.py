"""Times the steps of falling.lua beside those of bare_bullet.cpp, by the processor's time."""
import os
import subprocess
from pathlib import Path

SCENE = Path(__file__).resolve().parent / "falling.lua"
SECONDS, STEPS = 3, 360


def processor_ms(*command):
    child = subprocess.Popen(list(map(str, command)))
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return (usage.ru_utime + usage.ru_stime) * 1000


def measure(binary, runs):
    def ours(count, share):
        return processor_ms(binary, "check", SCENE, "--time", SECONDS * share, "--timeout", 600, "--", count)

    def bare(count, share):
        return processor_ms(binary.parent / "tests" / "bare_bullet", count, STEPS * share)

    def step_ms(program, count, repeats):
        whole, start = (min(program(count, share) for _ in range(repeats)) for share in (1, 0))
        return (whole - start) / STEPS

    we, they, many = step_ms(ours, 1000, runs), step_ms(bare, 1000, runs), step_ms(ours, 10_000, 1)
    yield ["1,000 cubes in Bullet alone", f"{they:.2f}", ""]
    yield ["1,000 cubes", f"{we:.2f}", f"{we / they:.2f} of that"]
    yield ["10,000 cubes", f"{many:.1f}", f"{many / we:.1f} of 1,000"]
