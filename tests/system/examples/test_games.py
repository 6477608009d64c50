"""The examples that are games: their rules, and that a save leaves a game as it stands."""
import itertools
import json

import numpy as np

import harness
from example import PROBE, SCRIPTS, Example, taps, turned
from window import WindowTest


class Snake(Example):
    """A step comes every 0.15 s. The head starts at x = -2, and the first apple is at x = 3."""
    name = "snake"

    def test_waits_for_a_key(self):
        self.assertEqual(self.play("s.body[1], hint.text", "1 ?"),
                         [[[-2, 0, 0], "Steer with the arrow keys"]])

    def test_each_arrow_steers(self):
        heads = self.play("s.body[1]", "0 tap up; 0.2 ?; 0.2 tap left; 0.35 ?; 0.35 tap down;"
                                       "0.5 ?; 0.65 tap right; 0.8 ?")
        self.assertEqual(heads, [[-2, 0, -1], [-3, 0, -1], [-3, 0, 0], [-2, 0, 1]])

    def test_cannot_reverse_but_two_quick_taps_turn_it_round(self):
        self.assertEqual(self.play("s.body[1], s.state",
                                   f"0 tap left; 0.2 ?; {taps(0.2, 'up left')}; 0.5 ?"),
                         [[[-1, 0, 0], "playing"], [[-2, 0, -1], "playing"]])

    def test_eats_grows_hits_the_wall_and_starts_again(self):
        fed, dead, again = self.play("score.text, #parts, hint.text, s.food, s.body",
                                     "0 tap right; 0.8 ?; 3 ?; 3 tap space; 3.1 ?")
        self.assertEqual(fed[:3], ["Score 1    Best 1", 4, ""])
        self.assertNotIn(fed[3], fed[4])
        self.assertRegex(dead[2], "^Game over")
        self.assertEqual(dead[4][0], [7, 0, 0])
        self.assertEqual(again[:2], ["Score 0    Best 1", 3])

    def test_bites_its_body_but_may_follow_its_tail(self):
        for length, state in ((4, "playing"), (5, "over")):
            setup = f"for i = 1, {length} do s.body[i] = vec3(-i, 0, 0) end"
            self.assertEqual(self.play("s.state", "0 tap up; 0.2 tap left; 0.35 tap down; 0.5 ?",
                                       setup=setup), [state])

    def test_filling_the_board_wins(self):
        setup = """
            s.body, s.food = { vec3(2, 0, 0) }, vec3(3, 0, 0)
            for x = -7, 7 do for z = -7, 7 do
              if z ~= 0 or x < 2 or x > 3 then table.insert(s.body, vec3(x, 0, z)) end
            end end"""
        self.assertRegex(self.play("hint.text", "0 tap right; 0.5 ?", setup=setup)[0], "filled")


class Platformer(Example):
    name = "platformer"

    def test_a_held_jump_is_as_high_as_its_numbers_say_and_a_tap_is_lower(self):
        held, tapped, landed = self.play(
            "s.y", "0.05 press space; 0.4 ?; 1 release space; 1.05 tap space; 1.3 ?; 2 ?")
        self.assert_near(held, 2.6 * (1 - (1 - 0.35 / 0.38) ** 2))
        self.assertTrue(1 < tapped < 2, tapped)
        self.assert_near(landed, 0)

    def test_a_gamepad_runs_and_jumps(self):
        x, y = self.play("s.x, s.y", "0 axis left_x 0.5; 0.05 press pad:a; 0.4 ?")[0]
        self.assertTrue(-10.2 < x < -9.5 and y > 2.5, (x, y))

    def test_may_jump_just_after_a_ledge_but_not_later(self):
        for time, rises in ((0.9, True), (1.1, False)):
            self.assertEqual(self.play("s.climb > 0", f"0 press right; {time} tap space; {time + 0.05} ?"),
                             [rises])

    def test_a_fall_leads_back_to_the_start(self):
        self.assert_near(self.play("s.x, s.y", "0 press left; 0.8 release left; 3 ?"), [[-11, 0]])

    def test_every_ring_can_be_reached_and_the_best_time_outlasts_a_new_round(self):
        legs = [("right", 0.7, 1.25), ("right", 0.25, 1), ("right", 0.3, 0.85), ("left", 0.2, 0.6),
                ("left", 0.3, 0.85)]  # the way to run, when to jump and when to stop
        route = "".join(f"{start} press {way}; {start + jump:.2f} press space;"
                        f"{start + jump + 0.4:.2f} release space; {start + stop:.2f} release {way};"
                        for start, (way, jump, stop) in zip(range(1, 11, 2), legs))
        won, again = self.play("s.count, card.visible, s.time, math.min(record.best, 99)", route + "11 ?; 11.1 tap space; 12 ?")
        self.assertEqual(won[:2], [5, True])
        self.assertTrue(8 < won[2] < 10, won)
        self.assertEqual(again, [0, False, 0, won[2]])


