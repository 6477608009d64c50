"""Usage: run.py PROGRAMS_FOLDER [SECONDS [TARGET...]]

Without SECONDS, each target tries the same few thousand inputs in every run. With it, each explores
for that long, and keeps what it learns in PROGRAMS_FOLDER/corpus for the next time.
"""
import io
import os
import re
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
QUICK_RUNS = 10000


def picture(kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.radial_gradient("L").resize((5, 3)).convert(mode).save(file, kind, **options)
    return file.getvalue()


def pictures():
    turned = Image.Exif()
    turned[0x112] = 6
    return [picture("PNG", "RGBA"), picture("PNG", "P"), picture("JPEG", exif=turned.tobytes()),
            picture("JPEG", progressive=True), picture("BMP"), picture("BMP", "P"),
            picture("TGA", compression="tga_rle"), picture("GIF"), b"RIFF0000WEBP", b"<svg>"]


def model_packet():
    """One item of each kind, as src/asset/import.h lays them out."""
    def ints(*values):
        return struct.pack(f"{len(values)}i", *values)

    def floats(*values):
        return struct.pack(f"{len(values)}f", *values)

    identity = floats(*(i % 5 == 0 for i in range(16)))
    fields = [ints(0), b"skin.png\0", picture("PNG"),
              ints(1), floats(1, 1, 1, 1) + ints(0, 0, 0, 0, 0, 0),
              ints(2), ints(3, 0), floats(0, 0, 0, 1, 0, 0, 0, 1, 0), b"", floats(0, 0, 1, 0, 0, 1),
              b"", ints(0, 1, 2),
              ints(3), identity + ints(-1, 0), b"part\0"]
    return b"".join(struct.pack("Q", len(each)) + each + bytes(-len(each) % 8) for each in fields)


SEEDS = {
    "glsl": [b"#version 450 core\n#extension GL_X : enable\n"
             b"layout(location = 0) in vec2 uv; /* a */\n"
             b"uniform float t = 1.0; // uv\nvoid main() {}\n",
             b"precision highp float;\nvarying vec2 uv;\nattribute vec3 p;\n"
             b"uniform sampler2D texture;\n"
             b"void main() { gl_FragColor = texture2D(texture, uv); }\n",
             b"0:2(5): error: `x_renamed' undeclared\n", b"0(3) : error C1008: undefined\n",
             b"WARNING: 0:1: odd\nERROR: 0:4: 'x' : undeclared\n"],
    "input_file": [(ROOT / "tests/fixtures/recording-v1.txt").read_bytes(),
                   b"0 tap ctrl+s\n1 click 1 2 right # why\r\n.5 drag 0 0 9 9\n2 wheel -1\n"],
    "keep": [bytes(range(first, first + 60)) for first in range(9)],
    "model_packet": [model_packet()],
    "names": [b"ctrl+shift+f11", b"physical:w", b"shift++", "É".encode(), b"#f80", b"#ff880080",
              b"RebeccaPurple"],
    "options": [b"render\na.lua\n-o\nf/%04d.png\n--duration\n2\n--time=1\n--fps\n30\n--size\n64x48",
                b"a.lua\n--msaa\n0\n--record\nr\n--allow\nd\n--timeout\n1\n--memory\n64\n--\nx",
                b"check\na\n--hud\n--input\ni", b"bench\na\n--frames\n9", b"new\nd\n--from\nwave"],
    "patterns": [b"^(%a+)%s*=%s*()([^%d]-)$\nkey = value\n%2%0", b"%b()%f[%w_].?%1\nf(a(b))c\n%%",
                 b"([a-c%]]*)%1\naa]aa]\n%1"],
    "picture": pictures(),
}


def fuzz(programs, name, seconds):
    with tempfile.TemporaryDirectory() as scratch:
        corpus = programs / "corpus" / name if seconds else Path(scratch)
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(SEEDS[name]):
            (corpus / f"seed-{number}").write_bytes(seed)
        effort = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={QUICK_RUNS}"]
        # Leaks are looked for at the end: Lua's garbage would set off a slow search at each input.
        done = subprocess.run([programs / f"{name}_fuzz", corpus, *effort, "-max_len=2048",
                               "-detect_leaks=0", "-timeout=60",
                               f"-artifact_prefix={programs}/{name}-"],
                              stderr=subprocess.PIPE, errors="replace")
    if done.returncode:
        print(f"{name} failed:\n{done.stderr[-6000:]}", flush=True)
    else:
        runs, edges = re.search(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr).groups()
        print(f"{name}: {runs} inputs, {edges} edges covered", flush=True)
    return not done.returncode


def main(programs, seconds="0", *names):
    if not seconds.isdigit() or set(names) - set(SEEDS):
        sys.exit(f"give a whole number of seconds, and then any of: {' '.join(SEEDS)}")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = pool.map(lambda name: fuzz(Path(programs), name, int(seconds)), names or SEEDS)
        sys.exit(not all(list(passed)))


if __name__ == "__main__":
    main(*sys.argv[1:])
