"""Panels, anchors, fonts and lines as pixels, and tweens that wait and repeat."""
from pathlib import Path

import numpy as np

import harness

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
STAGE = 'scene.background = "black"\n'
MONO = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf")


def box_of(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


class Panels(harness.TestCase):
    def test_places_order_and_pictures_are_exact_in_both_looks(self):
        wanted = np.zeros((120, 160, 3))
        wanted[50:70, 60:100], wanted[60:70, 90:100] = RED, GREEN
        wanted[65:75, 95:105], wanted[105:115, 150:156] = BLUE, (128, 128, 128)
        wanted[:10, :10], wanted[:10, 10:20], wanted[10:20, :10], wanted[10:20, 10:20] = BLUE, WHITE, RED, GREEN
        for look in ("", 'scene.look = "studio"'):
            self.assert_picture(self.render(STAGE + look + """
                local middle = panel { anchor = "center", size = { 40, 20 }, color = "red" }
                panel { screen = { 95, 65 }, size = 10, color = "blue" }
                panel { parent = middle, anchor = "bottom right", size = 10, color = "lime" }
                panel { anchor = "bottom right", screen = { -4, -5 }, size = { 6, 10 }, color = { 1, 1, 1, 0.5 } }
                panel { parent = panel { visible = false } }
                local function pixel(x, y) return ({ "red", "lime", "blue", "white" })[1 + x + 2 * y] end
                panel { size = 20, texture = texture { width = 2, height = 2, pixel = pixel, filter = "nearest" } }
            """), wanted)

    def test_round_corners_are_smooth_and_a_turn_carries_what_is_inside(self):
        picture = self.render(STAGE + """
            panel { screen = { 10, 20 }, size = 80, round = 99, color = "red" }
            local bar = panel { anchor = "center", screen = { 50, 0 }, size = { 60, 10 }, color = "black" }
            bar.rotation = { 0, 0, 90 }
            panel { parent = bar, anchor = "right", size = 10, color = "lime" }
        """)
        y, x = np.mgrid[:120, :160] + 0.5
        np.testing.assert_allclose(picture[..., 0] / 255, np.clip(40.5 - np.hypot(x - 50, y - 60), 0, 1), atol=0.15)
        self.assertEqual(box_of(picture[..., 1] > 128), (125, 30, 135, 40))

    def test_a_label_on_an_arrow_is_not_stretched_with_it(self):
        stage = STAGE + """camera.position, camera.target = { 0, 0, 3 }, { 0, 0, 0 }
            local it = arrow { parent = group { scale = 2 }, from = { -2, 0, 0 }, to = { 0, 0.25, 0 }, color = "black" }
        """
        wanted = self.render(stage + 'label { "Wv", y = 0.5, scale = 2, color = "white" }')
        self.assertGreater((wanted[..., 0] > 200).sum(), 50)
        self.assert_picture(self.render(stage + 'label { "Wv", parent = it, y = 1, color = "white" }'), wanted)

    def test_hovering_and_clicks_which_also_give_back_a_freed_mouse(self):
        lines = self.printed("""
            local button = panel { screen = { 300, 300 }, size = 50 }
            panel { parent = button, size = 10 }
            on_key("h", function() print(button.hovered, mouse.locked) end)
            on_key("l", function() mouse.locked = true end)
            on_click(function(hit) print(hit.node == button, hit.point.x) end)
        """, "--fps", 1, "--time", 3, events="""
            0 move 305 305\n0 tap h\n1 move 200 200\n1 tap h
            2 tap l\n2 tap escape\n3 click 330 330\n3 tap h""")
        self.assertEqual(lines, ["true false", "false false", "true 30.0", "false true"])


class Labels(harness.TestCase):
    def test_anchors_a_caption_and_a_font(self):
        self.write("my fönt.TTF", MONO.read_bytes())
        picture = self.render(STAGE + """
            label { "iiii", anchor = "top right", color = "red" }
            label { "iiii", anchor = "bottom", color = "lime", font = "my fönt.TTF" }
            label { "HH", color = "blue", parent = panel { screen = { 10, 30 }, size = 60, color = "black" } }
        """)
        plain, mono, caption = (box_of(picture[..., i] > 100) for i in range(3))
        em = 24 / 1.164
        self.assertTrue(157 <= plain[2] <= 160 and plain[1] < 6 and plain[2] - plain[0] < 4 * 0.3 * em, plain)
        np.testing.assert_allclose([mono[0], mono[2]], [80 - 2 * 0.602 * em, 80 + 2 * 0.602 * em], atol=3)
        np.testing.assert_allclose([caption[0] + caption[2], caption[1] + caption[3]], [80, 120], atol=2)

    def test_a_bad_font_is_named(self):
        self.write("cut.ttf", MONO.read_bytes()[:9000])
        self.write("web.woff2", "wOF2")
        lines = self.printed("""for _, name in ipairs { "cut.ttf", "web.woff2", "none.ttf" } do
            print((select(2, pcall(label, { font = name })))) end""")
        for line, pattern in zip(lines, ("cut.ttf.*cut short", "web.woff2.*WOFF", "none.ttf"), strict=True):
            self.assertRegex(line, pattern)


class Sketches(harness.TestCase):
    def test_a_line_is_two_pixels_wide_between_its_ends(self):
        picture = self.render(STAGE + """
            camera.projection_matrix = mat4.orthographic(-8, 8, -6, 6, 0.1, 99)
            camera.position = { 0, 0, 9 }
            line { from = { -5, 2, 0 }, to = { 3, 2, 0 }, color = "red" }
        """)
        np.testing.assert_allclose(box_of(picture[..., 0] == 255), (30, 39, 110, 41), atol=1)

    def test_tweens_wait_follow_each_other_and_loop(self):
        lines = self.printed("""
            local t = { a = 0, b = 0, c = 0 }
            tween(t, 1, { a = 4 }, "linear")
            tween(t, 0.5, { a = 0 }, { delay = 1.25, easing = "linear" })
            tween(t, 1, { b = 4 }, { loop = true, easing = "linear" })
            tween(t, 0.5, { c = 2 }, { loop = "back", delay = 0.25, easing = "linear" })
            on_update(function() print(("%g %g %g"):format(t.a, t.b, t.c)) end)
        """, "--fps", 4, "--time", 2)
        self.assertEqual(["".join(column) for column in zip(*map(str.split, lines))],
                         ["012344200", "012301230", "001210121"])

    def test_a_picked_colour_keeps_its_form_and_its_alpha(self):
        events = "".join(f"{i} click 150 {32 + 30 * i}\n{i} drag 100 {90 + 30 * i} 900 0\n{i} tap escape\n" for i in range(3))
        lines = self.printed("""
            local s = keep { name = "#00400080", list = { 0, 0, 0.5 } }
            ui.color(s, "name", { on_change = function(value) s.last = value end })
            ui.color(s, "list")
            ui.color(scene, "ambient")
            on_key("p", function() print(s.name, s.last, #s.list, s.list[3], scene.ambient.b) end)
        """, "--hud", "--fps", 1, "--time", 3, events=events + "3 tap p")
        self.assertEqual(lines, ["#00ff0080 #00ff0080 3 1.0 1.0"])


if __name__ == "__main__":
    harness.main()
