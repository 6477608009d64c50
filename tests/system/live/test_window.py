"""Keys, the pointer, the window's own keys and its size, through a real X server."""
import re

import harness
from window import BLUE, RED, WindowTest

CUBE = """
    scene.background, scene.view_cube = "blue", false
    camera.position = { 0, 0, 5 }
    box = cube { name = "box", material = material { color = "red", unlit = true } }
"""


class Input(WindowTest):
    def test_keys_with_shift_and_repeats(self):
        self.open("""
            on_key("x", function() print("x") end)
            on_key("y", function() print("y") end)
            on_key("shift+y", function() print("big y") end)
            on_key("o", function() print("once") end)
            on_key("r", function() print("again") end, { repeats = true })
            on_key_up("o", function() print("up") end)
        """)
        self.tap("x", "shift+x", "y", "shift+y")
        self.await_line("big y")
        self.assertEqual(self.lines(), ["x", "x", "y", "big y"])
        self.xdotool("keydown", "o", "keydown", "r")
        self.await_line("again", 3)
        self.xdotool("keyup", "r", "keyup", "o")
        self.await_line("up")
        self.assertEqual(self.lines().count("once"), 1)

    def test_a_tap_counts_for_a_frame_and_losing_focus_releases_everything(self):
        self.open("""
            local was
            on_update(function()
              local now = ("%s %s"):format(key_down("a"), mouse:down("left"))
              if now ~= was then print(now) end
              was = now
            end)
        """)
        self.await_line("false false")
        self.xdotool("key", "--delay", 0, "a")
        self.await_line("false false", 2)
        self.assertIn("true false", self.lines())
        self.addCleanup(self.xdotool, "keyup", "a")
        self.xdotool(*self.point(50, 50), "keydown", "a", "mousedown", 1)
        self.await_line("true true")
        root = self.xdotool("search", "--maxdepth", 0, "--name", "")
        self.xdotool("windowfocus", root, "mousemove", 0, 0)
        self.await_line("false false", 3)

    def test_clicks_pick_and_drags_orbit(self):
        self.open(CUBE + """
    on_click(function(hit, button) print(hit and hit.node.name, button, mouse.x, mouse.y) end)
    on_key("p", function() print(camera.position.x, camera.position:length()) end)
        """)
        self.await_color(RED, (160, 120))
        self.click(160, 120)
        self.click(10, 20, button=3)
        self.until(lambda: len(self.lines()) == 2, "two clicks")
        self.assertRegex(self.lines()[0], r"^box left 160(\.0)? 120(\.0)?$")
        self.assertRegex(self.lines()[1], r"^nil right 10(\.0)? 20(\.0)?$")
        self.drag((100, 120), (160, 120))
        x, distance = map(float, self.ask())
        self.assertLess(x, -0.5)
        self.assertAlmostEqual(distance, 5, 3)
        self.click(160, 120, button=4)
        self.assertLess(float(self.ask()[1]), 4.99)


class DenseDisplay(WindowTest):
    def test_scripts_count_in_logical_pixels(self):
        self.display.set_resources("Xft.dpi:\t144\n")
        self.open(CUBE + """
            on_click(function(hit) print(hit and hit.node.name) end)
            on_key("p", function() print(scene.width, scene.height, mouse.x, mouse.y) end)
        """)
        self.assertEqual(self.size(), (480, 360))
        self.await_color(RED, at=(240, 180))
        self.click(270, 150)
        self.await_line("box")
        self.assertEqual([*map(float, self.ask())], [320, 240, 180, 100])
        self.resize(600, 301)
        self.until(lambda: [*map(float, self.ask()[:2])] == [400, 201], "the new size")


