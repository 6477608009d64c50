"""The program in a real window, on an X server of the test's own, with real keys and pointer.

Tests wait for conditions and not for times, so a busy machine only makes them slower.
"""
import contextlib
import ctypes
import os
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

import harness

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
ERROR_STRIPE = (0xFF, 0x83, 0x78)  # along the top of the error panel
# Away from the desktop's input method, and with a rasteriser thread to watch even on one core.
SETTINGS = {"SDL_VIDEODRIVER": "x11", "XMODIFIERS": None, "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "LP_NUM_THREADS": 1}
READY = "first frame"
LONGEST_SAVE = 0.3  # by then the watcher has dealt with any save, unless the machine is busy


class Display:
    def __init__(self):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp",
             "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        number = self.server.stdout.readline().strip()
        if not number:
            raise RuntimeError("Xvfb did not start")
        self.name = f":{number}"

    def close(self):
        self.server.terminate()
        self.server.communicate()

    def xdotool(self, *words, check=True):
        return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True,
                              env=harness.environment(DISPLAY=self.name), check=check,
                              timeout=harness.PATIENCE).stdout.strip()

    def set_resources(self, text):
        """As xrdb does."""
        resource_manager, string = ctypes.c_long(23), ctypes.c_long(31)  # X's own atoms
        x11, display = self.connect()
        root = ctypes.c_long(x11.XDefaultRootWindow(display))
        x11.XChangeProperty(display, root, resource_manager, string, 8, 0, text.encode(), len(text))
        x11.XCloseDisplay(display)

    def connect(self):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        return x11, ctypes.c_void_p(x11.XOpenDisplay(self.name.encode()))

    def ask_to_close(self, window):
        """Sends what a window manager's close button does, which xdotool cannot."""
        long, pointer = ctypes.c_long, ctypes.c_void_p

        class ClientMessage(ctypes.Structure):
            _fields_ = [("type", ctypes.c_int), ("serial", long), ("sent", ctypes.c_int),
                        ("display", pointer), ("window", long), ("message_type", long),
                        ("format", ctypes.c_int), ("data", long * 24)]

        x11, display = self.connect()
        message = ClientMessage(type=33, window=window, format=32,
                                message_type=x11.XInternAtom(display, b"WM_PROTOCOLS", 0))
        message.data[0] = x11.XInternAtom(display, b"WM_DELETE_WINDOW", 0)
        x11.XSendEvent(display, long(window), 0, long(0), ctypes.byref(message))
        x11.XCloseDisplay(display)


