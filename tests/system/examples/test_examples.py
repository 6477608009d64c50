"""The examples: each runs, and each control and rule that it offers does what it says."""
import math
import re

import numpy as np

import harness
from example import SCRIPTS, Example, share_changed, taps, turned

NAMES = sorted(path.stem for path in SCRIPTS.iterdir())


class Every(harness.TestCase):
    def test_is_listed_with_a_short_sentence(self):
        rows = [line.split(None, 1) for line in self.mooncube("examples").stdout.splitlines()]
        self.assertEqual(sorted(name for name, _ in rows), NAMES)
        for _, summary in rows:
            self.assertRegex(summary, r"^[A-Z0-9].{10,59}\.$")

    def test_draws_something_and_complains_of_nothing(self):
        for name in NAMES:
            with self.subTest(name):
                done = self.on_scene("render", f"example:{name}", "-o", "out.png", "--time", 1,
                                     "--fps", 4, "--size", "640x360", "--msaa", 0)
                self.assertEqual(done.stdout + done.stderr, "")
                picture = harness.load_picture(self.folder / "out.png")
                self.assertGreater(share_changed(picture[90:270, 280:480], picture[0, 0]), 0.1)

    def test_is_in_the_gallery(self):
        page = (harness.ROOT / "docs" / "gallery.md").read_text()
        for name in NAMES:
            self.assertIn(f"images/gallery/{name}.jpg", page)
            self.assertTrue((harness.ROOT / "docs/images/gallery" / f"{name}.jpg").exists(), name)


class TenCubes(Example):
    name = "ten_cubes"

    def test_up_and_down_change_the_blend_within_its_range(self):
        mixes = self.play("skin.mix", f"0.1 ?; 0.2 tap up; 0.3 ?; {taps(0.4, 'up ' * 9)}; 0.5 ?;"
                                      f"0.6 tap down; 0.7 ?; {taps(0.8, 'down ' * 12)}; 0.9 ?")
        self.assert_near(mixes, [0.5, 0.6, 1, 0.9, 0])

    def test_w_shows_wires(self):
        background = np.array((51, 77, 77))
        solid, wires, again = (self.picture(taps(0, "w " * n) if n else "") for n in range(3))
        self.assertLess(share_changed(wires, background), share_changed(solid, background) / 2)
        self.assert_picture(again, solid)

    def test_space_makes_them_circle_the_origin(self):
        place = (2, 5, -15)
        still, circling = self.play("cubes[2].world_position", "1 ?; 1 tap space; 2.05 ?")
        self.assert_near(still, place)
        self.assert_near(circling, turned(place, 100, (1, 5, 0.5)))


class Spaces(Example):
    name = "spaces"

    def test_the_panel_follows_the_corner_through_each_space(self):
        spy = "texts = {} ui = { text = function(f) table.insert(texts, f) end, toggle = type }"
        source = "\n".join([spy, (SCRIPTS / "spaces.lua").read_text(),
                            "for _, text in ipairs(texts) do print(text()) end"])
        rows = [[float(word) for word in line.split()] for line in self.printed(source)[1::2]]
        local = np.array((0.5, -0.5, -0.5))
        world = turned(local, 160, (1, 0.3, 0.5)) + (1.5, 0.2, -1.5)
        x, y, z = view = world - (0, 0, 3)
        focal = 1 / math.tan(math.radians(22.5))
        clip = np.array((x * focal * 720 / 1280, y * focal, (-100.1 * z - 20) / 99.9, -z))
        ndc = clip[:3] / clip[3]
        window = (ndc + 1) / 2 * (1280, 720, 1)
        self.assert_near(np.hstack(rows), np.hstack([local, world, view, clip, ndc, window]), 0.006)

    def test_the_camera_flies_looks_and_zooms(self):
        for key, way in {"w": (0, 0, -1), "s": (0, 0, 1), "a": (-1, 0, 0), "d": (1, 0, 0)}.items():
            moved = self.play("camera.position", f"0 press {key}; 0.2 ?")[0] - np.array((0, 0, 3))
            self.assert_near(moved / np.linalg.norm(moved), way)
        [(eye, forward, fov)] = self.play("camera.position, camera.forward, camera.fov",
                                          "0 drag 600 400 700 400; 0 wheel 2; 0.1 ?")
        self.assert_near(eye, (0, 0, 3))
        self.assertGreater(forward[0], 0.1)
        self.assertLess(fov, 45)

    def test_z_switches_the_depth_test(self):
        self.assertEqual(self.play("scene.depth_test", "0 ?; 0 tap z; 0.1 ?; 0.1 tap z; 0.2 ?"),
                         [True, False, True])

    def test_a_click_follows_another_cube(self):
        self.assert_near(self.play("marker.world_position", "0 click 640 360; 0.1 ?"), [(0, 0, 0)])


