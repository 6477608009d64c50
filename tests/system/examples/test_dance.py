"""The dance example plays its notes, and its rings answer them."""
import harness
from example import Example
from listening import between, read_wave, steepest, strength


class Dance(Example):
    name = "dance"

    def test_the_tune_has_its_notes_and_no_click_at_its_seam(self):
        self.on_scene("render", "example:dance", "-o", "tune.wav", "--duration", 7, "--fps", 5)
        left, _ = read_wave(self.folder / "tune.wav")
        for step, note in {1: 7, 3: 15, 16: 3, 17: 10, 33: 7}.items():
            part = between(left, 0.2 * step + 0.05, 0.2 * step + 0.2)
            self.assertEqual(max(range(-4, 20), key=lambda n: strength(part, 220 * 2 ** (n / 12))), note)
        self.assertLess(steepest(between(left, 6.395, 6.4005)), 0.02)

    def test_the_middle_ring_leaps_at_the_bass_and_the_slider_stills_all(self):
        before, after, silent = self.play("each(rings, function(ring) return ring.y end)",
                                          "0.75 ?; 0.9 ?; 0.9 click 20 46; 2 ?")
        self.assertGreater(after[0], before[0] + 1)
        self.assertLess(max(silent), 0.1)


if __name__ == "__main__":
    harness.main()
