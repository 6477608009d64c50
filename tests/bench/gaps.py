"""Times the longest gap between the frames of a real window, around saves that are costly to load.

Each frame has another background, so that the screen itself tells when one arrives.
"""
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from live import OPTIONS, Display
from studio import write_sky

FRAME = 1 / 60
WATCHED = 2  # seconds, which is long enough for kept values to be written
TICKING = """
    local frame = 0
    on_update(function()
      frame = frame + 1
      scene.background = { %d / 255, frame %% 256 / 255, 0 }
    end)
"""


def shaders(folder, number):
    for i in range(20):
        Path(folder, f"{number}-{i}.frag").write_text(f"""
            in vec2 uv;
            out vec4 color;
            void main() {{ color = vec4(sin(uv * {number}.{i:02}), cos(uv.x * uv.y), 1); }}""")
    return f"local number = {number}" + """
        for i = 0, 19 do
          local skin = material { shader = shader { fragment = number .. "-" .. i .. ".frag" } }
          cube { x = i % 5 * 2, y = i // 5 * 2, material = skin }
        end"""


def picture(folder, number):
    Image.new("RGB", (8192, 8192), (number, 99, 0)).save(Path(folder, f"{number}.png"), compress_level=1)
    return f"cube {{ texture = '{number}.png' }}"


def sky(folder, number):
    write_sky(Path(folder, f"{number}.hdr"), number)
    return f"scene.look, scene.sky, scene.bloom = 'studio', '{number}.hdr', 0 cube()"


def kept(folder, number):
    return """
        local s = keep { blocks = {}, seconds = 0 }
        for i = #s.blocks + 1, 300000 do s.blocks[i] = { x = i, y = 0, z = -i, kind = "brick" } end
        on_update(function(dt) s.seconds = s.seconds + dt end)
        cube()"""


def watch(display, has_ended):
    """The longest gap until `has_ended(red, seconds)`, and those seconds."""
    began = changed = time.perf_counter()
    longest, shown = 0, display.last_pixel()
    while True:
        pixel, now = display.last_pixel(), time.perf_counter()
        longest = max(longest, now - changed)
        if pixel != shown:
            shown, changed = pixel, now
        if has_ended(pixel[0], now - began):
            return longest, now - began
        if now - began > 120:
            sys.exit("the window never changed")
        time.sleep(0.001)


def peak_mib(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure_saves(binary, display, prepare, saves):
    path = Path(display.folder, "main.lua")
    path.write_text(TICKING % 1 + prepare(display.folder, 1))
    with subprocess.Popen([binary, path, *OPTIONS, "--timeout", "600"], stderr=subprocess.DEVNULL,
                          env=display.environment(MESA_SHADER_CACHE_DISABLE="true")) as process:
        try:
            watch(display, lambda red, _: red == 1)
            time.sleep(WATCHED)
            results, peak = [], peak_mib(process)
            for number in range(2, saves + 2):
                text = TICKING % number + prepare(display.folder, number)
                before, _ = watch(display, lambda _, seconds: seconds > WATCHED)
                path.write_text(text)
                during, delay = watch(display, lambda red, _: red == number)
                after, _ = watch(display, lambda _, seconds: seconds > WATCHED)
                results.append((before, during, after, delay))
            return list(zip(*results)), peak_mib(process) - peak
        finally:
            process.terminate()


def measure(binary, saves):
    for name, prepare in {"20 new shaders": shaders, "a changed 8192-pixel picture": picture,
                          "a new 1024-pixel .hdr sky": sky, "300,000 kept tables of four entries": kept}.items():
        with tempfile.TemporaryDirectory() as folder, contextlib.closing(Display(folder)) as display:
            (*gaps, delays), memory = measure_saves(binary, display, prepare, saves)
        yield [name, *(f"{statistics.median(each) / FRAME:.1f} ({max(each) / FRAME:.1f})" for each in gaps),
               f"{statistics.median(delays) * 1000:.0f}", f"{memory:.0f}"]
