"""`export` to a page: what goes into it, and what stays out. web/tests plays the pages."""

import base64
import functools
import json
import os
import random
import re
import resource
import signal
import subprocess
import unittest
import zlib
from html.parser import HTMLParser

import numpy as np
from harness import BINARY, ROOT, TestCase, environment, main
from gltf_writer import Gltf
from listening import write_wave

PICTURE = np.full((2, 2, 3), (0, 255, 0))
TRIANGLE = "mtllib ship.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl hull\nf 1/1 2/1 3/1\n"
FRAGMENT = "out vec4 result; void main() { result = vec4(1); }"


@functools.cache
def has_player():
    """A missing scene is looked at only once the player is known to be there."""
    return subprocess.run([BINARY, "export", "/missing.lua", "-o", "/dev/null/a.html"], env=environment(),
                          capture_output=True, check=False).returncode != 3


class Page(HTMLParser):
    """A page as a browser would part it."""

    def __init__(self, path):
        super().__init__()
        self.text = path.read_text(encoding="utf-8")
        self.parts, self.title, self.scene, self.open = [], "", None, None
        self.feed(self.text)
        packed = self.scene["files"] if self.scene else {}
        self.files = {name: zlib.decompress(base64.b64decode(text, validate=True)) for name, text in packed.items()}

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.open = attributes.get("id", tag)
        part = attributes.get("data-part", "")
        if part and part not in self.parts:
            self.parts.append(part)

    def handle_endtag(self, tag):
        self.open = None

    def handle_data(self, data):
        if self.open == "title":
            self.title += data
        elif self.open == "scene":
            self.scene = json.loads(data)


class WithoutPlayerTest(TestCase):
    @unittest.skipIf(has_player(), "this program has the player")
    def test_it_says_how_to_get_the_player(self):
        self.assertIn("./dev web", self.on_scene("export", "cube()", "-o", "out.html", status=3).stderr)
        self.assertFalse((self.folder / "out.html").exists())