class Teapot(Example):
    name = "teapot"

    def test_is_wire_in_its_colour_under_axes(self):
        picture = self.render("example:teapot", size=None)
        self.assertEqual(picture.shape, (600, 600, 3))
        rows, columns = np.nonzero(np.abs(picture - (255, 77, 255)).max(axis=-1) <= 1)
        self.assertLess(rows[columns.argmax()], 300, "the spout ends high on the right")
        self.assertLess(columns.min(), 100, "the handle")
        red = picture[290:310, 400]
        self.assertEqual(((red[:, 0] > 200) & (red[:, 2] < 100)).sum(), 3)

    def test_keys_turn_the_scene_by_three_degrees(self):
        for key, degrees, axis in (("x", 3, (1, 0, 0)), ("shift+x", -3, (1, 0, 0)),
                                   ("y", 3, (0, 1, 0)), ("shift+y", -3, (0, 1, 0))):
            self.assert_near(self.play("camera.position", f"0 tap {key}; 0.1 ?"),
                             [turned((0, 0, 1.5), -degrees, axis)])  # the eye goes the other way

    def test_left_drag_tumbles_past_the_pole_and_right_drag_dollies(self):
        tumbled, dollied = self.play("camera.position, camera.up", "0 drag 300 100 300 550; 0.1 ?;"
                                     "0.2 drag 300 300 300 400 right; 0.3 ?")
        self.assert_near(tumbled, [(0, 0, -1.5), (0, -1, 0)])
        self.assertLess(dollied[0][2], -2)

    def test_p_swaps_the_projection(self):
        self.assertEqual(self.play("camera.projection", "0 tap p; 0 ?; 0 tap p; 0 ?"),
                         ["orthographic", "perspective"])


class Square(Example):
    name = "square"

    def test_the_shader_turns_a_red_square_on_white(self):
        y, x = (np.mgrid[0:240, 0:480] + 0.5 - np.array((120, 240))[:, None, None]) / 100
        for theta in (0, 0.5):
            cosine, sine = math.cos(theta), math.sin(theta)
            beyond = np.abs(x * cosine - y * sine) + np.abs(x * sine + y * cosine) - 1
            self.assert_picture(self.picture("", "--time", theta, size=(480, 240)),
                                np.where(beyond[..., None] < 0, (255, 0, 0), 255),
                                where=(np.abs(beyond) > 0.005) & (x < 1.1))

    def rate_after(self, events):
        before, after = self.play("paint.uniforms.theta", f"{events}; 0.5 ?; 0.6 ?")
        return ((after - before + math.pi) % (2 * math.pi) - math.pi) * 10

    def test_keys_and_widgets_change_the_speed(self):
        menu = "0 click 150 101; 0.1 click 150 {}".format
        for events, rate in (("0 tap 1", -1), ("0 tap 2", 2), ("0 tap 3", 0.5),
                             (taps(0, "2 2 2 2 2"), 8), ("0 click 120 70", -1),
                             ("0 drag 40 46 300 46", 8), (menu(129), -1), (menu(151), 2),
                             (menu(173), 0.5),
                             (menu(151) + "; 0.2 click 150 101; 0.3 click 150 151", 4)):
            with self.subTest(events):
                self.assert_near(self.rate_after(events), rate)


def patches_in(mask):
    left, count = set(map(tuple, np.argwhere(mask))), 0
    while left:
        count, edge = count + 1, [left.pop()]
        for y, x in edge:
            near = left & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)}
            left -= near
            edge += near
    return count


class ViewCube(Example):
    name = "view_cube"

    def test_opposite_faces_of_the_die_make_seven(self):
        setup = """
            local die = scene:raycast({ 2.9, 9, 0.6 }, { 0, -1, 0 }).node
            die.position, die.angle, part.visible = { 0, 20, 0 }, 0, false
            camera.position, camera.target = { 0, 20, 2 }, die.position
            local sides = { "top", "bottom", "front", "back", "right", "left" }
            on_update(function(_, t) camera:view(sides[t + 1]) lamp.position = camera.position end)
        """
        faces = self.frames(self.copy("", setup), 6, size=(400, 400))
        self.assertEqual([patches_in(face[40:330, 40:360, 1] > 190) for face in faces],
                         [1, 6, 2, 5, 3, 4])

    def test_the_view_cube_turns_the_view_and_the_light_follows(self):
        [(forward, eye, lamp)] = self.play("camera.forward, camera.position, lamp.position",
                                           "0 click 1210 42; 0.6 ?")
        self.assert_near(forward, (0, -1, 0))
        self.assert_near(lamp, eye)

    def test_a_click_highlights_one_part(self):
        glowing = "each(pieces, function(p) return p.material == glow end)"
        seen = self.play(glowing, "0 click 620 430; 0.1 ?; 0.1 click 600 190; 0.2 ?;"
                                  "0.2 click 100 300; 0.3 ?")
        self.assertEqual([np.flatnonzero(flags).tolist() for flags in seen], [[0], [3], []])


class Wave(Example):
    name = "wave"

    def test_loops_in_two_seconds(self):
        start, half, whole = self.frames("example:wave", 3)
        self.assertGreater(share_changed(start, half), 0.2)
        self.assert_picture(whole, start, stray=5)


