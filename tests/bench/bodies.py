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

    cases = (bare, 1000), (ours, 1000), (ours, 10_000)
    rounds = [[program(count, share) for program, count in cases for share in (0, 1)] for _ in range(runs)]
    best = list(map(min, zip(*rounds)))
    alone, few, many = ((whole - start) / STEPS for start, whole in zip(best[::2], best[1::2]))
    yield ["1,000 cubes in Bullet alone", f"{alone:.2f}", ""]
    yield ["1,000 cubes", f"{few:.2f}", f"{few / alone:.2f} times Bullet alone"]
    yield ["10,000 cubes", f"{many:.1f}", f"{many / few:.1f} times 1,000"]