class Walk(Example):
    name = "walk"

    def test_the_ramp_leads_up_and_holds_one_who_stands_and_a_wall_stops(self):
        standing, later, top = self.play("s.position", "0 press w; 3.8 release w; 4 ?; 5 ?; 5 axis left_y 1; 6.2 ?")
        self.assert_near(later, standing)
        self.assertTrue(1.5 < standing[1] < 2.5, standing)
        self.assert_near(top[1], 2 + 1.7 / 2, 0.001)
        self.assertLess(top[2], -11)
        stopped = self.play("s.position", "0 press w; 1 ?", setup="walker.position = { 3, 0.85, -8 }")
        self.assert_near(stopped, [(3, 0.85, -10 + 0.35)], 0.01)

    def test_a_lantern_is_lit_only_from_near(self):
        self.assertEqual(
            self.play("score.text", "0 look 133 13; 0.1 click 9 400; 0.2 ?; 0.2 press w; 0.9 release w; 1 click 9 400; 1.1 ?"),
            ["0 of 5 lit", "1 of 5 lit"])

    def test_the_stones_can_be_leapt_along(self):
        setup = "walker.position, s.yaw = { 5, 2.85, -14 }, -90"
        leaps = "".join(f"{t} press w; {t} tap space; {t + 0.6:.1f} release w;" for t in (0.5, 1.5, 2.5))
        self.assert_near(self.play("s.position", leaps + "3.5 ?", setup=setup), [(14, 3.5 + 0.85, -14)], 0.5)


class Rubik(Example):
    name = "rubik"
    POSES = "each(pieces, function(p) return { p.world_position, p.right, p.up } end)"
    AXES = {"r": (1, 0, 0), "l": (-1, 0, 0), "u": (0, 1, 0), "d": (0, -1, 0), "f": (0, 0, 1),
            "b": (0, 0, -1)}

    def poses_after(self, keys, last_share=1):
        poses = [(home, (1, 0, 0), (0, 1, 0)) for home in itertools.product((-1, 0, 1), repeat=3)]
        for i, key in enumerate(keys.split(), 1):
            axis, degrees = self.AXES[key[-1]], 90 if "shift" in key else -90
            degrees *= last_share if i == len(keys.split()) else 1
            poses = [[turned(v, degrees, axis) for v in pose] if np.dot(pose[0], axis) > 0.5
                     else pose for pose in poses]
        return poses

    def test_keys_queue_quarter_turns_and_shift_reverses(self):
        keys = "r u shift+f l shift+d b shift+r shift+u f d shift+l shift+b"
        self.assert_near(self.play(self.POSES, f"{taps(0, keys)}; 4 ?"), [self.poses_after(keys)])

    def test_a_turn_is_animated(self):
        self.assert_near(self.play(self.POSES, "0.05 tap r; 0.15 ?"),
                         [self.poses_after("r", 3 * 0.4**2 - 2 * 0.4**3)])

    def test_enter_undoes_a_scramble_even_while_it_runs(self):
        mixed, solved = self.play(self.POSES, "0 tap space; 2 ?; 2 tap enter; 9 ?")
        self.assertGreater((np.abs(np.subtract(mixed, solved)).max(axis=(1, 2)) > 0.1).sum(), 15)
        self.assert_near(solved, self.poses_after(""))

    def test_hundreds_of_turns_leave_no_drift(self):
        self.fps = 4
        self.assert_near(self.play(self.POSES, f"{taps(0, 'r u ' * 420)}; 215 ?"),
                         [self.poses_after("")], 1e-5)


class Life(Example):
    name = "life"

    def generations(self, events):
        sizes = self.play("each(world.children, function(c) return c.scale.x > 0.5 end)", events)
        self.ball = (np.mgrid[-11:12, -11:12, -11:12] ** 2).sum(axis=0) <= 100
        worlds = np.zeros((len(sizes), *self.ball.shape), bool)
        worlds[:, self.ball] = sizes
        return worlds

    def test_follows_its_rule(self):
        worlds = self.generations("0.4 ?; 0.9 ?; 1.4 ?; 1.9 ?")
        for old, new in zip(worlds, worlds[1:]):
            count = sum(np.roll(old, shift, (0, 1, 2)).astype(int)
                        for shift in itertools.product((-1, 0, 1), repeat=3) if any(shift))
            self.assertGreater(new.sum(), 50)
            np.testing.assert_array_equal(new, self.ball & (count >= 6) & (count <= 8 + old))

    def test_space_sows_another_mirrored_seed(self):
        first, second = self.generations("0.05 ?; 0.05 tap space; 0.4 ?")
        self.assertTrue((first != second).any())
        np.testing.assert_array_equal(second, second[::-1, ::-1, ::-1])


