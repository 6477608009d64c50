"""What `render` writes of a scene's sound, against Fourier transforms and the clock."""
import subprocess

import numpy as np

import harness
from listening import (HUM, RATE, between, decode, onset, pitch, read_wave, sine, steepest, strength,
                       write_wave)

FACING_NORTH = "camera.position, camera.target = { 0, 0, 0 }, { 0, 0, -1 }\n"


class Sound(harness.TestCase):
    def heard(self, scene, seconds, *options, **run_options):
        done = self.on_scene("render", scene, "-o", "take.wav", "--duration", seconds, *options, **run_options)
        self.assertEqual(done.stderr, "")
        return read_wave(self.folder / "take.wav")

    def convert(self, source, *targets):
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *targets], cwd=self.folder, check=True)

    def test_a_task_waits_for_a_voice_to_end_or_be_stopped(self):
        self.assertEqual(self.printed("""task(function()
              local short, long = beep { seconds = 0.6 }, beep { seconds = 9 }
              after(1.5, function() long:stop() end)
              for _, voice in ipairs { short, short, long } do print(wait(voice), scene.time // 1) end
              print(scene.time >= 1.5)
            end)""", "--fps", 4, "--time", 3), ["0.25 0.0", "nil 0.0", "0.25 1.0", "true"])

    def test_beeps_are_on_time_in_tune_and_of_their_shape(self):
        left, right = self.heard("""task(function()
              for _, wave in ipairs { "sine", "square", "saw", "noise" } do
                wait(0.5) beep { pitch = "A3", wave = wave, seconds = 0.3, volume = 0.4 }
              end
            end)""", 2.5)
        self.assertEqual(len(left), 2.5 * RATE)
        np.testing.assert_array_equal(left, right)
        self.assertAlmostEqual(onset(left), 0.5, delta=0.005)
        self.assertFalse(between(left, 0.81, 1).any())
        series = {0.5: (1, 0, 0), 1: (4 / np.pi, 0, 4 / np.pi / 3), 1.5: np.divide(2 / np.pi, (1, 2, 3))}
        for start, wanted in series.items():
            part = between(left, start + 0.05, start + 0.25)
            np.testing.assert_allclose([strength(part, 220 * n) / 0.4 for n in (1, 2, 3)], wanted, atol=0.02)
        noise = between(left, 2.05, 2.25)
        self.assertGreater(noise.std(), 0.1)
        self.assertLess(strength(noise, pitch(noise)), 0.06)

    def test_nothing_clicks(self):
        left, _ = self.heard(f"""
            local hum, crest = {HUM}, sound {{ seconds = 0.1025, sample = function(t) return 0.5 end }}
            local voice = hum:play {{ loop = true }}
            task(function()
              wait(0.2) voice.volume = 0.1
              wait(0.1) wait(tween(voice, 0.2, {{ volume = 1, pitch = 1.5 }}))
              wait(0.1) voice.at = {{ 5, 0, 0 }}
              wait(0.1) voice:stop()
              wait(0.1) crest:play()
              wait(0.2) voice = crest:play {{ loop = true, pitch = 0.7 }}
              wait(0.3) voice:stop()
              wait(0.1) hum:play {{ loop = true }}
            end)
            on_key("p", function() scene.paused = not scene.paused end)""", 2.5, events="1.8 tap p\n2.1 tap p")
        self.assertLess(steepest(np.append(0, left)), 0.012)
        self.assertFalse(between(left, 1.85, 2.1).any())
        self.assertAlmostEqual(strength(between(left, 2.2, 2.5), 100), 0.5, delta=0.01)

    def test_it_follows_the_clock(self):
        """A ramp tells where in the sound the speakers are."""
        scene = """sound { seconds = 4, rate = 8000, sample = function(t) return t / 4 end }:play { loop = true }
            after(1.5, function() scene.speed = 2 end)
            after(2.5, function() scene.speed, scene.time = 1, 0.5 end)"""
        for fps in (10, 60):
            left, _ = self.heard(scene, 1.5, "--time", 1, "--fps", fps)
            np.testing.assert_allclose([4 * left[round(t * RATE)] for t in (0.25, 0.75, 1.25)],
                                       [1.25, 2, 0.75], atol=0.02)

    def test_a_place_is_heard_from_the_camera_and_follows_its_node(self):
        both = self.heard(FACING_NORTH + f"""
            local arm = group {{ z = -5 }}
            {HUM}:play {{ loop = true, at = cube {{ parent = arm }} }}
            after(0.3, function() arm.z = -40 end)
            after(0.6, function() arm.position = {{ -5, 0, 0 }} end)
            after(0.9, function() arm:remove() end)
            after(1.2, function() camera.target = {{ 0, 0, 1 }} end)""", 1.5)
        ahead, far, aside, removed, turned = (
            [strength(between(side, t + 0.1, t + 0.3), 100) for side in both] for t in (0, 0.3, 0.6, 0.9, 1.2))
        np.testing.assert_allclose(ahead, 0.5 * np.sqrt(0.5), atol=0.02)
        np.testing.assert_allclose(far, np.divide(ahead, 4), atol=0.005)
        self.assertGreater(aside[0], 3 * aside[1])
        np.testing.assert_allclose([removed, turned[::-1]], [aside, aside], atol=0.005)

    def test_a_crowd_does_not_clip_and_the_loudest_are_heard(self):
        left, _ = self.heard("""for i = 1, 10000 do beep { pitch = 200, seconds = 0.5, volume = 1 } end
            after(0.6, function()
              beep { pitch = 3000, seconds = 0.4 }
              for i = 1, 1000 do beep { pitch = 100 + i, seconds = 0.4, volume = 0.002 } end
            end)""", 1)
        self.assertLess(np.abs(left).max(), 0.999)
        crowd = between(left, 0.1, 0.4)
        self.assertGreater(strength(crowd, 200), 0.7)
        self.assertLess(strength(crowd, 600), 0.02)
        self.assertEqual(pitch(between(left, 0.7, 0.95)), 3000)

    def test_each_format_with_its_rate_and_channels(self):
        tones = [200, 300, 500, 60, 700, 1100]  # left, right, centre, bass, and the two behind
        write_wave(self.folder / "six.wav", [0.8 * sine(hertz, 0.3, 32000) for hertz in tones], 32000)
        write_wave(self.folder / "two.wav", [0.4 * sine(hertz, 0.3, 22050) for hertz in tones[:2]], 22050)
        self.convert("six.wav", "six.ogg", "six.flac")
        self.convert("two.wav", "twö a.MP3")
        both = self.heard(FACING_NORTH + """
            for i, name in ipairs { "two.wav", "twö a.MP3", "six.wav", "six.ogg", "six.flac" } do
              after((i - 1) * 0.4, function() sound(name):play() end)
            end
            after(2, function() sound("six.ogg"):play { at = { 3, 0, 0 } } end)""", 2.4)
        two, mp3, *sixes, placed = (
            np.array([[strength(between(side, t + 0.05, t + 0.25), hertz) for hertz in tones] for side in both])
            for t in np.arange(6) * 0.4)
        for got in (two, mp3):
            np.testing.assert_allclose(got[:, :2], [[0.4, 0], [0, 0.4]], atol=0.03)
        for got in sixes:
            np.testing.assert_array_equal(np.delete(got, 3, axis=1) > 0.1, [[1, 0, 1, 1, 0], [0, 1, 1, 0, 1]])
        self.assertTrue((placed[1, :2] > 0.08).all() and (placed[1, :2] > 3 * placed[0, :2]).all(), placed)

    def test_a_file_that_does_not_give_its_length_is_read_to_its_end(self):
        noise = np.random.default_rng(1).uniform(-0.5, 0.5, RATE // 10)
        write_wave(self.folder / "a.wav", [np.concatenate([noise, sine(200, 0.9) / 2])])
        self.convert("a.wav", "-q:a", "4", "-write_xing", "0", "bare.mp3", "-seekable", "0", "piped.flac",
                     "-seekable", "0", "piped.wav", "tagged.ogg")
        self.write("tagged.ogg", (self.folder / "tagged.ogg").read_bytes() + b"TAG".ljust(128))
        self.convert("a.wav", "-t", "0.5", "first.mp3", "-t", "0.4", "-ar", "22050", "-ac", "2", "second.mp3")
        self.write("joined.mp3", b"".join((self.folder / f"{name}.mp3").read_bytes() for name in ("first", "second")))
        done = self.check("for _, name in ipairs(arg) do print(sound(name).seconds) end", "--",
                          "bare.mp3", "piped.flac", "piped.wav", "tagged.ogg", "joined.mp3")
        self.assertEqual(done.stderr, "")
        np.testing.assert_allclose(list(map(float, done.stdout.split())), [1] * 5, atol=0.05)

    def test_a_bad_file_is_refused_by_its_cause(self):
        write_wave(self.folder / "a.wav", [np.random.default_rng(1).uniform(-0.5, 0.5, RATE)])
        self.convert("a.wav", "a.ogg", "a.mp3", "a.flac", "a.m4a")
        causes = {"a.m4a": "MP4 or M4A", "scene.lua": "not a WAV, Ogg, MP3 or FLAC", "gone.wav": "gone.wav",
                  self.write("empty.wav", b"").name: "is empty"}
        for kind in ("wav", "ogg", "mp3", "flac"):
            whole = (self.folder / f"a.{kind}").read_bytes()
            for size in (20, 100, len(whole) * 2 // 3):
                causes[self.write(f"{size}.{kind}", whole[:size]).name] = "cut off"
            middle = len(whole) * 2 // 3
            if kind != "wav":  # in which any bytes are samples
                causes[self.write(f"hole.{kind}", whole[:middle] + bytes(2000) + whole[middle + 2000:]).name] = "damaged"
        ogg, mp3 = ((self.folder / f"a.{kind}").read_bytes() for kind in ("ogg", "mp3"))
        causes[self.write("chain.ogg", ogg * 2).name] = "several joined"
        cover = b"ID3\3\0\0\0\1\0\0" + bytes(1 << 14)  # a tag that is larger than what is lost
        causes[self.write("cover.mp3", cover + mp3[mp3.index(b"\xff\xfb"):-3000]).name] = "cut off"
        done = self.check("for _, name in ipairs(arg) do print(select(2, pcall(sound, name))) end", "--", *causes)
        self.assertEqual(done.stderr, "")
        for (name, cause), line in zip(causes.items(), done.stdout.splitlines(), strict=True):
            self.assertRegex(line, f"^scene.lua:1: .*{cause}", name)

    def test_limits(self):
        write_wave(self.folder / "long.wav", [np.zeros(3_000_000)])
        self.convert("long.wav", "long.flac")
        self.assert_fault("sound 'long.flac'", "^scene.lua:1: .*'long.flac': out of memory", "--memory", 4)
        self.assert_fault("""for i = 1, 30 do sound { seconds = 0.5, sample = math.sin } end
            local all = {} for i = 1, 100 do all[i] = sound { seconds = 0.5, sample = math.sin } end""",
                          "^scene.lua:2: out of memory", "--memory", 1, "--timeout", 600)
        self.assert_fault("sound { sample = function()\nwhile true do end end }", "^scene.lua:2: ", "--timeout", 0.1)
        self.on_scene("render", "sound 'long.wav'", "-o", "long.wav", "--duration", 1, status=2)

    def test_a_video_has_the_sound_only_if_there_is_any(self):
        for name in ("a.mp4", "a.webm"):
            self.on_scene("render", "scene.background = { 0, 0, 0, 0 } after(0.5, beep)", "-o", name,
                          "--duration", 0.6, "--time", 0.2, "--fps", 10, "--size", "16x16")
            self.assertAlmostEqual(onset(decode(self.folder / name)[0]), 0.3, delta=0.01)
        self.assertIn("ALPHA_MODE=1", self.streams("a.webm").upper())
        self.on_scene("render", "after(9, beep) beep { volume = 0 }", "-o", "a.mp4", "--duration", 0.1, "--size", "16x16")
        self.assertNotIn("audio", self.streams("a.mp4"))
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.mp4", "a.webm", "scene.lua"])

    def streams(self, name):
        return subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", self.folder / name], text=True)


if __name__ == "__main__":
    harness.main()
