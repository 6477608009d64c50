"""The locked mouse and the gamepad: their rules from input files, and the lock in a real window."""
import harness
from window import WindowTest

GAME = """
    mouse.locked = true
    local turned = 0
    on_update(function() turned = turned + mouse.dx end)
    on_key("p", function() print(mouse.locked, math.floor(turned)) end)
    on_click(function(hit) print(hit and "hit" or "missed") end)
    cube()
"""


class Rules(harness.TestCase):
    def answers(self, script, events):
        lines = [f"{i / 10} {event.strip()}" for i, event in enumerate(events.split(";"))]
        return self.printed(script, "--hud", "--fps", 10, "--time", len(lines) / 10, events="\n".join(lines))

    def test_escape_frees_it_before_it_quits_and_a_click_only_locks_it_again(self):
        self.assertEqual(
            self.answers(GAME + "on_update(function() mouse.locked = true end)",
                         "click 1 1; look 5 0; tap escape; tap p; click 1 1; tap p; tap escape; tap escape; tap p"),
            ["hit", "false 5", "true 5"])

    def test_a_freed_mouse_turns_nothing_but_by_a_drag(self):
        self.assertEqual(self.answers(GAME, "move 0 0; tap escape; move 90 0; tap p; drag 9 9 49 9; tap p"),
                         ["false 0", "false 40"])

    def test_a_press_may_lock_it_again_and_a_release_may_not(self):
        script = GAME + """
            on_key_up("escape", function() mouse.locked = true end)
            on_key("enter", function() mouse.locked = true end)"""
        self.assertEqual(self.answers(script, "tap escape; tap p; tap enter; tap p"), ["false 0", "true 0"])

    def test_panels_of_the_window_free_it_and_widgets_are_out_of_its_reach(self):
        script = GAME + "ui.button('Button', function() print 'pressed' end)"
        self.assertEqual(
            self.answers(script, "click 50 30; tap f2; click 300 300; tap f2; tap p; click 50 30; tap p"),
            ["hit", "false 0", "pressed", "false 0"])

    def test_the_fixture_keeps_its_meaning(self):
        lines = self.printed("""
            mouse.locked = true
            on_update(function() if mouse.dx ~= 0 then print(mouse.dx, mouse.dy, mouse.locked) end end)
            on_key("pad:a", function()
              print(pad.left_x, pad.left_y, pad.right_x, pad.right_trigger, key_down "pad:right_trigger", mouse.locked)
            end)
        """, "--input", harness.ROOT / "tests/fixtures/recording-v2-games.txt", "--fps", 10, "--time", 0.5)
        self.assertEqual(lines, ["3000.0 -2.5 true", "-0.6 0.8 0.0 0.75 true false"])


class RealWindow(WindowTest):
    def await_held(self, wanted):
        """Only a pointer that is free can be put outside the window."""
        def is_held():
            self.xdotool("mousemove", 799, 599)
            return not self.xdotool("getmouselocation").startswith("x:799 y:599")
        self.until(lambda: is_held() == wanted, "a held pointer" if wanted else "a free pointer")

    def test_it_is_held_and_nothing_traps_the_user(self):
        self.open(GAME + "on_key('e', error)")
        self.await_held(True)
        before = int(self.ask()[1])
        for step in range(300, 305):  # SDL drops a step that repeats the last within a millisecond
            self.xdotool("mousemove_relative", step, 0)
        self.until(lambda: int(self.ask()[1]) >= before + 1500, "a turn that is wider than the screen")
        root = self.xdotool("search", "--maxdepth", 0, "--name", "")
        for freeing, back in (("key Escape", ""), ("key F2", "key F2"),
                              (f"windowfocus {root}", f"windowfocus {self.window}")):
            self.xdotool(*freeing.split())
            self.await_held(False)
            if back:
                self.xdotool(*back.split())
            self.assertEqual(self.ask()[0], "false", freeing)
            self.click(100, 200)
            self.await_held(True)
        for key, held in (("F9", False), ("F9", True), ("e", False)):
            self.tap(key)
            self.await_held(held)
        self.assertFalse({"hit", "missed"} & set(self.lines()))


if __name__ == "__main__":
    harness.main()