class Terrain(Example):
    name = "terrain"
    HIT = "scene:pick(640, 300).node.position, scene:pick(640, 300).normal"

    def test_a_click_builds_on_the_face_and_a_right_click_takes_it_away(self):
        before, built, after = self.play(f"{self.HIT}, scene.count", "0 ?; 0.1 click 640 300;"
                                         "0.2 ?; 0.3 click 640 300 right; 0.4 ?")
        self.assert_near(built[0], np.add(before[0], before[1]))
        self.assertEqual(after, before)

    def test_digging_uncovers_buried_blocks_down_to_the_sea_bed(self):
        digs = ";".join(f"{i / 10} ?; {i / 10} click 640 360 right" for i in range(12))
        heights = self.play("scene:pick(640, 360).node.y", digs, setup="camera.position = {0,40,0}")
        self.assertGreater(heights[0], 3)
        self.assertEqual(heights, [max(heights[0] - i, 0) for i in range(12)])

    def test_digits_choose_the_block(self):
        for key, red in (("1", 0xD9), ("2", 0x74)):
            self.assert_near(self.play("scene:pick(640, 300).node.color.r",
                                       f"0 tap {key}; 0 click 640 300; 0.1 ?"), red / 255, 0.09)


class Hanoi(Example):
    name = "hanoi"

    def test_moves_the_tower_by_the_rules_in_63_moves(self):
        setup = "local all = { table.unpack(pegs[1].discs) }"
        # Each look comes just after a disc has landed, when the next has barely left its place.
        looks = ";".join(f"{1.05 + 0.95 * move:.2f} ?" for move in range(64))
        states = np.array(self.play("each(all, function(disc) return disc.position end)", looks,
                                    setup=setup))
        for state in states:
            for peg in (-4, 0, 4):
                heights = state[state[:, 0] == peg, 1]  # from the widest disc
                self.assert_near(heights, (np.arange(len(heights)) + 0.5) * 0.42)
        self.assertTrue(((np.diff(states[..., 0], axis=0) != 0).sum(axis=1) == 1).all())
        self.assertTrue((states[-1, :, 0] == 4).all())


class Saving(WindowTest):
    """Each game is played a little and paused. A save must then change nothing that shows."""

    def begin(self, name, expressions):
        self.source = (SCRIPTS / f"{name}.lua").read_text() + PROBE % expressions
        self.open(self.source)

    def state(self):
        return json.loads(" ".join(self.ask("F9")))

    def assert_survives_a_save(self):
        self.state()  # the frame that takes in a pause still runs its update, after this answer
        before = self.state()
        self.save(self.source + "-- saved")
        self.assertEqual(self.state(), before)

    def test_a_rubiks_cube_in_mid_turn(self):
        self.begin("rubik", f"s.progress, #s.queue, {Rubik.POSES}")
        self.tap("f")
        self.until(lambda: self.state()[:2] == [0, 0], "the first turn")
        self.tap("F6", "r", "u", "F7")
        self.until(lambda: self.state()[0] > 0, "a step")
        self.assert_survives_a_save()
        self.tap("F6")
        self.until(lambda: self.state()[:2] == [0, 0], "the other turns")
        np.testing.assert_allclose(self.state()[2], Rubik().poses_after("f r u"), atol=1e-5)

    def test_a_game_of_snake(self):
        self.begin("snake", "s.score, s.body, s.food, score.text, hint.text, #parts")
        self.tap("Right")
        self.until(lambda: self.state()[0] == 1, "a meal")
        self.tap("F6")
        self.assert_survives_a_save()

    def test_what_was_built_and_dug(self):
        self.begin("terrain", "scene.count, scene:pick(160, 100).point, scene:pick(130, 130).point")
        untouched = self.state()
        self.click(160, 100)
        self.click(130, 130, button=3)
        self.until(lambda: self.state()[2] != untouched[2], "a hole")
        self.assertNotEqual(self.state()[1], untouched[1])
        self.assert_survives_a_save()


if __name__ == "__main__":
    harness.main()