class Keys(WindowTest):
    def test_panels_and_wireframe_come_and_go(self):
        self.open(CUBE)
        plain = self.render(self.folder / "scene.lua", size=(320, 240))
        self.await_picture(plain)
        for key in ("F1", "F2", "F3", "F4"):
            self.tap(key)
            self.until(lambda: (self.picture() != plain).any(), f"{key} to show")
            self.tap(key)
            self.await_picture(plain)

    def test_pause_step_restart_home_and_escape(self):
        self.open(CUBE + """
    local state = keep { presses = 0 }
    on_key("p", function()
      state.presses = state.presses + 1
      print(scene.time, scene.paused, state.presses, camera.position.z)
    end)
        """)
        self.tap("F6")
        time, paused, _, _ = self.ask()
        self.assertEqual((paused, self.ask()[0]), ("true", time))
        self.tap("F7", "F7", "Home")
        self.until(lambda: abs(float(self.ask()[0]) - float(time) - 2 / 60) < 1e-6, "two steps")
        self.assertNotEqual(float(self.ask()[3]), 5)
        self.tap("F5")
        self.until(lambda: "restarted" in self.log("err"), "a restart")
        self.assertEqual([*self.ask()[1:3], float(self.ask()[3])], ["false", "1", 5])
        self.assertEqual(self.reloads(), 0)
        self.tap("Escape")
        self.assert_ends(0)

    def test_a_script_may_take_a_key_over_and_quit(self):
        self.open("""
            on_key("escape", function() print("mine") end)
            on_key("q", function() scene:quit() end)
        """)
        self.assertEqual([self.ask("Escape"), self.ask("Escape")], [["mine"], ["mine"]])
        self.tap("q")
        self.assert_ends(0)

    def test_a_screenshot_never_overwrites(self):
        precious = self.write("scene-001.png", b"precious")
        self.open(CUBE)
        self.await_color(RED, (160, 120))
        shown = self.picture()
        for name in ("scene-002.png", "scene-003.png"):
            self.tap("F12")
            self.until(lambda: name in self.log("err"), name)
        self.assertEqual(precious.read_bytes(), b"precious")
        self.assert_picture(harness.load_picture(self.folder / "scene-002.png"), shown, within=0)


class Frame(WindowTest):
    def title(self):
        return self.xdotool("getwindowname", self.window)

    def test_a_resize_gives_the_picture_of_that_size(self):
        self.open(CUBE + 'on_key("p", function() print(scene.width, scene.height) end)')
        for size in ((500, 200), (121, 333)):
            self.resize(*size)
            self.await_picture(self.render(self.folder / "scene.lua", size=size))
            self.assertEqual(tuple(map(float, self.ask())), size)

    def test_title_and_size_follow_edits_and_otherwise_the_user(self):
        self.open('scene.title, scene.size = "100% café", { 300, 200 }', size=None)
        self.until(lambda: (self.title(), self.size()) == ("100% café", (300, 200)), "its title and size")
        self.resize(400, 250)
        scene = 'scene.size = { %d, 200 } on_key("p", function() print(scene.width) end)'
        self.save(scene % 300)
        self.until(lambda: self.title() == "scene - Mooncube", "the usual title")
        self.assertEqual((float(*self.ask()), self.size()), (400, (400, 250)))
        self.save(scene % 280)
        self.until(lambda: self.size() == (280, 200), "the edited size")

    def test_the_size_option_comes_before_the_scene(self):
        self.open('scene.size = { 100, 100 } on_key("p", function() print(scene.width) end)')
        self.assertEqual((float(*self.ask()), self.size()), (320, (320, 240)))

    def draws_while_frames_pass(self):
        frames, wakeups = len(self.lines()), self.rasteriser_wakeups()
        self.until(lambda: len(self.lines()) > frames + 20, "frames")
        return self.rasteriser_wakeups() > wakeups

    def test_feedback_draws_until_it_settles_and_only_a_good_save_starts_it_again(self):
        scene = """
    scene.paused = %s
    scene.effects = { material { shader = shader { fragment =
      "void main() { gl_FragColor = min(texture2D(previous, uv) + vec4(0, 0.125, 0, 0), 1.0); }" } } }
    on_update(function() print("frame") end)
        """
        self.open(scene % "false")
        self.await_color((0, 255, 0))
        self.until(lambda: not self.draws_while_frames_pass(), "rest")
        self.put(scene % "true" + "shader { fragment = 'void main() { nothing; }' }")
        self.await_error("scene.lua")
        self.assertEqual(tuple(self.picture()[4, 4]), (0, 255, 0))
        self.save(scene % "true")
        self.await_color((0, 32, 0))
        self.tap("F7")
        self.await_color((0, 64, 0))

    def test_a_still_scene_and_an_unmapped_window_draw_nothing(self):
        self.open(CUBE + """
    on_update(function() print("frame") end)
    on_key("s", function() box.spin = 90 end)
        """)
        self.await_color(RED, (160, 120))
        self.until(lambda: not self.draws_while_frames_pass(), "rest")
        self.tap("s")
        self.until(self.draws_while_frames_pass, "drawing")
        self.xdotool("windowunmap", self.window)
        self.until(lambda: not self.draws_while_frames_pass(), "rest")
        self.xdotool("windowmap", self.window)
        self.await_color(BLUE)


