"""What a save carries over, and what a mistake costs, in a real window."""
import os
import signal
import unittest

import numpy as np

import harness
from window import BLUE, GREEN, RED, WindowTest

SHOWS_CAMERA = 'on_key("c", function() print(camera.position.x, camera.position.z, camera.fov) end)'
COUNTER = 'local s = keep { n = 0 } on_key("p", function() s.n = s.n + 1 print(s.n) end)'


def backdrop(color, more=""):
    """Line 2 is `more`."""
    return f"scene.background = '{color}' cube {{ color = 'yellow' }} {SHOWS_CAMERA}\n{more}\n"


needs_threads = unittest.skipIf("MOONCUBE_NO_THREADS" in os.environ, "the window waits for a load")


class CarryOver(WindowTest):
    def test_what_is_deleted_is_gone(self):
        self.open(backdrop("red", 'sphere { x = 1 } on_key("p", function() print("old") end)'))
        self.assertEqual(self.ask(), ["old"])
        self.save('on_key("p", function() print("new", scene.count) end)')
        self.assertEqual([self.ask(), self.ask()], [["new", "0"]] * 2)

    def test_what_a_load_prints_comes_before_its_notices_and_its_report(self):
        self.open("cube()", one_log=True)
        self.put("print 'one' cube { color = red } print 'two'")
        self.until(lambda: len(self.lines()) >= 5, "five lines")
        self.assertEqual([line.split()[0] for line in self.lines()], ["one", "scene.lua:1:", "|", "two", "reloaded"])

    def test_kept_values_stay_unless_edited(self):
        scene = """local s = keep { a = %d, b = 0, version = %d }
            on_key("p", function()
              s.a, s.b, s.c = s.a + 1, s.b + 1, (s.c or 0) + 1
              print(s.a, s.b, s.c)
            end)
        """
        self.open(scene % (0, 1))
        self.assertEqual(self.ask(), ["1", "1", "1"])
        self.save(scene % (0, 1) + "cube()")
        self.assertEqual(self.ask(), ["2", "2", "2"])
        self.put("error('in between')")
        self.await_error("scene.lua:1:")
        self.assertEqual(self.ask(), ["3", "3", "3"])
        self.save(scene % (10, 1))
        self.assertEqual(self.ask(), ["11", "4", "4"])
        self.save(scene % (10, 2))
        self.assertEqual(self.ask(), ["11", "1", "1"])

    def test_the_camera_stays_unless_edited(self):
        self.open(backdrop("red"))
        fitted = self.ask("c")
        self.save(backdrop("red", "cube { x = 50 }"))
        self.assertEqual(self.ask("c"), fitted)
        self.save(backdrop("red", "camera.position = { 0, 0, 7 }"))
        self.assertEqual([*map(float, self.ask("c"))], [0, 7, 45])
        self.drag((50, 200), (120, 200))
        dragged = self.ask("c")
        self.assertLess(float(dragged[0]), 0)
        self.save(backdrop("red", "camera.position = { 0, 0, 7 } camera.fov = 30"))
        self.assertEqual(self.ask("c"), [*dragged[:2], "30.0"])
        self.save(backdrop("red", "camera.position = { 0, 0, 8 }"))
        self.assertEqual([*map(float, self.ask("c"))], [0, 8, 45])

    def test_pause_clock_and_wireframe_stay_unless_edited(self):
        scene = """on_key("p", function() print(scene.time, scene.paused, scene.wireframe) end)
            on_update(function(dt, t) if loud then print("update", dt, t) end end)
        """
        self.open(scene)
        self.until(lambda: float(self.ask()[0]) > 0, "the clock")
        self.tap("F6", "F4")
        time, *settings = self.ask()
        self.assertEqual(settings, ["true", "true"])
        self.save(scene + "loud = true")
        self.save(scene)
        self.assertEqual(self.ask(), [time, "true", "true"])
        updates = [line for line in self.lines() if "update" in line]
        self.assertEqual(updates, [f"update 0.0 {time}"])
        self.save(scene + "scene.paused = true")
        self.save(scene + "scene.paused = false")
        self.assertEqual(self.ask()[1:], ["false", "true"])

    @needs_threads
    def test_a_slow_load_shows_progress_and_loses_nothing(self):
        self.open(backdrop("red", COUNTER))
        self.await_color(RED)
        still, fitted = self.picture(), self.ask("c")
        self.put(backdrop("blue", COUNTER + " print('begun') while true do end"))
        self.await_line("begun")
        self.until(lambda: (self.picture()[-40:] != still[-40:]).any(), "a sign of progress")
        self.assertEqual(self.ask(), ["1"])
        self.drag((50, 100), (120, 100))
        dragged = self.ask("c")
        self.assertNotEqual(dragged, fitted)
        self.save(backdrop("lime", COUNTER))
        self.await_color(GREEN)
        self.assertEqual([self.ask(), self.ask("c")], [["2"], dragged])
        self.assertEqual((self.reloads(), self.errors()), (1, []))

    def test_what_happens_during_a_load_reaches_its_scene(self):
        self.open(backdrop("red", COUNTER))
        self.assertEqual(self.ask(), ["1"])
        self.put(backdrop("blue", COUNTER + " for _ = 1, 3e7 do end"))
        presses = 1
        while not self.reloads():
            self.drag((50, 100), (53 + presses % 50, 110))
            presses += 1
            camera = self.ask("c")
            self.assertEqual(self.ask(), [str(presses)])
        self.assertEqual([self.ask(), self.ask("c")], [[str(presses + 1)], camera])


