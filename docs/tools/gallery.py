"""Remakes docs/gallery.md, its thumbnails and the film of the README's script."""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from snippets import snippets

DOCS = Path(__file__).resolve().parents[1]
THUMBNAIL = (400, 225)
HERO = ["--size", "560x315", "--duration", "4.5", "--fps", "20"]


class Entry(NamedTuple):
    name: str
    teaches: str
    controls: str = ""
    time: float = 0  # of its picture
    events: str = ""  # input until then, parted by semicolons


SECTIONS = {
    "First steps": [
        Entry("welcome", "`label`, `spin`, `look_at`"),
        Entry("wave", "`animate`, `lerp`", time=0.3),
        Entry("steer", "`key_down`, `forward`, `keep`",
              "Up, Down: drive; Left, Right: turn; Space: jump", 0.4, "0 tap space"),
    ],
    "From an OpenGL course": [
        Entry("ten_cubes", "`texture2`, the order of transforms",
              "Up, Down: blend; W: wireframe; Space: swap turn and move", 0.6),
        Entry("spaces", "`camera:trace`, `scene.depth_test`",
              "W A S D: fly; drag: look; wheel: zoom; click: follow a cube; Z: depth test"),
        Entry("teapot", "`surface`, `axes`, `camera:orbit`",
              "X, Y: turn by 3°, or back with Shift; left drag: tumble; right drag: dolly; "
              "P: perspective or orthographic"),
        Entry("square", "`mesh`, `shader`, `ui`",
              "1: reverse; 2: double the speed; 3: halve it; a slider, a button and a menu", 0.3),
        Entry("view_cube", "`atlas`, a computed `texture`, `on_click`",
              "The view cube; click: highlight a part", 0.1, "0 click 600 190"),
    ],
    "From its advanced chapters": [
        Entry("outline", "`stencil`, `displace`", "Click: choose a shape"),
        Entry("mirror", "`canvas`, `camera:clone`", time=1),
        Entry("sky_box", "`faces`, `samplerCube`, `cull`, `viewPos`", "A slider from mirror to glass"),
        Entry("shadow_map", "a depth `canvas`, `scene.effects`", "A slider for the bias; a toggle for the map"),
        Entry("feedback", "`scene.effects`, `previous`", "Sliders for the fade and the swirl", 3),
    ],
    "Games": [
        Entry("snake", "`every`, a whole game in `keep`", "Arrows: steer; Space: new game",
              1.2, "0 tap right; 0.8 tap up"),
        Entry("platformer", "`slide`, `pad`, `panel`, `beep`, `store`, a jump to [tune by its trail](rewind.md)",
              "Left, Right: run; Space: jump, higher if held; or a gamepad",
              1.05, "0 press right; 0.7 press space"),
        Entry("walk", "`mouse.locked`, `slide`, `raycast`",
              "W A S D: walk; mouse: look; Space: jump; click: light a lantern; or a gamepad",
              0.9, "0 press w; 0.6 release w; 0.7 look 220 25; 0.8 click 9 400; 0.85 look -140 -40"),
        Entry("tower", "`body`, `velocity`, `on_touch`",
              "Click: throw a ball; Space: throw at its foot; R: build it again", 1.3, "0 tap space"),
        Entry("dominoes", "`joint`, `push`, `on_touch`",
              "Space: let the pendulum go; click: push a domino; R: set them up again", 6, "0 tap space"),
        Entry("rubik", "`mat4`, `matrix`, `faces`",
              "R L U D F B: turn a face, or back with Shift; Space: scramble; Enter: undo all",
              4.1, "0 tap space; 4 tap u"),
        Entry("terrain", "`noise`, `scene:pick`, `store`",
              "Click: place a block; right click: remove one; 1 to 5: choose the block"),
    ],
    "Motion and data": [
        Entry("hanoi", "`task`, `wait`, `tween`", "A slider for speed", 25.1),
        Entry("solar_system", "`group`, `spin`, a point `light`", "A slider for speed", 1),
        Entry("life", "`assign`, `every`", "Space: a new seed", 15.4),
        Entry("color_wave", "`animate`, `noise`, `hsv`"),
        Entry("fountain", "`animate`, `data`", "Sliders for power and wind", 4),
        Entry("dance", "`sound`, `spectrum`", "A slider for volume", 0.85),
        Entry("bar_chart", "`require`, `io.open`, `arg`", "Point at a bar for its value"),
    ],
    "Looks": [
        Entry("glass", "alpha, `shadows`, `metallic`",
              "Widgets for opacity, the height of the sun and shadows"),
        Entry("marble", "`shader { surface }`, `uniforms`", "Sliders for veins and swirl"),
        Entry("boats", "`model`, `mesh:update`"),
    ],
}

