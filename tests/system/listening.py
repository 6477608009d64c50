"""Makes sound files, and measures what is heard. Sounds are arrays of left and right."""
import subprocess
import wave

import numpy as np

RATE = 48000
# Lua for a sine that loops without a seam, and starts at its crest.
HUM = "sound { seconds = 0.1, sample = function(t) return 0.5 * math.cos(t * 200 * math.pi) end }"


def sine(hertz, seconds, rate=RATE):
    return np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * hertz / rate)


def write_wave(path, channels, rate=RATE):
    with wave.open(str(path), "w") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        file.writeframes(np.int16(np.transpose(channels) * 32767).tobytes())


def read_wave(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getframerate()) == (2, RATE)
        return np.frombuffer(file.readframes(-1), np.int16).reshape(-1, 2).T / 32767


def decode(path):
    data = subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-"])
    return np.frombuffer(data, np.float32).reshape(-1, 2).T


def between(samples, start, end):
    return samples[..., round(start * RATE):round(end * RATE)]


def pitch(samples):
    return np.abs(np.fft.rfft(samples, max(RATE, len(samples)))).argmax() * RATE / max(RATE, len(samples))


def strength(samples, hertz):
    """The amplitude of that sine."""
    return 2 * abs(np.mean(samples * np.exp(np.arange(len(samples)) * 2j * np.pi * hertz / RATE)))


def onset(samples):
    return np.flatnonzero(np.abs(samples) > 0.02)[0] / RATE


def steepest(samples):
    """A click is a step far steeper than the wave's own."""
    return np.abs(np.diff(samples)).max()