class Recording(WindowTest):
    SCENE = """
        local state = keep { size = 1, clicks = 0 }
        local box = cube { spin = 40, texture = "builtin:crate" }
        ui.slider(state, "size", 0.5, 2)
        scene.size = { 480, 300 }
        on_click(function() label { text = tostring(math.random(99)), screen = { mouse.x, mouse.y } } end)
        on_key("p", function() print(scene.width, scene.paused) end)
        on_update(function(dt)
          box.scale = state.size
          if key_down("right") then box.x = box.x + dt end
        end)
    """

    def assert_replay_ends_as_the_window_does(self):
        self.tap("F6")
        self.assertEqual([self.ask()[1], self.ask()[1]], ["true", "true"])  # the first is recorded
        # A glide ends within half a second on the recording's clock, which each event shows.
        start = self.recorded_time()
        self.until(lambda: self.ask() and self.recorded_time() > start + 0.6, "the glide's end")
        shown = self.picture()
        self.close()
        options = re.search("# replay with (.*)", (self.folder / "play.txt").read_text())[1].split()
        replayed = self.render(self.folder / "scene.lua", "--input=play.txt", *options, size=None,
                               msaa=None)
        self.assertEqual(replayed.shape, shown.shape)
        self.assert_picture(replayed, shown, within=0)

    def recorded_time(self):
        times = re.findall(r"^([\d.]+) ", (self.folder / "play.txt").read_text(), re.MULTILINE)
        return float(times[-1]) if times else 0

    def test_a_replay_ends_on_the_same_pixels(self):
        self.open(self.SCENE, "--record", "play.txt", size=None)
        self.until(lambda: float(self.ask()[0]) == 480, "the scene's size")
        self.resize(520, 320)
        self.until(lambda: float(self.ask()[0]) == 520, "the new size")
        self.click(300, 250)
        self.tap("F5")
        self.until(lambda: "restarted" in self.log("err"), "a restart")
        self.xdotool("keydown", "Right", "sleep", 0.1, "keyup", "Right")
        self.drag((100, 200), (180, 230))
        self.drag((60, 46), (150, 46))
        self.click(200, 200)
        self.click(200, 200, button=5)
        self.click(450, 80)
        self.assert_replay_ends_as_the_window_does()

    def test_a_replay_knows_what_happened_during_the_first_load(self):
        gate = "while not io.open('go.txt') do end\n"
        self.open(gate + self.SCENE, "--record=play.txt", size=None, loads=False)
        self.resize(500, 310)
        self.xdotool(*self.point(300, 250))
        self.until(lambda: self.picture().any(), "a picture")
        self.write("go.txt", "go")
        self.until(lambda: (self.folder / "play.txt").exists(), "the first frame")
        self.until(lambda: float(self.ask()[0]) == 480, "the scene's size")
        self.xdotool("click", 1)
        self.assert_replay_ends_as_the_window_does()


if __name__ == "__main__":
    harness.main()
