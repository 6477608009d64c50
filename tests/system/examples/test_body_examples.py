"""The examples with bodies: each stands until it is played, and then falls as it should."""
import harness
from example import Example


class Tower(Example):
    name = "tower"

    def test_it_stands_until_it_is_hit_and_is_built_again(self):
        before, thrown, after, again = self.play(
            "standing, shots", "2 ?; 2 click 640 330; 2 tap space; 2.1 ?; 5 ?; 5 tap r; 5.2 ?")
        self.assertEqual((before, thrown, again), ([80, 0], [80, 2], [80, 0]))
        self.assertLess(after[0], 70)

    def test_a_block_that_lands_on_something_else_is_down_too(self):
        setup = """cube { position = { 9, -1.5, 0 }, scale = { 3, 1, 3 }, body = "static" }
                   cube { position = { 9, 1, 0 }, name = "block", body = true }"""
        self.assertEqual(self.play("standing", "1 ?", setup=setup), [79])


class Dominoes(Example):
    name = "dominoes"
    setup = """local function upright()
      local count = 0
      for _, node in ipairs(scene.children) do
        if node.kind == "cube" and node.up.y > 0.95 then count = count + 1 end
      end
      return count
    end"""

    def test_the_pendulum_topples_them_all(self):
        before, after = self.play("upright()", "2 ?; 2 tap space; 22 ?", setup=self.setup)
        self.assertEqual((before, after), (90, 0))


if __name__ == "__main__":
    harness.main()
