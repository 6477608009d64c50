"""The window's own sound device, for which OpenAL Soft writes a file."""
import numpy as np

import harness
from listening import HUM, RATE, sine, steepest, strength, write_wave
from window import WindowTest

LOOP = HUM + ":play { loop = true }\n"


class WindowSound(WindowTest):
    def open_with_device(self, text, drivers="wave", **env):
        self.device = self.home / "device.wav"
        settings = self.home / "alsoft.conf"
        settings.write_text(f"sample-type = float32\nchannels = stereo\n[wave]\nfile = {self.device}\n")
        self.open(text, size=(64, 64), env={"ALSOFT_DRIVERS": drivers, "ALSOFT_CONF": settings, **env})

    def played(self):
        """The left side, so far."""
        values = (self.device.read_bytes() if self.device.exists() else b"").partition(b"data")[2][4:]
        return np.frombuffer(values[:len(values) // 8 * 8], np.float32)[::2]

    def await_sound(self, condition, what):
        """Of the last tenth of a second. Gives how much has been played."""
        def count():
            left = self.played()
            return len(left) > RATE // 10 and condition(left[-RATE // 10:]) and len(left)
        return self.until(count, what)

    def await_tone(self, hertz):
        return self.await_sound(lambda last: strength(last, hertz) > 0.49, f"{hertz} Hz")

    def await_silence(self):
        return self.await_sound(lambda last: not last.any(), "silence")

    def test_a_loop_plays_through_saves_and_stops_with_the_clock(self):
        self.open_with_device("cube()")
        self.put("beep { pitch = 3000, seconds = 9 } error 'no'")
        self.until(self.errors, "the error")
        self.assertFalse(self.device.exists())
        self.save(LOOP)
        start = self.await_tone(100)
        self.put("beep { pitch = 3000, seconds = 9 } error 'nor this'")
        self.until(lambda: "nor this" in self.log("err"), "the error")
        self.save("beep { volume = 0 }\n" + LOOP)
        end = len(self.played()) + RATE // 5
        self.until(lambda: len(self.played()) > end, "more")
        self.assertGreater(strength(self.played()[start:end], 100), 0.49)  # so it kept its phase too

        for stop, go_on in (("F6", ["F6"]), ("F9", ["Home", "space"])):
            self.tap(stop)
            self.await_silence()
            self.tap(*go_on)
            self.await_tone(100)
        self.close()
        self.assertLess(steepest(np.append(self.played(), 0)), 0.012)

    def test_a_file_is_followed(self):
        write_wave(self.folder / "a.wav", [sine(200, 0.1) / 2])
        self.open_with_device("sound('a.wav'):play { loop = true }")
        self.await_tone(200)
        write_wave(self.folder / "b.wav", [sine(300, 0.1) / 2])
        self.save((self.folder / "b.wav").read_bytes(), "a.wav")
        self.await_tone(300)

    def test_the_first_beep_is_whole_and_draws_nothing(self):
        self.open_with_device("""scene.background, scene.view_cube = "red", false
            on_key("b", function() beep { pitch = 500, seconds = 0.1 } end) on_key("p", function() print "p" end)""")
        self.await_color((255, 0, 0))
        self.ask()
        frames = self.rasteriser_wakeups()
        self.tap("b")
        self.until(lambda: self.played().any(), "the beep")
        self.await_silence()
        self.assertAlmostEqual(np.count_nonzero(self.played()) / RATE, 0.1, delta=0.005)
        self.assertEqual(self.rasteriser_wakeups(), frames)

    def test_with_no_device_the_scene_runs_the_same(self):
        self.open_with_device("""local voice = beep()
            task(function() wait(voice) print(voice.time) end)""", drivers="alsa", ALSA_CONFIG_PATH="/dev/null")
        self.await_line("0.15")
        self.until(lambda: "no sound device" in self.log("err"), "a notice")
        self.assertNotIn("ALSA lib", self.log("err"))


if __name__ == "__main__":
    harness.main()