@unittest.skipUnless(has_player(), "this program has no player; ./dev web builds one that has")
class PageTest(TestCase):
    maxDiff = None

    def export(self, *arguments, **run_options):
        self.said = self.mooncube("export", "-o", self.folder / "out.html", *arguments, **run_options).stderr
        page = Page(self.folder / "out.html")
        listed = re.findall(r"^ +[\d.]+ \w?B  (.*)$", self.said, re.MULTILINE)
        self.assertEqual(listed, list(page.files))
        return page

    def assert_holds(self, page, *names):
        self.assertEqual(sorted(page.files), sorted(names))

    def assert_no_trace_of_the_machine(self, page):
        self.assertNotIn(self.folder.name, page.text)

    def write_ship(self, folder, texture="paint.png"):
        self.write(f"{folder}/ship.obj", TRIANGLE)
        self.write(f"{folder}/ship.mtl", f"newmtl hull\nmap_Kd {texture}\n")
        self.write(f"{folder}/paint.png", PICTURE)

    def assert_runs_alone(self, page, *options):
        """Unpacks the page elsewhere, as the player would see it, and gives what the scene prints."""
        for name, content in page.files.items():
            path = self.home / "up" / "page" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        done = self.mooncube("check", page.scene["main"], "--allow", "..", *options, "--",
                             *page.scene["arguments"], cwd=self.home / "up" / "page")
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_a_small_scene_is_a_small_page(self):
        page = self.export("example:ten_cubes")
        self.assertEqual(page.parts, ["head", "player", "notices"])
        self.assertEqual(page.files, {"ten_cubes.lua": (ROOT / "scripts/ten_cubes.lua").read_bytes()})
        self.assertEqual({**page.scene, "files": None},
                         {"name": "ten_cubes", "main": "ten_cubes.lua", "arguments": [], "files": None})
        self.assertLessEqual((self.folder / "out.html").stat().st_size, 3e6)

    def test_an_example_brings_its_side_files(self):
        self.assert_holds(self.export("example:boats"), "main.lua", "boat.obj", "boat.mtl")

    def test_a_model_brings_the_maps_that_the_plain_look_has_not_read(self):
        file = Gltf()
        bumps = {"index": file.add("textures", source=file.add("images", uri="bumps.png"))}
        file.node(mesh=file.mesh({"POSITION": [(0, 0, 0), (1, 0, 0), (0, 1, 0)]},
                                 material=file.add("materials", normalTexture=bumps)))
        self.write("a.glb", file.glb())
        self.write("bumps.png", PICTURE)
        self.write("main.lua", "model 'a.glb'")
        self.assert_holds(self.export("main.lua"), "main.lua", "a.glb", "bumps.png")

    def test_the_editor_comes_with_or_without_a_scene(self):
        everything = ["head", "translator", "player", "playground", "notices"]
        page = self.export("--edit")
        self.assertEqual((page.parts, page.scene), (everything, None))
        page = self.export("example:square", "--edit", "--timeout", 2.5, "--memory", 64, "--msaa", 0)
        self.assertEqual(page.parts, everything)
        self.assertEqual([page.scene[name] for name in ("timeout", "memory", "msaa")], [2.5, 64, 0])

    def test_what_was_read_goes_by_the_name_that_the_scene_asks_for(self):
        self.write("my é/main.lua", b"\xef\xbb\xbf" + """require "lib.parts"\r
            cube{texture = "../art/" .. "x.png"} model{file = "./models/../models/" .. "ship.obj"}\r
            print(io.open("../data/" .. "n.txt"):read("a"), io.open("absent.txt"))""".encode())
        self.write("my é/lib/parts.lua", 'material{shader = shader{fragment = "a" .. ".frag"}}')
        self.write("my é/lib/a.frag", '#include "../b ö.glsl"')
        self.write("my é/b ö.glsl", FRAGMENT)
        self.write("my é/diary.txt", "private")
        self.write("art/x.png", PICTURE)
        self.write("data/n.txt", "seven")
        self.write_ship("my é/models")
        for scene in ("my é", self.folder / "my é" / "main.lua"):
            page = self.export(scene, "--allow", self.folder / "data")
            self.assert_holds(page, "main.lua", "lib/parts.lua", "lib/a.frag", "b ö.glsl", "../art/x.png",
                              "../data/n.txt", "models/ship.obj", "models/ship.mtl", "models/paint.png")
            self.assert_no_trace_of_the_machine(page)
        self.assertEqual(page.files["main.lua"], (self.folder / "my é/main.lua").read_bytes())
        self.assertIn("seven", self.assert_runs_alone(page))

    def test_names_are_normalised_as_text(self):
        choose, paths = random.Random(1).choice, set()
        for folder in ("up", "up/s", "up/s/a", "up/s/a/a", "up/a", "up/..a"):
            self.write(f"{folder}/x", "")
        while len(paths) < 100:
            path = "./" + "".join(choose(["a/", "../", "./", "/", "s/", "..a/"]) for _ in range(choose(range(7)))) + "x"
            if os.path.exists(f"{self.folder}/up/s/{path}") and not os.path.normpath(path).startswith("../.."):
                paths.add(path)
        self.write("up/s/main.lua", "".join(f"assert(io.open('{path[:-1]}' .. 'x'))" for path in sorted(paths)))
        self.assert_holds(self.export("up/s", "--allow", "up"), "main.lua", *{os.path.normpath(path) for path in paths})

    def test_what_a_string_names_comes_with_all_that_it_needs(self):
        self.write("main.lua", r"""
            -- "comment.png" --[[ 'comment.png' ]]
            package.path = package.path .. ";vendor/?.lua"
            local word = "unused"
            on_key("k", function()
              require "levels.two" pcall(require, "tool") dofile "rules.txt"
              cube{texture = "caf\u{e9} \049.png"} cube{texture = [[long.png]]}
            end)""")
        self.write("levels/two/init.lua", """model{file = "ship.obj"} return {"top.png", "s.frag", require("near")}""")
        self.write("levels/two/near.lua", 'shader{fragment = [[\n#include "inline.glsl"\n]]}')
        self.write("levels/two/s.frag", '#include "deep.glsl"')
        self.write("rules.txt", "local hint = 'hint.txt'")
        self.write_ship("levels/two")
        wanted = ["vendor/tool.lua", "levels/two/inline.glsl", "levels/two/deep.glsl", "hint.txt"]
        for name in [*wanted, "unused.lua"]:
            self.write(name, "")
        for name in ("café 1.png", "long.png", "top.png", "comment.png"):
            self.write(name, PICTURE)
        self.assert_holds(self.export("."), "main.lua", "café 1.png", "long.png", "top.png", "rules.txt", *wanted,
                          *(f"levels/two/{name}" for name in ("init.lua", "near.lua", "s.frag", "ship.obj",
                                                              "ship.mtl", "paint.png")))

    def test_a_computed_require_may_mean_any_string(self):
        self.write("main.lua", "local levels = {'one', 'more.two'} on_key('k', function() require(levels[1]) end)")
        for name in ("one.lua", "more/two.lua", "three.lua"):
            self.write(name, "")
        self.assert_holds(self.export("main.lua"), "main.lua", "one.lua", "more/two.lua")

    def test_a_later_script_may_explain_an_earlier_one(self):
        self.write("main.lua", "io.open 'rules.txt' require 'paths' on_key('k', function() require 'tool' end)")
        self.write("paths.lua", "package.path = 'vendor/?.lua' function later() dofile 'rules.txt' end")
        self.write("rules.txt", "return 'hint.txt'")
        self.write("vendor/tool.lua", "")
        self.write("hint.txt", "")
        self.assert_holds(self.export("."), "main.lua", "paths.lua", "rules.txt", "vendor/tool.lua", "hint.txt")

    def test_an_absolute_with_goes_by_the_path_that_the_scene_has_for_it(self):
        levels = self.write("alice/levels/1.txt", "one").parent
        for folder, name in [("../alice/levels", "../alice/levels/1.txt"), (levels, f"{levels}/1.txt"),
                             ("levels", "with1/levels/1.txt")]:
            with self.subTest(folder):
                self.write("s/main.lua", f"on_key('k', function() io.open('{folder}/' .. 1 .. '.txt') end)")
                self.assert_holds(self.export("s", "--with", levels), "main.lua", name)
        self.assert_holds(self.export("s", "--with", levels / "1.txt", "--", levels), "main.lua", "arg1/1.txt")
        self.assert_holds(self.export("s", "--with", levels.parent), "main.lua", "../alice/levels/1.txt")

    def test_a_link_beside_the_folder_keeps_its_name(self):
        self.write("s/main.lua", "cube()")
        self.write("s/near.txt", "")
        self.write("alice/levels/1.txt", "")
        (self.folder / "levels").symlink_to("alice/levels")
        (self.folder / "game").symlink_to("s")
        self.assert_holds(self.export("game", "--with", "levels", "--with", "s/near.txt"),
                          "main.lua", "../levels/1.txt", "near.txt")

    def test_a_sound_that_was_read_comes_from_anywhere(self):
        self.write("s/main.lua", 'sound "../tune.wav" pcall(sound, "../tried" .. ".txt")')
        self.write("tried.txt", "private")
        write_wave(self.folder / "tune.wav", [np.zeros(100)])
        self.assert_holds(self.export("s"), "main.lua", "../tune.wav")

    def test_a_mere_name_reaches_nothing_hidden_or_outside(self):
        self.write("s/main.lua", f"""
            local names = {{".env", ".git/config", "alias.txt", "link.txt", "out/secret.txt", "ship.obj", "pipe"}}
            local more = {{"../secret.txt", "{self.folder}/secret.txt"}}
            pcall(texture, "../tried" .. ".txt")""")
        for name in ("s/.env", "s/.git/config", "secret.txt", "tried.txt"):
            self.write(name, "private")
        self.write("photo.png", PICTURE)
        self.write_ship("s", texture="../photo.png")
        for link, target in [("alias.txt", ".env"), ("link.txt", "../secret.txt"), ("out", "..")]:
            (self.folder / "s" / link).symlink_to(target)
        os.mkfifo(self.folder / "s/pipe")
        self.assert_holds(self.export("s"), "main.lua", "ship.obj", "ship.mtl")
        self.assertRegex(self.said, r"s/main.lua:1: the page leaves out 's/.env', which is hidden.*--with")
        self.assertRegex(self.said, r"s/main.lua:2: the page leaves out 's/../secret.txt', which leads out")

    def test_with_adds_files_and_folders(self):
        self.write("s/main.lua", "cube()")
        for name in ("s/levels/1.txt", "s/levels/more/2.txt", "s/levels/.swap", "s/.wanted", "s/no.txt", "secret.txt"):
            self.write(name, "text")
        self.write("s/empty.txt", "")
        self.write_ship("art")
        (self.folder / "s/levels/out.txt").symlink_to("../../secret.txt")
        (self.folder / "s/levels/up").symlink_to("../..")
        (self.folder / "s/levels/more/circle").symlink_to("..")
        page = self.export("s", "--with", "s/levels/", "--with", self.folder / "s/.wanted", "--with=art/ship.obj",
                           "--with", "s/empty.txt")
        self.assert_holds(page, "main.lua", "levels/1.txt", "levels/more/2.txt", ".wanted", "empty.txt",
                          "../art/ship.obj", "../art/ship.mtl", "../art/paint.png")
        self.assert_no_trace_of_the_machine(page)
        self.assertIn("'absent'", self.mooncube("export", "s", "-o", "a.html", "--with", "absent", status=2).stderr)

    def test_a_folder_does_not_bring_the_last_page(self):
        self.write("main.lua", "cube()")
        for _ in range(2):
            self.assert_holds(self.export(".", "--with", "."), "main.lua")

    def test_arguments_that_name_files_lose_their_folders(self):
        self.write("s/main.lua", """
            scene.title = arg[1]
            for i = 1, 3 do print(io.open(arg[i]):read("a")) end
            model{file = arg[4]} print(io.open(arg[5] .. "/d.txt"):read("a"), arg[6])""")
        for name, text in [("private/a.txt", "one"), ("s/b.txt", "two"), ("c.txt", "three"), ("data/d.txt", "four"),
                           ("private/unread.txt", "no")]:
            self.write(name, text)
        self.write_ship("private")
        page = self.export("s", "--allow", ".", "--", self.folder / "private/a.txt", "s/b.txt", "c.txt",
                           "private/ship.obj", self.folder / "data", "a word", "private/unread.txt")
        self.assert_holds(page, "main.lua", "arg1/a.txt", "b.txt", "c.txt", "arg4/ship.obj", "arg4/ship.mtl",
                          "arg4/paint.png", "arg5/d.txt")
        self.assert_no_trace_of_the_machine(page)
        self.assertNotIn("private", json.dumps(page.scene))
        self.assertEqual(self.assert_runs_alone(page).split(), "one two three four a word".split())

    def test_a_path_may_end_an_argument_or_come_twice(self):
        self.write("s/main.lua", "for _, word in ipairs(arg) do print(io.open(word:match '[^=]*$'):read 'a') end")
        path = self.write("data/d.txt", "seven")
        page = self.export("s", "--", f"--data={path}", path)
        self.assertEqual(page.scene["arguments"], ["--data=arg1/d.txt", "arg2/d.txt"])
        self.assertEqual(self.assert_runs_alone(page).split(), ["seven", "seven"])

    def test_a_name_that_is_put_together_later_gets_a_notice(self):
        self.write("main.lua", """
            io.open("all/" .. 1) local others = {"./", "a/b", "1/2", "https://example.org/"}
            on_key("k", function() io.open(("levels/%d.txt"):format(2)) end)""")
        self.write("levels/2.txt", "")
        self.write("all/1", "")
        self.write("other.txt", "")
        self.export("main.lua")
        self.assertEqual(re.findall(r"(.*): the page leaves out (.*);", self.said), [("main.lua:2", "files in 'levels/'")])
        self.export("main.lua", "--with", "levels")
        self.assertNotIn("leaves out", self.said)

    def test_too_much_for_a_browser_is_refused(self):
        os.truncate(self.write("film.mp4", ""), 1 << 30)
        self.assertIn("'film.mp4'", self.on_scene("export", "print 'film.mp4'", "-o", "out.html", status=1).stderr)

    def test_the_installed_program_exports_and_has_the_notices(self):
        subprocess.run(["cmake", "--install", BINARY.parent, "--prefix", self.home], check=True, capture_output=True)
        subprocess.run([self.home / "bin/mooncube", "export", "example:boats", "-o", "out.html"], cwd=self.folder,
                       env=environment(), check=True, capture_output=True)
        notices = re.search(r'data-part="notices">(.*?)</script>', Page(self.folder / "out.html").text, re.DOTALL)[1]
        self.assertIn("Lua.org", notices)
        self.assertIn(notices, (self.home / "share/doc/mooncube/copyright").read_text(encoding="utf-8"))

    def test_an_absolute_path_that_the_script_spells_out_stays(self):
        path = self.write("s/x.png", PICTURE)
        self.write("s/main.lua", f"cube{{texture = '{path}'}}")
        self.assertIn(str(path), self.export(self.folder / "s").files)

    def test_a_model_or_a_shader_is_a_scene(self):
        self.write_ship("art")
        page = self.export(self.folder / "art/ship.obj")
        self.assert_holds(page, "ship.obj", "ship.mtl", "paint.png")
        self.assertEqual((page.scene["main"], page.parts), ("ship.obj", ["head", "player", "notices"]))
        self.write("art/glow.frag", '#include "common.glsl"')
        self.write("art/common.glsl", FRAGMENT)
        page = self.export("art/glow.frag")
        self.assert_holds(page, "glow.frag", "common.glsl")
        self.assertIn("translator", page.parts)

    def test_the_translator_comes_only_where_a_shader_may(self):
        self.write("later.lua", f"return shader{{fragment = [[{FRAGMENT}]]}}")
        for script, wanted in [("label{text = 'no shader here'} -- shader", False),
                               ("on_key('k', function() require 'later' end)", True),
                               ("on_key('k', function() load('return shader{}') end)", True)]:
            with self.subTest(script):
                self.assertEqual("translator" in self.export(self.write("main.lua", script)).parts, wanted)

    def test_text_stays_text(self):
        odd = "<script><!--&amp;\"'\\%s\t山😀<title>"
        self.write(f"{odd}.txt", "</script>")
        self.write(f"{odd}.lua", f"scene.title = [[{odd}]] io.open([[{odd}.txt]])")
        page = self.export(f"{odd}.lua", "--", "</script>", b"\xff".decode(errors="surrogateescape"))
        self.assertEqual((page.title, page.scene["name"], page.scene["arguments"]), (odd, odd, ["</script>", "\ufffd"]))
        self.assertEqual(page.files[f"{odd}.txt"], b"</script>")
        self.assertEqual(page.parts, ["head", "player", "notices"])

    def test_the_ending_may_be_in_capitals(self):
        self.on_scene("export", "cube()", "-o", "new folder/É.HTML")
        self.assert_holds(Page(self.folder / "new folder/É.HTML"), "scene.lua")

    def test_a_scene_that_fails_check_replaces_nothing(self):
        old = self.write("out.html", "old")
        for script in ("\ncube{colr = 1}", "\non_update(function(dt, t) assert(t < 0.5) end)",
                       "\ncube{material = material{shader = shader{fragment = 'void main() { oops; }'}}}"):
            with self.subTest(script):
                done = self.on_scene("export", "--" + script, "-o", "out.html", "--time", 1, status=1)
                self.assertIn("scene.lua:2:", done.stderr)
                self.assertEqual(old.read_text(), "old")

    def test_it_never_replaces_what_the_scene_reads(self):
        notes = self.write("notes.html", "mine")
        (self.folder / "link.html").symlink_to("notes.html")
        for script, options in [("io.open('notes' .. '.html')", []), ("cube()", ["--with", "notes.html"]),
                                ("on_key('k', function() io.open('notes.html') end)", [])]:
            with self.subTest(script):
                self.on_scene("export", script, "-o", "link.html", *options, status=2)
                self.assertEqual(notes.read_text(), "mine")

    def test_a_failed_write_keeps_the_old_page(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        old = self.write("out.html", "old")
        done = self.on_scene("export", "cube()", "-o", "out.html", status=3, preexec_fn=limit_files)
        self.assertIn("cannot write 'out.html'", done.stderr)
        self.assertEqual((old.read_text(), sorted(os.listdir(self.folder))), ("old", ["out.html", "scene.lua"]))


if __name__ == "__main__":
    main()