class WindowTest(harness.TestCase):
    """Each test has at most one window open, which follows scene.lua unless told otherwise."""

    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def setUp(self):
        super().setUp()
        self.process = None

    def tearDown(self):
        self.xdotool("keyup", "shift", "keyup", "ctrl", "mouseup", 1, "mousemove", 0, 0)
        if self.process:
            self.close()

    # Starting and ending

    def open(self, text, *options, scene="scene.lua", size=(320, 240), loads=True, env=None, one_log=False):
        """If the text `loads`, this waits for its first frame, since keys mean nothing before. With
        `one_log`, standard error is among the lines."""
        if text is not None:
            self.write(scene, text)
        if text is not None and loads:
            with open(self.folder / scene, "a") as file:
                file.write(f"\nafter(0, function() print('{READY}') end)")
        with open(self.folder / "out.log", "w") as out, open(self.folder / "err.log", "w") as err:
            self.process = self.start(scene, *harness.picture_options(size, 0), "--timeout", 600,
                                      *options, stdout=out, stderr=out if one_log else err,
                                      env={**SETTINGS, "DISPLAY": self.display.name, **(env or {})})
        search = ["search", "--onlyvisible", "--pid", self.process.pid]
        found = self.until(lambda: self.display.xdotool(*search, check=False), "a window")
        self.window = int(found)
        self.xdotool("windowfocus", self.window)
        if text is not None and loads:
            self.until(lambda: READY in self.log("out"), "the first frame")

    def close(self):
        self.display.ask_to_close(self.window)
        self.assert_ends(0)

    def assert_ends(self, status):
        process, self.process = self.process, None
        process.wait(harness.PATIENCE)
        self.assert_no_sanitizer_report(process.returncode, self.log("err"))
        self.assertEqual(process.returncode, status, self.log("err"))

    # Waiting

    def until(self, condition, what):
        """Gives the first true result of `condition`."""
        deadline = time.monotonic() + harness.PATIENCE
        while not (result := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.fail(f"waited in vain for {what}\nprinted: {self.lines()[-8:]}\n"
                          f"status: {self.process.returncode}\n{self.log('err')}")
            time.sleep(0.01)
        return result

    def await_line(self, line, count=1):
        self.until(lambda: self.lines().count(line) >= count, f"the line '{line}'")

    def await_color(self, color, at=(4, 60)):
        self.until(lambda: tuple(self.picture()[at[1], at[0]]) == color, f"{color} at {at}")

    def await_picture(self, wanted):
        self.until(lambda: np.array_equal(self.picture(), wanted), "the right picture")

    def await_error(self, start):
        """Waits for a new error that starts like this, and for the panel."""
        self.until(lambda: self.errors() and self.errors()[-1].startswith(start), f"'{start}'")
        self.until(self.panel_top, "the error panel")

    @contextlib.contextmanager
    def reloading(self):
        """Waits for the reload that follows the block."""
        before = self.reloads()
        yield
        self.until(lambda: self.reloads() > before, "a reload")

    def save(self, text, name="scene.lua"):
        """Saves something new and good in one step, and waits until it is on show."""
        with self.reloading():
            self.put(text, name)

    def put(self, content, name="scene.lua"):
        """Saves in one step, so that a test that is held up leaves no half-written file."""
        draft = self.write("draft" + Path(name).suffix, content)
        os.replace(draft, self.folder / name)

    def ask(self, key="p"):
        """Taps a key whose handler prints a line, and gives the words of that line."""
        before = len(self.lines())
        self.tap(key)
        return self.until(lambda: self.lines()[before:], f"an answer to {key}")[0].split()

    # Looking

    def log(self, stream):
        text = (self.folder / f"{stream}.log").read_text(errors="replace")
        return text[:text.rfind("\n") + 1]

    def lines(self):
        return [line for line in self.log("out").replace("\t", " ").splitlines() if line != READY]

    def reloads(self):
        return sum(line.startswith("reloaded") for line in self.log("err").splitlines())

    def errors(self):
        """The first line of each."""
        return [line for line in self.log("err").splitlines()
                if not line.startswith((" ", "reloaded", "restarted", "restored"))]

    def geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).splitlines()
        values = dict(line.split("=") for line in lines)
        return [int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")]

    def size(self):
        return tuple(self.geometry()[2:])

    def picture(self):
        x, y, width, height = self.geometry()
        shot = ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display.name)
        return np.asarray(shot).astype(int)

    def panel_top(self):
        """The row at which the error panel starts, or None."""
        rows = np.flatnonzero((self.picture() == ERROR_STRIPE).all(axis=(1, 2)))
        return int(rows[0]) if rows.size else None

    def rasteriser_wakeups(self):
        """Grows with each frame that is drawn, and only then."""
        count = 0
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # a loading thread may end meanwhile
                status = (thread / "status").read_text().splitlines()
                fields = dict(line.split(":", 1) for line in status)
                if "llvmpipe" in fields["Name"]:
                    count += int(fields["voluntary_ctxt_switches"])
        return count

    # Acting

    def xdotool(self, *words):
        return self.display.xdotool(*words)

    def tap(self, *keys):
        self.xdotool("key", *keys)

    def point(self, x, y):
        return ["mousemove", "--window", self.window, x, y]

    def click(self, x, y, button=1):
        self.xdotool(*self.point(x, y), "click", button)

    def drag(self, start, end, button=1):
        middle = [(a + b) // 2 for a, b in zip(start, end)]
        self.xdotool(*self.point(*start), "mousedown", button, *self.point(*middle),
                     *self.point(*end), "mouseup", button)

    def resize(self, width, height):
        self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, width, height)
