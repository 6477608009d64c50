"""Measures Mooncube, and prints the tables of docs/measurements.md.

    bench.py [race] [animate] [variants] [scale] [start] [live] [gaps] [dragging] [rewind] [bodies]
             [studio] [browser] [likeness]

With no part named, it runs all but the last, which needs Blender.
SIDE sets the grid's side (316, for 99,856 cubes), RUNS how often each is run, MOONCUBE the program,
and OTHER another build of it, whose start is timed too.
"""
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = Path(os.environ.get("MOONCUBE", HERE.parents[1] / "build" / "mooncube")).resolve()
SIDE, RUNS = int(os.environ.get("SIDE", 316)), int(os.environ.get("RUNS", 5))
FRAMES = 15


def json_from(*command):
    environment = {**os.environ, "SDL_VIDEODRIVER": "offscreen"}
    return json.loads(subprocess.check_output(list(map(str, command)), env=environment))


def ours(script, *arguments, frames=FRAMES, msaa=0):
    return json_from(BINARY, "bench", HERE / script, "--msaa", msaa, "--frames", frames,
                     "--timeout", 600, "--", *arguments)


def alternately(*runs):
    """The best result of each. Whatever else the machine does can only slow a run down."""
    rounds = [[run() for run in runs] for _ in range(RUNS)]
    return [min(results, key=lambda result: result["frame_ms"]) for results in zip(*rounds)]