OPENING = """\
<!-- Made by docs/tools/gallery.py. Edit that, and run ./dev docs. -->
# Gallery

Every example is built into the program. In a window, F1 lists its keys.

```sh
mooncube examples                  # list them
mooncube example:snake             # run one
mooncube new mine --from snake     # copy one, to edit
```
"""

CLOSING = """
## Charting your own file

```sh
mooncube example:bar_chart -- sales.csv
```

The header names the columns, the first column names the rows, and the corner cell is the title.
Titles above the table and notes below it are passed over. Saving the file redraws the chart.

- The file is UTF-8 or Windows-1252. Commas, semicolons, tabs or bars separate its cells, which may
  be quoted. A first line such as `sep=;` is followed.
- A number may be written `1,234.5`, `1.234,5`, `1 234`, `$12`, `12 EUR`, `7%`, or `(300)` for -300.
- The other numbers in the file settle what `1,234` means. If they do not, commas between cells imply
  a decimal point, and otherwise you are asked for the decimal mark: `-- sales.csv ,`.
- A blank cell, a word such as `n/a`, and a column of text get no bars. Anything else that is not a
  number, such as `1.2k`, is an error with its line.

The built-in table is computed, not measured: the hours for which the centre of the sun is above the
horizon in the middle of each month, for a tilt of 23.44°, a circular orbit and no atmosphere.
"""


def make_thumbnail(program, entry):
    with tempfile.TemporaryDirectory() as scratch:
        picture, events = Path(scratch, "picture.png"), Path(scratch, "events.txt")
        events.write_text(entry.events.replace("; ", "\n"))
        subprocess.run([program, "render", f"example:{entry.name}", "-o", picture, "--hud",
                        "--time", str(entry.time), "--input", events], check=True)
        with Image.open(picture) as whole:
            whole = whole.convert("RGB")
    small = ImageOps.pad(whole, THUMBNAIL, Image.LANCZOS, color=whole.getpixel((0, 0)))
    small.save(DOCS / "images" / "gallery" / f"{entry.name}.jpg", quality=88, subsampling=0,
               optimize=True)


def make_hero(program):
    script = next(each for each in snippets("lua") if each.place.startswith("README.md"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.lua").write_text(script.code)
        subprocess.run([program, "render", folder, *HERO, "-o", DOCS / "images" / "hero.gif"], check=True)


def row(entry, idea):
    is_folder = (DOCS.parent / "scripts" / entry.name).is_dir()
    source = f"../scripts/{entry.name}" + ("/main.lua" if is_folder else ".lua")
    return (f'| <img src="images/gallery/{entry.name}.jpg" width="260" alt="{entry.name}"> '
            f"| [**{entry.name}**]({source})<br>{idea}<br>Shows {entry.teaches}. "
            f"| {entry.controls.replace('; ', '<br>')} |\n")


def main(program):
    listing = subprocess.run([program, "examples"], check=True, capture_output=True, text=True)
    ideas = dict(line.split(None, 1) for line in listing.stdout.splitlines())
    (DOCS / "images" / "gallery").mkdir(parents=True, exist_ok=True)
    page = OPENING
    for heading, entries in SECTIONS.items():
        page += f"\n## {heading}\n\n| Picture | Example | Controls |\n|---|---|---|\n"
        for entry in entries:
            make_thumbnail(program, entry)
            page += row(entry, ideas[entry.name])
    (DOCS / "gallery.md").write_text(page + CLOSING, encoding="utf-8")
    make_hero(program)


if __name__ == "__main__":
    main(sys.argv[1])