class Mistakes(WindowTest):
    def test_broken_or_missing_at_launch(self):
        for text, error in (("cube {\n  colour = 1 }", "scene.lua:1:"), (None, "")):
            (self.folder / "scene.lua").unlink(missing_ok=True)
            self.open(text, loads=False)
            self.await_error(error)
            self.assertIn("colour" if text else "scene.lua", self.errors()[0])
            self.save(backdrop("blue"))
            self.await_picture(self.render(self.folder / "scene.lua", "--hud", size=(320, 240)))
            self.assertEqual(len(self.errors()), 1)
            self.close()

    def test_the_last_good_scene_stays_under_the_panel_and_recovery_is_exact(self):
        self.open(backdrop("blue"))
        good = self.render(self.folder / "scene.lua", "--hud", size=(320, 240))
        self.await_picture(good)
        mistakes = ["cube {]", "scene.depth_test = false error(('long '):rep(300))",
                    "on_update(function() cube { x = 0 / 0 } end)",
                    "shader { fragment = 'void main() { no; }' }"]
        for count, mistake in enumerate(mistakes, 1):
            self.put(backdrop("red", mistake))
            self.until(lambda: len(self.errors()) == count, mistake)
            self.await_error("scene.lua:2: ")
            self.assertGreaterEqual(self.panel_top(), 160)
            self.assert_picture(self.picture()[:160], good[:160], within=0)
            self.assertEqual(len(self.ask("c")), 3)
        self.save(backdrop("blue"))
        self.await_picture(good)
        self.assertEqual((self.reloads(), len(self.errors())), (1, len(mistakes)))

    def test_a_mistake_is_told_once_though_the_script_keeps_restarting_into_it(self):
        self.open("""on_key("r", function()
            on_update(function() scene:restart() print("asked") end) end)""")
        self.put("cube {")
        self.await_error("scene.lua:1:")
        self.tap("r")
        self.await_line("asked", count=30)
        self.assertEqual(len(self.errors()), 1)
        self.put('scene.background = "lime"')
        self.await_color(GREEN)

    def test_a_handlers_error_is_told_once_and_stops_only_the_script(self):
        self.open(backdrop("blue", "on_update(function() if bad then error('no') end end)\n"
                           "on_key('b', function() bad = true end)"))
        before = self.ask("c")
        self.tap("b")
        self.await_error("scene.lua:2: no")
        stopped = self.picture()
        self.drag((50, 100), (120, 100))
        self.until(lambda: (self.picture() != stopped).any(), "the camera to move")
        self.save(backdrop("lime"))
        self.assertNotEqual(self.ask("c"), before)
        self.until(lambda: not self.panel_top(), "the panel to go")
        self.assertEqual(len(self.errors()), 1)