def table(title, heads, rows):
    print(f"\n{title}\n")
    for row in (heads, ["---"] * len(heads)):
        print("| " + " | ".join(row) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def race():
    rows = []
    for way, rival in (("spin", "shader"), ("each", "plain"), ("assign", "tuned")):
        we, they = alternately(lambda: ours("grid.lua", way, SIDE),
                               lambda: json_from("love", HERE / "love", rival, SIDE, FRAMES))
        per_cube = 1e6 / SIDE**2
        rows.append([way, f"{we['frame_ms']:.1f}", rival, f"{they['frame_ms']:.1f}",
                     f"{we['frame_ms'] / they['frame_ms']:.2f}", f"{we['script_ms'] * per_cube:.1f}",
                     f"{we['submit_ms'] * per_cube:.1f}"])
    table(f"{SIDE**2:,} cubes on {we['renderer']}",
          ["Ours", "ms", "LÖVE's", "ms", "Ratio", "Script, ns a cube", "Submit, ns a cube"], rows)


def animate():
    from animate import measure
    table("Moving and colouring a crowd, in ns a cube",
          ["Formula", "Cubes", "One core", "All cores", "LuaJIT", "three.js", "All cores, of LuaJIT's"],
          measure(BINARY, RUNS))


def variants():
    sides = {"plain": SIDE, "lit": SIDE, "materials": SIDE, "nested": SIDE, "spheres": SIDE // 10}
    results = alternately(*[lambda name=name, side=side: ours("grid.lua", "spin", side, name)
                            for name, side in sides.items()])
    table("Other scenes, spinning", ["Scene", "Nodes", "Draw calls", "ms", "Of the plain one's"],
          [[name, f"{result['nodes']:,}", result["draw_calls"], f"{result['frame_ms']:.1f}",
            f"{result['frame_ms'] / results[0]['frame_ms']:.2f}"]
           for name, result in zip(sides, results)])


def scale():
    small, large = (ours("grid.lua", "spin", side, frames=1) for side in (316, 1000))
    node_bytes = (large["peak_rss_mib"] - small["peak_rss_mib"]) * 2**20 / (1000**2 - 316**2)
    chores = [json_from(BINARY, "check", HERE / "chores.lua", "--timeout", 600, "--time", 0.1,
                        "--", count) for count in (100_000, 1_000_000)]
    table("Growth", ["", "100,000 cubes", "1,000,000 cubes"],
          [["load, µs a cube", *(f"{each['load_ms'] * 1000 / each['nodes']:.2f}"
                                 for each in (small, large))],
           *([f"{name}, µs a cube", *(f"{each[name]:.2f}" for each in chores)]
             for name in ("recolour", "reparent", "remove")),
           ["one pick, µs", *(f"{each['pick']:.0f}" for each in chores)],
           ["memory, bytes for each further cube", "", f"{node_bytes:.0f}"]])

    cases = {"10,000, spinning": [100], "1,000,000, spinning": [1000],
             "1,000,000, one moving": [1000, "one"], "1,000,000, their group moving": [1000, "group"]}
    results = alternately(*[lambda case=case: ours("field.lua", *case) for case in cases.values()])
    table("A field of which the same part is in view",
          ["Cubes", "ms", "Of the first", "Bytes uploaded a frame"],
          [[name, f"{result['frame_ms']:.1f}", f"{result['frame_ms'] / results[0]['frame_ms']:.2f}",
            f"{result['uploaded_bytes']:,}"] for name, result in zip(cases, results)])


def start():
    from start import measure  # here, so that other parts need neither numpy nor an X server
    table("Starting, in a 640x360 window", ["", "Launch to pixels, ms", "Of the first", "Opens a sound device"],
          measure(BINARY, os.environ.get("OTHER")))


def live():
    from live import measure
    table("The live loop, in a 640x360 window", ["", "Measured"], measure(BINARY))


def gaps():
    from gaps import measure
    table("The longest gap between frames in a 640x360 window, in frames of 60 Hz: median (worst)",
          ["A save with", "With no save", "During the save", "In the 2 s after", "Save to pixels, ms",
           "Peak memory, MiB more"], measure(BINARY, RUNS))


def dragging():
    from dragging import measure
    table("Dragging, in a 640x360 window", ["", "Moves shown a frame late", "Move to pixels", "Release to file"],
          measure(BINARY))


def rewind():
    from rewind import measure
    table("Rewinding snake", ["", "With threads", "Without"], measure(BINARY))


def bodies():
    from bodies import measure
    table("Falling cubes", ["", "ms a step", "Ratio"], measure(BINARY, RUNS))


def in_chromium(module):
    return json_from("env", f"MOONCUBE={BINARY}", "node", HERE.parents[1] / "web" / "bench" / module)


def races_table(title, races):
    table(title, ["", "Ours, ms a frame", "three.js", "Ratio"],
          [[name, f"{race['ours']:.0f}", f"{race['theirs']:.0f}", f"{race['ours'] / race['theirs']:.2f}"]
           for name, race in races.items()])


def studio():
    from studio import measure
    effects = ["studio", "sky", "shadows", "occlusion", "bloom"]
    cases = [(effects[:count], 0) for count in range(len(effects) + 1)] + [(effects, 4)]
    results = alternately(*[lambda words=words, msaa=msaa: ours("studio.lua", *words, frames=7, msaa=msaa)
                            for words, msaa in cases])
    times = [result["frame_ms"] for result in results]
    table("The studio look's effects, each added to those above", ["", "ms a frame", "More"],
          [[name, f"{now:.1f}", f"{now - before:.1f}" if before else ""]
           for name, now, before in zip(["plain", *effects, "MSAA"], times, [None, *times])])
    table("A save under the studio look, in a 640x360 window", ["Sky", "Save to pixels", "Of which drawing"],
          measure(BINARY))
    races_table("The studio look beside three.js", in_chromium("studio.js"))


def browser():
    found = in_chromium("browser.js")
    table("Pages, in Chromium", ["", "MB", "First picture, ms"],
          [[name, f"{page['size']:.1f}", f"{page['first']:.0f}"] for name, page in found["pages"].items()])
    races_table("Beside three.js", found["races"])
    table("From a keystroke to the changed picture", ["Median, ms", "Worst"],
          [[f"{found['typing'][name]:.0f}" for name in ("median", "worst")]])
    table("Memory", ["After", "WebAssembly, MiB", "JavaScript, MiB", "WebGL objects"],
          [[f"{count:,} saves", f"{held['program']:.1f}", f"{held['page']:.1f}", held["objects"]]
           for count, held in zip((100, 1100), found["held"])])


def likeness():
    from likeness import measure
    table("Mean difference from Cycles, in levels of 255",
          ["Scene", "Ours", "three.js", "three.js with occlusion"], measure(BINARY))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (race, animate, variants, scale, start, live, gaps, dragging, rewind,
                                            bodies, studio, browser)}
    chosen = sys.argv[1:] or list(parts)
    parts["likeness"] = likeness
    if not set(chosen) <= set(parts):
        sys.exit(__doc__)
    for name in chosen:
        parts[name]()
