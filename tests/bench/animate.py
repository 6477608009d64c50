"""Times node:animate beside LuaJIT and three.js, for three formulas and three sizes of crowd."""
import json
import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
FORMULAS, SIDES = ("wave", "branches", "noise"), (158, 500, 1581)


def frame_ms(*command, **settings):
    environment = {**os.environ, "SDL_VIDEODRIVER": "offscreen", **settings}
    return json.loads(subprocess.check_output(list(map(str, command)), env=environment))["frame_ms"]


def one_round(binary, formula, side):
    frames = 200 if side < 500 else 20
    ours = (binary, "bench", HERE / "crowd.lua", "--size", "64x36", "--msaa", 0, "--frames", frames,
            "--timeout", 600, "--", formula, side)
    return (frame_ms(*ours, MOONCUBE_CORES="1"), frame_ms(*ours),
            frame_ms("luajit", HERE / "crowd_luajit.lua", formula, side, frames),
            frame_ms("node", HERE.parents[1] / "web" / "bench" / "crowd_three.js", formula, side, frames))


def measure(binary, runs):
    for formula in FORMULAS:
        for side in SIDES:
            best = [min(times) for times in zip(*(one_round(binary, formula, side) for _ in range(runs)))]
            yield [formula, f"{round(side**2, -3 if side < 500 else -4):,}",
                   *(f"{ms * 1e6 / side**2:.1f}" for ms in best), f"{best[1] / best[2]:.2f}"]
