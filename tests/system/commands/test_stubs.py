"""Holds the editor stubs to the live API, in both directions, and the reference to the stubs."""

import re
import sys

from harness import ROOT, TestCase, main

sys.path.insert(0, str(ROOT / "docs/tools"))  # ahead of the ray tracer, reference.py
import reference
from stubs import Alias, Class, Function, Variable, read_pages

ENTRIES = [entry for page in read_pages() for entry in page.entries]
CLASSES = {entry.name: entry for entry in ENTRIES if isinstance(entry, Class)}
FUNCTIONS = {entry.name: entry for entry in ENTRIES if isinstance(entry, Function)}
ALIASES = {entry.name: entry.type for entry in ENTRIES if isinstance(entry, Alias)}
LUA_GLOBALS = set(
    """_G _VERSION arg assert collectgarbage coroutine debug dofile error getmetatable io ipairs load
    loadfile math next os package pairs pcall print rawequal rawget rawlen rawset require select
    setmetatable string table tonumber tostring type utf8 warn xpcall""".split()
)
TRIANGLE = "mesh { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 } }"
NODES = "cube sphere cylinder cone torus plane group shape model axes grid label light panel line arrow".split()
CONSTRUCTORS = [*NODES, "material"]

# Lua that makes an object, and the type or the table of functions that describes it.
OBJECTS = {f"{name}()": FUNCTIONS[name].results[0] for name in CONSTRUCTORS} | {
    TRIANGLE: "Mesh",
    "texture 'builtin:uv'": "Texture",
    "shader { fragment = 'void main() {}' }": "Shader",
    "canvas { width = 1 }": "Canvas",
    "cube().faces": "Faces",
    "scene": "Scene",
    "cube() and scene:raycast({ 0, 0, 5 }, { 0, 0, -1 })": "Hit",
    "joint { a = cube { body = true } }": "Joint",
    "joint { a = cube { body = true }, kind = 'hinge' }": "Hinge",
    "joint { a = cube { body = true }, kind = 'spring' }": "Spring",
    "camera": "Camera",
    "camera:trace(cube())": "Trace",
    "mouse": "Mouse",
    "pad": "Pad",
    "ui": "ui",
    "mat4": "mat4",
    "on_update(type)": "Handler",
    "after(1, print)": "Timer",
    "sound { seconds = 0.01, sample = math.sin }": "Sound",
    "beep { at = { 0, 0, 0 } }": "Voice",
    "vec3()": "Vec3",
    "mat4.identity()": "Mat4",
    "hsv(0)": "Color",
}
# Calls that take a table `given` of options which are not properties.
OPTION_TABLES = {
    "Sampling": "texture('builtin:uv', given)",
    "Painting|CubeMap": "texture(given)",
    "CanvasOptions": "canvas(given)",
    "MeshLists": "mesh(given)",
    "ShaderStages": "shader(given)",
    "Attributes": "shader { attributes = given }",
    "BeepOptions": "beep(given)",
    "ComputedSound": "sound(given)",
    "PlayOptions": "sound { seconds = 0.01, sample = math.sin }:play(given)",
    "JointOptions": "joint(given)",
    "RayOptions": "scene:raycast({ 0, 0, 0 }, { 0, 0, 1 }, given)",
    "KeyOptions": "on_key('a', print, given)",
    "KeyUpOptions": "on_key_up('a', print, given)",
    "TweenOptions": "tween({}, 1, {}, given)",
    "WidgetOptions": "ui.text('', given)",
}
# They can be read, but the object has no use for them.
REFUSED = {"light()": {"cone", "softness"}, "panel()": {"position", "x", "y", "z"}}


def fields_of(name):
    """With inherited ones. Where two parents have the same field, the first wins."""
    fields = {}
    if name in CLASSES:
        for parent in reversed(CLASSES[name].parents):
            fields |= fields_of(parent)
        fields |= {field.name: field for field in CLASSES[name].fields}
    return fields


def functions_of(name):
    own = {found[1] for each in FUNCTIONS if (found := re.fullmatch(name + r"[.:](\w+)", each))}
    return own.union(*map(functions_of, CLASSES[name].parents if name in CLASSES else []))


def choices_in(type):
    return re.findall(r'"([\w ]+)"', ALIASES.get(type.removesuffix("|nil"), type))