class Steer(Example):
    name = "steer"

    def test_arrows_drive_and_turn(self):
        facing = turned((0, 0, -1), 200, (0, 1, 0))
        for key, sign in (("up", 1), ("down", -1)):
            self.assert_near(self.play("player.position", f"0.05 press {key}; 0.55 ?"),
                             [facing * sign * 2.5 + (0, 0.5, 0)])
        for key, sign in (("left", 1), ("right", -1)):
            self.assert_near(self.play("player.forward", f"0.05 press {key}; 0.55 ?"),
                             [turned(facing, sign * 100, (0, 1, 0))])

    def test_it_stays_on_the_board(self):
        self.assert_near(self.play("player.position", "0 press up; 9 ?"), [(6, 0.5, 6)])

    def test_it_jumps_only_from_the_ground(self):
        high, landed = self.play("player.y", "0.05 tap space; 0.4 ?; 0.4 tap space; 1 ?")
        self.assertGreater(high, 2)
        self.assertEqual(landed, 0.5)


class Welcome(Example):
    name = "welcome"

    def test_its_commands_work(self):
        [words] = self.play("each(steps, function(step) return table.concat(step, ' ') end)", "0 ?")
        for command in ("new mine", "mine", "examples", "example:snake"):
            self.assertIn(f"mooncube {command}", " ".join(words))
        self.mooncube("new", "mine")
        self.assertTrue((self.folder / "mine" / "main.lua").exists())
        self.mooncube("check", "mine")


class SolarSystem(Example):
    name = "solar_system"

    def test_planets_orbit_at_their_own_rates(self):
        start, later = self.play("scene:find('Earth').world_position, "
                                 "scene:find('Mars').world_position", "0 ?; 3 ?")
        self.assert_near(later, [turned(start[0], 90, (0, 1, 0)),
                                 turned(start[1], 90 / 1.88, (0, 1, 0))])

    def test_the_slider_sets_the_speed(self):
        self.assertEqual(self.play("scene.speed", "0 drag 40 46 300 46; 0.1 ?"), [20])


class ColorWave(Example):
    name = "color_wave"
    fps = 1

    def test_moves_and_colours_a_hundred_thousand_cubes(self):
        first, second = self.play("#field.children, last.y, last.color.g", "1 ?; 2 ?", "--size",
                                  "64x36", setup="local last = field.children[100000]")
        self.assertEqual(first[0], 100_000)
        self.assertTrue(first[1] != second[1] and first[2] != second[2])


class Crowds(harness.TestCase):
    def test_their_formulas_compile(self):
        for name in ("wave", "color_wave", "fountain"):
            source = (SCRIPTS / f"{name}.lua").read_text()
            watched = re.sub(r"(?m)^(\w+:animate)", r"local handler = \1", source)
            self.assertEqual(self.printed(watched + "print(handler.compiled)"), ["true"], name)


class Fountain(Example):
    name = "fountain"
    fps = 20

    def test_a_drop_flies_as_a_thrown_thing_does_and_starts_again(self):
        watched = "drop.y, drop.data.vy, drop.data.aim.y"
        early, late, again = self.play(watched, "0.5 ?; 1 ?; 3.7 ?", "--size", "64x36",
                                       setup="local drop = drops.children[1]")
        self.assert_near(late[1] - early[1], -9.8 * 0.5)
        speed = 12 * late[2]
        self.assert_near(late[0], 0.7 + (speed**2 - late[1]**2) / (2 * 9.8), 0.3)  # for steps of 0.05 s
        self.assert_near(again[:2], early[:2], 0.05)


class Glass(Example):
    name = "glass"

    def test_each_widget_changes_the_picture(self):
        def scene_after(events):
            return self.picture(events, "--hud", size=(640, 360))[:, 240:520]

        plain, unshaded = scene_after(""), scene_after("0 click 210 112")
        self.assertTrue((unshaded >= plain - 1).all())
        for other in (unshaded, scene_after("0 click 22 46"), scene_after("0 click 220 86")):
            self.assertGreater(share_changed(other, plain), 0.02)


class Marble(Example):
    name = "marble"

    def test_sliders_and_time_reach_the_shader(self):
        def ball(events, time=0):
            return self.picture(events, "--hud", "--time", time, size=(640, 360))[140:220, 280:360]

        plain = ball("")
        for other in (ball("0 click 220 46"), ball("0 click 22 86"), ball("", 2)):
            self.assertGreater(share_changed(other, plain), 0.2)


class Boats(Example):
    name = "boats"

    def test_the_model_sails_bow_first(self):
        (start, bow, (low, high)), (later, _, _) = self.play(
            "boats[1].position, boats[1].forward, { boats[1]:bounds() }", "0.05 ?; 1 ?")
        self.assertGreater(np.dot(np.subtract(later, start), bow), 0.6)
        self.assert_near(high[1] - low[1], 2.4 * 0.76, 0.3)


if __name__ == "__main__":
    harness.main()
