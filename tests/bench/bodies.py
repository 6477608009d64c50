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

    def bare(name):
        return lambda count, share: processor_ms(binary.parent / "tests" / name, count, STEPS * share)

    def step_ms(program, count):
        return (program(count, 1) - program(count, 0)) / STEPS

    programs = ours, bare("bare_bullet"), bare("bare_bullet_in_floats")
    we, doubles, floats = map(min, zip(*([step_ms(each, 1000) for each in programs] for _ in range(runs))))
    many = step_ms(ours, 10_000)
    yield ["1,000 cubes", f"{we:.2f}", ""]
    yield ["the same in Bullet alone", f"{doubles:.2f}", f"ours is {we / doubles:.2f} of it"]
    yield ["and in its build for floats", f"{floats:.2f}", f"ours is {we / floats:.2f} of it"]
    yield ["10,000 cubes", f"{many:.1f}", f"{many / we:.1f} times 1,000"]