class StubsTest(TestCase):
    maxDiff = None

    def words_for_each(self, expressions, body):
        """Runs Lua with each expression's value as `it`, and gives the set of what it prints."""
        calls = (f"try({each}) print '--'" for each in expressions)
        output = self.check(f"local function try(it) {body} end\n" + "\n".join(calls)).stdout
        return dict(zip(expressions, (set(part.split()) for part in output.split("--"))))

    def test_globals(self):
        live = set(self.printed("for name in pairs(_G) do print(name) end"))
        named = (entry.name for entry in ENTRIES if isinstance(entry, (Function, Variable)))
        self.assertEqual(live - LUA_GLOBALS, {name for name in named if name.isidentifier()})

    def test_properties_and_methods(self):
        live = self.words_for_each(
            OBJECTS, "for name, value in pairs(it) do print(name .. (type(value) == 'function' and '()' or '')) end"
        )
        for maker, name in OBJECTS.items():
            with self.subTest(maker):
                self.assertEqual(live[maker], set(fields_of(name)) | {f"{each}()" for each in functions_of(name)})

    def test_what_can_be_set(self):
        live = self.words_for_each(
            OBJECTS,
            """for name, value in pairs(it) do
                 if type(it) ~= 'table' and pcall(function() it[name] = value end) then print(name) end
               end""",
        )
        for maker, name in OBJECTS.items():
            if name not in ("Faces", "Hit", "Trace"):  # plain tables
                with self.subTest(maker):
                    self.assertEqual(live[maker] | REFUSED.get(maker, set()),
                                     {key for key, each in fields_of(name).items() if not each.read_only})

    def test_constructor_options(self):
        live = self.words_for_each(
            CONSTRUCTORS,
            """for name, value in pairs(it()) do
                 local made, problem = pcall(it, { [name] = value or false })
                 if made or not (problem:find 'read only' or problem:find 'cannot be set') then print(name) end
               end""",
        )
        for name in CONSTRUCTORS:
            with self.subTest(name):
                options = re.match(r"options\?: (\w+)", FUNCTIONS[name].parameters[0])[1]
                self.assertEqual(live[name], set(fields_of(options)))

    def test_other_options(self):
        """An unknown option is answered with the list of those that there are."""
        calls = {f"function(given) {call} end": name for name, call in OPTION_TABLES.items()}
        live = self.words_for_each(
            calls, "print((select(2, pcall(it, { qqqqqqqq = 1 })):match('it has (.*)'):gsub(',', '')))"
        )
        for call, name in calls.items():
            with self.subTest(name):
                self.assertEqual(live[call], {field for each in name.split('|') for field in fields_of(each)})

    def test_defaults_and_choices(self):
        """Setting a stated default changes nothing, and each stated choice is taken."""
        lines = ["local function show(v) return type(v) == 'table' and table.concat(v, ' ') or tostring(v) end"]
        for maker, name in OBJECTS.items():
            for key, field in fields_of(name).items():
                lines.append(f"do local it = {maker}")
                follows_ends = (maker, key) == ("arrow()", "scale")
                if field.default and key not in REFUSED.get(maker, ()) and not follows_ends:
                    lines.append(f"local before = show(it.{key}); it.{key} = {field.default}")
                    lines.append(f"if show(it.{key}) ~= before then print('{name}.{key} is ' .. before) end")
                if not field.read_only:
                    lines += (f"it.{key} = '{choice}'" for choice in choices_in(field.type))
                lines.append("end")
        lines += (f"tween({{ x = 0 }}, 1, {{ x = 1 }}, '{name}')" for name in choices_in("EasingName"))
        lines += (f"mesh {{ positions = {{}}, mode = '{name}' }}" for name in choices_in("MeshMode"))
        lines += (f"mouse:down '{name}'" for name in choices_in("Button"))
        self.assertEqual(self.printed("\n".join(lines)), [])

    def test_every_name_is_described(self):
        members = [field for entry in CLASSES.values() for field in entry.fields]
        others = [entry for entry in ENTRIES if not isinstance(entry, Class)]
        self.assertEqual([each.name for each in members + others if not each.text], [])

    def test_what_editors_accept_runs(self):
        self.check(ROOT / "tests/editor/natural.lua", "--time", 0.2)

    def test_reference_is_current(self):
        self.assertTrue(reference.PAGE.read_text() == reference.write_reference(), "run ./dev docs")


if __name__ == "__main__":
    main()