class Runaways(WindowTest):
    LOOPS = [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end) while true do end",
        "coroutine.wrap(function() while true do end end)()",
        "print(setmetatable({}, { __index = function() while true do end end }).x)",
        "setmetatable({}, { __gc = function() while true do end end }) repeat local _ = {} until nil",
        "(('a'):rep(3000)):find('.-.-.-.-b')",
    ]
    GLUTTONS = [
        "local function f() return 1 + f() end f()",
        "local t = {} for i = 1, 1e12 do t[i] = i end",
        "local s = 'x' while true do s = s .. s end",
        "while true do cube() end",
    ]

    def assert_each_ends_with_its_line(self, runaways, *options):
        self.open(backdrop("blue"), *options)
        for number, runaway in enumerate(runaways):
            self.put(backdrop("red", "do " + runaway + " end"))
            self.until(lambda: len(self.errors()) == 2 * number + 1, runaway)
            self.save(backdrop("blue", f"on_key('b', function() {runaway} end)"))
            self.tap("b")
            self.until(lambda: len(self.errors()) == 2 * number + 2, runaway + " in a handler")
        self.assertEqual({error[:12] for error in self.errors()}, {"scene.lua:2:"})
        self.save(backdrop("lime"))
        self.await_color(GREEN)

    def test_gluttons_end_with_their_line(self):
        self.assert_each_ends_with_its_line(self.GLUTTONS, "--memory", 16)

    def test_a_save_ends_any_loop(self):
        self.open(backdrop("blue"))
        for number, loop in enumerate(self.LOOPS):
            self.put(backdrop("red", f"print('top', {number}); {loop}"))
            self.await_line(f"top {number}")
            self.save(backdrop("blue", f"-- {number}"))
        self.save(backdrop("blue", "on_key('b', function() print('stuck') while true do end end)"))
        self.ask("b")
        self.save(backdrop("lime"))
        self.await_color(GREEN)
        self.assertEqual(self.errors(), [])

    def test_loops_time_out_with_their_line(self):
        self.open("error()", "--timeout", 0.2, loads=False)
        for number, loop in enumerate(self.LOOPS, 1):
            self.put("--\n" * number + loop)
            self.await_error(f"scene.lua:{number + 1}: timeout")

    def test_closing_and_signals_work_while_stuck(self):
        stuck = "print('stuck') while true do pcall(function() while true do end end) end"
        for scene in (stuck, f"on_update(function() {stuck} end)"):
            for number in (None, signal.SIGINT, signal.SIGTERM):
                self.open(scene, loads=False)
                self.await_line("stuck")
                if number:
                    self.process.send_signal(number)
                    self.assert_ends(-number)
                else:
                    self.close()
                self.assertEqual(self.errors(), [])


class SideFiles(WindowTest):
    def test_every_kind_of_file_is_followed(self):
        def flat(color):
            return np.full((4, 4, 3), color)

        shader = "void main() { gl_FragColor = vec4(%s, 1.0); }"
        self.write("lib/tone.lua", "return 'red'")
        self.write("tone.txt", "red")
        self.write("tone.png", flat(RED))
        self.write("tone.frag", shader % "1.0, 0.0, 0.0")
        self.write("tile.obj", "mtllib tile.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\n"
                   "usemtl m\nf 1/1 2/1 3/1\n")
        self.write("tile.mtl", "newmtl m\nKd 1 0 0\n")
        self.write("tile.png", flat(BLUE))
        self.open("""
            scene.ambient, scene.view_cube = 1, false
            light { intensity = 0 }
            camera.position, camera.projection, camera.height = { 0, 0, 5 }, "orthographic", 6
            cube { x = -3, color = require "lib.tone" }
            cube { x = -1.5, color = io.open("tone.txt"):read() }
            cube { texture = "tone.png" }
            cube { x = 1.5, material = material { shader = shader { fragment = "tone.frag" } } }
            model { x = 3, file = "tile.obj", scale = 0.5 }
        """)
        for x in range(40, 281, 60):
            self.await_color(RED, (x, 120))
        for name, content, x, color in (
                ("lib/tone.lua", "return 'lime'", 40, GREEN),
                ("tone.txt", "lime", 100, GREEN),
                ("tone.png", flat(GREEN), 160, GREEN),
                ("tone.frag", shader % "0.0, 1.0, 0.0", 220, GREEN),
                ("tile.mtl", "newmtl m\nKd 1 1 1\nmap_Kd tile.png\n", 280, BLUE),
                ("tile.png", flat(GREEN), 280, GREEN)):
            self.save(content, name)
            self.await_color(color, (x, 120))
        self.assertEqual((self.reloads(), self.errors()), (6, []))
        self.put("void main() {\n  no;\n}", "tone.frag")
        self.await_error("tone.frag:2: ")
        self.await_color(GREEN, (220, 120))


if __name__ == "__main__":
    harness.main()
