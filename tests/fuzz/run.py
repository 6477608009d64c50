"""Usage: run.py PROGRAMS_FOLDER [SECONDS [TARGET...]]

Without SECONDS, each target tries the same few thousand inputs in every run. With it, each explores
for that long, and keeps what it learns in PROGRAMS_FOLDER/corpus for the next time.
"""
import base64
import io
import json
import os
import random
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
FEWER_RUNS = {"animate": 300}  # for those that take milliseconds
VALUES = (ROOT / "tests/fixtures/values-v1.bin").read_bytes()


def picture(kind, mode="RGB", **options):
    file = io.BytesIO()
    Image.radial_gradient("L").resize((5, 3)).convert(mode).save(file, kind, **options)
    return file.getvalue()


def pictures():
    turned = Image.Exif()
    turned[0x112] = 6
    return [picture("PNG", "RGBA"), picture("PNG", "P"), picture("JPEG", exif=turned.tobytes()),
            picture("JPEG", progressive=True), picture("BMP"), picture("BMP", "P"),
            picture("TGA", compression="tga_rle"), picture("GIF"), b"<svg>",
            picture("WEBP", "RGBA", lossless=True), picture("WEBP", exif=turned.tobytes()),
            # A row as runs and literals, and a row as it is.
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n\2\2\0\x08\x88a\x88b\x85c\3def\x88\x81" + b"abc\x80" * 8]


def glb(description, data):
    text = json.dumps(description, separators=(",", ":")).encode()
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def gltf(size, primitive={}, node={}, accessor={}, **more):
    """One mesh, whose accessors read the same bytes as vectors, as indices and as matrices."""
    kinds = (("VEC3", 5126, 3), ("SCALAR", 5121, 3), ("VEC4", 5121, 3), ("MAT4", 5120, 1))
    return {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, **node}, {}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, **primitive}]}],
            "accessors": [{"bufferView": 0, "type": kind, "componentType": code, "count": count,
                           **(accessor if code == 5126 else {})} for kind, code, count in kinds],
            "bufferViews": [{"buffer": 0, "byteLength": size}], "buffers": [{"byteLength": size}], **more}


