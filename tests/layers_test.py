"""Holds the sources to the layers: which folder may include which, who sees each library, and that no
includes go in a circle."""
import graphlib
import re
import unittest
from collections import Counter, defaultdict
from pathlib import Path

# What each folder may include, besides itself.
STANDS_ON = {
    "base": set(),
    "math": {"base"},
    "input": {"base"},
    "glsl": {"base"},
    "edit": {"base"},
    "platform": {"base", "input"},
    "scene": {"base", "math", "input", "glsl"},
    "asset": {"base", "math", "scene"},
    "audio": {"base", "math", "platform", "scene"},
    "physics": {"base", "math", "scene"},
    "hud": {"base", "math", "input", "edit", "platform", "scene"},
    "render": {"base", "math", "glsl", "platform", "scene"},
    "script": {"base", "math", "input", "glsl", "edit", "scene", "physics", "asset"},
    "runtime": {"base", "math", "input", "edit", "platform", "scene", "asset", "script"},
    "export": {"base", "math", "glsl", "edit", "platform", "scene", "asset", "script", "runtime"},
    "app": {"base", "math", "input", "edit", "platform", "scene", "asset", "script", "runtime", "hud", "render",
            "audio", "export"},
}

LUA, GL, SDL = r"(lua5\.4/)?(lua|lauxlib|lualib|luaconf)\.h", r"(glad|GL|GLES\d|EGL|KHR)/.*", r"SDL.*"

# Who may include a header from outside the project. The first pattern that matches decides.
OUTSIDE = [
    (r"(assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|strings?|wchar|wctype)\.h", set(STANDS_ON)),
    (r"std(align|arg|atomic|bool|def|int|io|lib|noreturn)\.h", set(STANDS_ON)),
    (r"xxhash\.h", {"base"}),
    (r"cglm/.*", set(STANDS_ON) - {"base", "platform", "input", "glsl", "edit"}),
    (LUA, {"script"}),
    (r"sleef\.h", {"script/animate/graph"}),
    (GL, {"render"}),
    (r"al(c|ext)?\.h|alsa/asoundlib\.h", {"audio/openal"}),
    (r"(sndfile|mpg123)\.h", {"asset/sound/desktop"}),
    (r"kiss_fftr\.h", {"scene/sound"}),
    (r"(Bullet\w+|LinearMath)/.*", {"physics/bullet"}),
    (r"zlib\.h", {"export"}),
    (r"(stb/)?stb_image\w*\.h|webp/.*", {"asset"}),
    (r"tiny_\w+\.h|nlohmann/.*|draco/.*|meshoptimizer\.h", {"asset"}),
    (r"algorithm|climits|cstdio|sstream|stdexcept", {"asset", "platform/translator"}),  # for the C++ side of those
    (r"pthread\.h", {"platform/posix", "asset"}),  # the cache's lock
    (r"signal\.h", {"platform/posix", "script"}),  # sig_atomic_t, for the flag that ends a runaway script
    (r"unicode/.*|fontconfig/.*|hb\.h|(stb/)?stb_truetype\.h", {"platform/typesetter"}),
    (r"glslang/.*|spirv_\w+\.hpp|cstdint|string|vector", {"platform/translator"}),
    (r"SDL.*|X11/.*", {"platform/sdl"}),
    (r"emscripten/.*", {"platform/web"}),
    (r"time\.h", {"platform/common", "platform/posix"}),
    (r".*", {"platform/posix"}),  # all system calls
]

