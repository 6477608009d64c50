"""Editing by hand, with a real pointer and real keys. tests/unit/app/editing_test.c has the rest."""
import unittest
from pathlib import Path

from window import RED, WindowTest

TEN_CUBES = Path(__file__).resolve().parents[3] / "scripts" / "ten_cubes.lua"
SIZE, CUBE = (800, 500), (500, 250)
# 100 pixels to a unit, with a red cube at CUBE.
SCENE = """camera.position, camera.projection, camera.height = { 0, 0, 5 }, "orthographic", 5
cube { x = 1, material = material { color = "red", unlit = true } }
"""


class Editing(WindowTest):
    def script(self):
        return (self.folder / "scene.lua").read_text(encoding="utf-8")

    def select_and_drag(self, start, end):
        self.tap("F2")
        self.click(*start)
        self.drag(start, end)

    def test_a_drag_changes_one_entry_of_the_ten_cubes_and_is_undone(self):
        self.open(TEN_CUBES.read_text(encoding="utf-8") + "print('loaded')", size=SIZE)
        before = self.script()
        with self.reloading():
            self.select_and_drag((600, 223), (667, 290))
        (old, new), = (pair for pair in zip(before.splitlines(), self.script().splitlines()) if pair[0] != pair[1])
        self.assertEqual(old, "  { 1.5, 0.2, -1.5 },")
        self.assertRegex(new, r"^  \{ 1\.9\d*, -0\.2\d*, -1\.5 \},$")
        self.assertEqual(self.lines(), ["loaded"] * 2)  # and none of the trials
        self.tap("ctrl+z")
        self.until(lambda: self.script() == before, "the first text")

    def test_a_drag_edits_where_a_fallen_body_starts(self):
        self.open(SCENE.replace("x = 1,", "x = 1, y = 2, body = true,")
                  + 'cube { y = -1, scale = { 9, 1, 9 }, body = "static" }', size=SIZE)
        self.await_color(RED, (500, 297))
        self.select_and_drag((500, 270), (650, 270))
        self.until(lambda: "cube { x = 2.5, y = 2, body = true," in self.script(), "the edit")
        self.await_color(RED, (696, 296))

    def test_without_threads(self):
        self.open(SCENE, size=SIZE, env={"MOONCUBE_NO_THREADS": 1})
        self.select_and_drag(CUBE, (650, 250))
        self.until(lambda: "cube { x = 2.5, " in self.script(), "the edit")
        self.await_color(RED, (696, 296))

    def test_closing_the_window_loses_no_edit(self):
        self.open(SCENE + "for _ = 1, 2e7 do end", size=SIZE)
        self.select_and_drag(CUBE, (650, 250))
        self.await_color(RED, (696, 296))
        self.close()
        self.assertIn("cube { x = 2.5, ", self.script())

    def test_a_built_in_example_says_so(self):
        self.open(None, scene="example:ten_cubes", size=SIZE)
        self.until(lambda: self.picture()[250, 400, 0] > 80, "the middle cube")
        self.select_and_drag((400, 250), (450, 250))
        self.until(lambda: "built-in example is read-only" in self.log("err"), "the reason")

    def test_neither_a_recording_nor_its_replay_writes(self):
        script = SCENE + "on_key('p', function() print(camera.position) end)"
        self.open(script, "--record", "input.txt", size=SIZE)
        before = self.script()
        self.select_and_drag(CUBE, (550, 250))
        self.tap("ctrl+s", "Delete")
        view = self.ask()
        self.close()
        self.open(None, "--input", "input.txt", size=SIZE)
        self.assertEqual(self.until(self.lines, "the replay")[0].split(), view)
        self.assertEqual((self.script(), self.reloads()), (before, 0))


if __name__ == "__main__":
    unittest.main()