def models():
    """As model_fuzz.c reads them."""
    data = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
    draco = (ROOT / "tests/fixtures/roof.drc").read_bytes()
    where = {"bufferView": 0, "componentType": 5121}
    texture = {"index": 0, "texCoord": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}
    painted = gltf(36, {"material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 0, "COLOR_0": 2}},
                   materials=[{"alphaMode": "MASK", "emissiveFactor": [1, 0, 0], "emissiveTexture": texture,
                               "normalTexture": {"index": 0}, "occlusionTexture": texture,
                               "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}},
                               "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                   textures=[{"source": 0, "sampler": 0}], samplers=[{}], images=[{"uri": "a%20b.png"}],
                   buffers=[{"uri": "data:;base64," + base64.b64encode(data).decode()}])
    binaries = [
        glb(gltf(36, {"mode": 5}, {"children": [1], "rotation": [0, 0, 1, 1], "extensions": {
            "EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0, "ROTATION": 2}}}},
            {"sparse": {"count": 1, "indices": where, "values": where}}), data),
        glb(gltf(36, {"attributes": {"POSITION": 0, "NORMAL": 0, "JOINTS_0": 2, "WEIGHTS_0": 2},
                      "targets": [{"POSITION": 0}], "indices": 1, "mode": 0}, {"skin": 0, "weights": [1]},
                 skins=[{"joints": [1], "inverseBindMatrices": 3}]), data),
        glb(gltf(len(draco), {"extensions": {"KHR_draco_mesh_compression": {
            "bufferView": 0, "attributes": {"POSITION": 0}}}}), draco),
        (ROOT / "tests/fixtures/roof-meshopt.glb").read_bytes()]
    return [b"\0mtllib a.mtl\no a\nv 0 0 0 1 0 0\nv 2 0 0\nv 1 .5 0\nv 1 2e0 1\nvt 0 1\nvn 0 0 1\nusemtl m\n"
            b"s 1\nf 1/1 2/1 \\\n3//1 -1\ng b\nl 1 2 3\np 4\n--\nnewmtl m\nKd 1\nTr 1\nmap_Kd -s 2 -o 1 1 a\n",
            b"\0mtllib a\nv 0 0 0\nusemtl m\np 1\n--\n"  # a TGA file that is the materials too
            + struct.pack("<3B9x2H2B", 43, 0, 2, 1, 1, 24, 0) + b"\nnewmtl m\nmap_Kd a\nmap_d -s 2 a\nmap_Ke a\n".ljust(46),
            b"\1solid a\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendfacet\nendsolid\n",
            b"\1" + struct.pack("<80xI12x", 1) + data + b"\0\x80",
            b"\2" + json.dumps(painted).encode() + b"\n--\n" + picture("PNG", "RGBA"),
            *(b"\3" + each for each in binaries)]


SEEDS = {
    "animate": [random.Random(seed).randbytes(200) for seed in range(60)],
    "glsl": [b'#include "a.glsl"\n#include <b>\n#pragma once\nvoid mainImage(out vec4 c, vec2 p) { float x; }\n',
             b"#version 450 core\n#extension GL_X : enable\n"
             b"layout(location = 0) in vec2 uv; /* a */\n"
             b"uniform float t = 1.0; // uv\nvoid main() {}\n",
             b"precision highp float;\nvarying vec2 uv;\nattribute vec3 p;\n"
             b"uniform sampler2D texture;\n"
             b"void main() { gl_FragColor = texture2D(texture, uv); }\n",
             b"0:2(5): error: `x_renamed' undeclared\n", b"0(3) : error C1008: undefined\n",
             b"WARNING: 0:1: odd\nERROR: 0:4: 'x' : undeclared\n"],
    "input_file": [(ROOT / "tests/fixtures/recording-v1.txt").read_bytes(),
                   (ROOT / "tests/fixtures/recording-v2.txt").read_bytes(),
                   b"0 tap ctrl+s\n1 click 1 2 right # why\r\n.5 drag 0 0 9 9\n2 wheel -1\n",
                   (ROOT / "tests/fixtures/recording-v2-games.txt").read_bytes()],
    "lua_text": [b"local c = cube {\r\n  y = -1e-3, -- a\r\n  [1] = 0x1p4;\r\n} c.x = a-2^.5 f 'a\\z b' return-1",
                 b"for i = 1, 2 do t[i] = a.b:c({}) --[=[ ]] ]=] end ::a:: repeat g() until f[[\n]] .. 3 // 4",
                 b"camera.a, camera.b = {}, f() if a then h(function(...) k{y=1} end) elseif m() then else n(); end"],
    "keep": [bytes(range(first, first + 60)) for first in range(9)],
    "model": models(),
    "names": [b"ctrl+shift+f11", b"physical:w", b"shift++", "É".encode(), b"#f80", b"#ff880080",
              b"RebeccaPurple"],
    "options": [b"render\na.lua\n-o\nf/%04d.png\n--duration\n2\n--time=1\n--fps\n30\n--size\n64x48",
                b"a.lua\n--msaa\n0\n--record\nr\n--allow\nd\n--timeout\n1\n--memory\n64\n--\nx",
                b"check\na\n--hud\n--input\ni", b"bench\na\n--frames\n9", b"new\nd\n--from\nwave"],
    "patterns": [b"^(%a+)%s*=%s*()([^%d]-)$\nkey = value\n%2%0", b"%b()%f[%w_].?%1\nf(a(b))c\n%%",
                 b"([a-c%]]*)%1\naa]aa]\n%1"],
    "picture": pictures(),
    "values": [VALUES, VALUES[len("mooncube values 1\n") + 8:]],
}


def fuzz(programs, name, seconds):
    with tempfile.TemporaryDirectory() as scratch:
        corpus = programs / "corpus" / name if seconds else Path(scratch)
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(SEEDS[name]):
            (corpus / f"seed-{number}").write_bytes(seed)
        effort = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", f"-runs={FEWER_RUNS.get(name, QUICK_RUNS)}"]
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