PRIVATE_HEADER = re.compile("|".join((LUA, GL, SDL)))
# These can be declared without their header.
PRIVATE_NAME = re.compile(r"\b(luaL?_[A-Z]\w+|SDL_\w+|GL(u?int|enum|float|sync|boolean|sizei)\w*)\b")
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]+)[>"]', re.MULTILINE)
PLATFORM_TEST = re.compile(r"^[ \t]*#[ \t]*(el)?if.*\b(__(linux|unix|APPLE|EMSCRIPTEN|wasm)__|_WIN32)", re.MULTILINE)
MOST_FILES = 24
COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*")', re.DOTALL)


def layer_of(path):
    return path.split("/")[0]


def folder_of(path):
    return path.rpartition("/")[0]


def module_of(path):
    return path.rpartition(".")[0]


def may_include(path, header, files):
    layer = layer_of(path)
    if (folder_of(path), header) == ("asset/sound/web", "platform/web/page.h"):
        return True  # there the browser is the library that decodes
    if header in files:
        return layer_of(header) in STANDS_ON[layer] | {layer}
    if layer_of(header) in STANDS_ON or header.startswith("."):
        return False  # the project's headers are named from src/
    allowed = next(layers for pattern, layers in OUTSIDE if re.fullmatch(pattern, header))
    return layer in allowed or folder_of(path) in allowed


def private_things(header, files, seen):
    """The Lua, OpenGL and SDL headers and types that including `header` brings into view."""
    if header not in files:
        return {header} if PRIVATE_HEADER.fullmatch(header) else set()
    if header in seen:
        return set()
    seen.add(header)
    things = {match[0] for match in PRIVATE_NAME.findall(files[header])}
    return things.union(*(private_things(name, files, seen) for name in INCLUDE.findall(files[header])))


def circle(files, group_of):
    """Groups of files that include each other in a circle, if there are any."""
    includes = defaultdict(set)
    for path, text in files.items():
        includes[group_of(path)] |= {group_of(header) for header in INCLUDE.findall(text)
                                     if header in files} - {group_of(path)}
    try:
        graphlib.TopologicalSorter(includes).prepare()
        return []
    except graphlib.CycleError as error:
        return ["a circle: " + ", ".join(sorted(set(error.args[1])))]


def breaches(sources):
    """`sources` maps each path under src/ to its text."""
    files = {path: COMMENT_OR_STRING.sub(lambda match: match[1] or " ", text) for path, text in sources.items()}
    found = []
    for path, text in sorted(files.items()):
        layer = layer_of(path)
        if layer not in STANDS_ON:
            found.append(f"{path} is in no layer")
            continue
        if layer != "platform" and PLATFORM_TEST.search(text):
            found.append(f"{path} asks which platform it is on")
        for header in INCLUDE.findall(text):
            if not may_include(path, header, files):
                found.append(f"{path} may not include {header}")
            elif header in files and layer_of(header) != layer:
                things = sorted(private_things(header, files, set()))
                found += [f"{header} shows {thing} to {path}" for thing in things]
    crowded = [folder for folder, count in Counter(map(folder_of, files)).items() if count > MOST_FILES]
    found += [f"{folder} has over {MOST_FILES} files" for folder in crowded]
    return found + circle(files, module_of) + circle(files, folder_of)


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_sources_keep_to_their_layers(self):
        src = Path(__file__).resolve().parents[1] / "src"
        sources = {str(path.relative_to(src)): path.read_text(encoding="utf-8") for path in src.rglob("*")
                   if path.suffix in (".c", ".h", ".cpp")}
        self.assertIn("base/error.c", sources)
        self.assertEqual(breaches(sources), [])

    def test_a_forbidden_include_is_found(self):
        for path, header in [
            ("scene/a.c", "render/b.h"), ("script/a.c", "render/b.h"), ("platform/a.c", "scene/b.h"),
            ("platform/a.c", "../scene/b.h"), ("app/a.c", "lua.h"), ("hud/a.c", "glad/gl.h"),
            ("render/a.c", "SDL.h"), ("app/a.c", "unistd.h"), ("scene/a.c", "pthread.h"),
            ("platform/a.h", "unistd.h"), ("platform/posix/a.c", "SDL.h"),
            ("hud/a.c", "stb_image.h"), ("asset/a.c", "stb_truetype.h"), ("base/a.c", "cglm/struct.h"),
        ]:
            sources = {path: f'#include "{header}"', "render/b.h": "", "scene/b.h": ""}
            self.assertEqual(breaches(sources), [f"{path} may not include {header}"])

    def test_a_library_that_shows_through_other_headers_is_found(self):
        sources = {"app/a.c": '#include "script/b.h"', "script/b.h": '#include "script/c.h"'}
        for text, thing in [("#include <lua.h>", "lua.h"), ("struct lua_State;", "lua_State")]:
            sources["script/c.h"] = text
            self.assertEqual(breaches(sources), [f"script/b.h shows {thing} to app/a.c"])

    def test_private_headers_and_comments_are_free(self):
        self.assertEqual(breaches({
            "app/a.c": '#include "script/b.h"\n/*\n#include <lua.h>\n*/',
            "script/b.h": "// Hides its lua_State.",
            "script/b.c": '#include "script/c.h"',
            "script/c.h": "#include <lua.h>",
        }), [])

    def test_a_circle_of_modules_or_of_folders_is_found(self):
        sources = {"hud/a.c": '#include "hud/a.h"\n#include "hud/b.h"', "hud/a.h": "", "hud/b.h": ""}
        self.assertEqual(breaches(sources), [])
        self.assertEqual(breaches({**sources, "hud/b.c": '#include "hud/a.h"'}), ["a circle: hud/a, hud/b"])
        self.assertEqual(breaches({"hud/a.c": '#include "hud/draw/b.h"', "hud/draw/b.h": "",
                                   "hud/draw/c.c": '#include "hud/d.h"', "hud/d.h": ""}),
                         ["a circle: hud, hud/draw"])

    def test_a_crowded_folder_and_a_question_about_the_platform_are_found(self):
        self.assertEqual(breaches({f"hud/{i}.c": "" for i in range(25)}), ["hud has over 24 files"])
        self.assertEqual(breaches({"hud/a.c": "#ifdef __linux__"}), ["hud/a.c asks which platform it is on"])

    def test_a_folder_that_is_no_layer_is_found(self):
        self.assertEqual(breaches({"util/a.c": ""}), ["util/a.c is in no layer"])


if __name__ == "__main__":
    unittest.main()
