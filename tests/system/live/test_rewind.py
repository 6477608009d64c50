"""The timeline in a real window."""
import numpy as np

import harness
from window import BLUE, GREEN, RED, WindowTest

PLAYHEAD, TRAIL = (0x6C, 0xB2, 0xFF), (0xFF, 0xB8, 0x3D)
BAR_ROW = 212  # of a window of 320 by 240


def counter(step):
    return f"""
        local s, saved = keep {{ n = 0 }}, store {{ n = 0 }}
        print("top level")
        on_key("k", function() s.n, saved.n = s.n + {step}, saved.n + {step} print("k") end)
        on_key("p", function() print(s.n, saved.n) end)
        on_update(function() scene.background = ({{ "red", "lime" }})[s.n] or "blue" end)"""


class Rewind(WindowTest):
    def count(self, color, rows=slice(None)):
        return (self.picture()[rows] == color).all(axis=-1).sum()

    def toggle_timeline(self, opens):
        self.tap("F9")
        self.until(lambda: (self.count(PLAYHEAD, BAR_ROW) > 0) == opens, "the timeline")

    def test_the_past_is_silent_and_f8_brings_back_what_it_displaced(self):
        self.open(counter(1))
        self.tap("k", "k")
        self.await_color(GREEN)
        self.toggle_timeline(True)
        self.drag((200, BAR_ROW), (0, BAR_ROW))
        self.await_color(BLUE)
        self.tap("space")
        self.await_color(GREEN)
        self.save(counter(0.5))
        self.tap("End")
        self.await_color(RED)
        self.assertEqual(self.lines(), ["top level", "k", "k"])
        self.toggle_timeline(False)
        self.assertEqual(self.ask(), ["1.0", "1.0"])
        self.tap("F8")
        self.await_color(GREEN)
        self.assertEqual(self.ask(), ["2", "2"])
        self.tap("F9", "Left", "F9")  # the past has them too
        self.assertEqual(self.ask(), ["2", "2"])

    def test_a_click_shows_a_trail_that_a_save_changes_and_then_the_window_rests(self):
        text = """camera.position = { 0, 0, 9 } scene.view_cube = false
                  local c = cube()
                  on_key("k", function() tween(c, 0.3, { x = %d }) after(0.4, function() print "there" end) end)"""
        self.open(text % 3)
        self.tap("k")
        self.await_line("there")
        self.toggle_timeline(True)
        self.xdotool("keydown", "shift")
        self.drag((300, BAR_ROW), (12, BAR_ROW))
        self.xdotool("keyup", "shift")

        def trail_reaches(columns):
            return (np.abs(self.picture()[118:122, columns] - TRAIL).max(axis=-1) < 50).any()

        self.until(lambda: tuple(self.picture()[120, 160]) != tuple(self.picture()[0, 0]), "the cube")
        self.click(160, 110)
        self.until(lambda: trail_reaches(slice(225, 245)), "a trail to the right")
        self.save(text % -3)
        self.until(lambda: trail_reaches(slice(75, 95)), "a trail to the left")
        self.assertFalse(trail_reaches(slice(225, 245)))

        def rests():
            before = self.rasteriser_wakeups()
            self.xdotool("sleep", 0.3)
            return self.rasteriser_wakeups() == before

        self.until(rests, "rest")

    def test_an_error_in_the_past_is_reported_once_it_is_played_on_from(self):
        self.open(counter(1))
        self.tap("k")
        self.await_color(RED)
        self.toggle_timeline(True)
        self.save(counter("nil"))
        self.until(self.panel_top, "the error panel")
        self.assertEqual(self.errors(), [])
        self.tap("F9")
        self.await_error("scene.lua:3:")

    def test_a_recording_window_has_no_timeline(self):
        self.open(counter(1), "--record", "take.txt")
        self.tap("F9", "k")
        self.await_color(RED)
        self.assertIn("no timeline", self.log("err"))


if __name__ == "__main__":
    harness.main()
