// Listens to what reaches the destination of a page's sound.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./browser.js";
import { openStage, scratch, until } from "./stage.js";

const RATE = 48000;
const HUM = `sound { seconds = 0.1, sample = function(t) return 0.5 * math.cos(t * 200 * math.pi) end }
  :play { loop = true }`;

// Runs in the page. An analyser holds the last 0.68 s of each side, however late it is asked.
function eavesdrop() {
  window.contexts = [];
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) {
      const splitter = connect.call(this, new ChannelSplitterNode(this.context));
      window.contexts.push(this.context);
      window.ears = [0, 1].map((side) =>
        splitter.connect(new AnalyserNode(this.context, { fftSize: 32768 }), side),
      );
    }
    return connect.call(this, to, ...rest);
  };
  window.listen = () =>
    (window.ears ?? []).map((ear) => {
      const values = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(values);
      return new Uint8Array(values.buffer).toBase64();
    });
}

/** The amplitude of that sine in the last tenth of a second. */
function strength(values, hertz) {
  const last = values.slice(-RATE / 10);
  const along = (wave) =>
    last.reduce((sum, v, i) => sum + v * wave((2 * Math.PI * hertz * i) / RATE), 0);
  return (2 * Math.hypot(along(Math.cos), along(Math.sin))) / last.length;
}

const peak = (values) => Math.max(...values.map(Math.abs));
const steepest = (values) => peak(values.slice(1).map((value, i) => value - values[i]));
const isNear = (value, wanted) => Math.abs(value - wanted) < 0.02;

const browser = await launch(["--disable-audio-output"]);
after(() => browser.close());
const { page, heard, play, save } = await openStage(browser, {}, eavesdrop);
const contexts = () => page.evaluate(() => window.contexts.map((context) => context.state));

function hear(condition) {
  return until(async () => {
    const sides = (await page.evaluate(() => window.listen())).map((text) => [
      ...new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer),
    ]);
    return sides.length && condition(...sides) && sides;
  }, condition);
}

test("a loop starts with the first gesture, and plays on through slow and failed saves", async () => {
  await page.evaluate(() =>
    // Playwright's own calls count as gestures.
    Object.defineProperty(navigator, "userActivation", { value: undefined }),
  );
  await play(`${HUM} after(0.1, function() print "running" end)`);
  await until(() => heard.log.includes("running"));
  assert.deepEqual(await contexts(), []);
  await page.keyboard.press("x");
  const [start] = await hear((left) => isNear(strength(left, 100), 0.5));
  assert.ok(steepest(start) < 0.012, "a click");
  await hear((left) => isNear(strength(left.slice(0, RATE / 10), 100), 0.5));

  const slowly = "local began = os.clock() while os.clock() < began + 0.3 do end";
  assert.match(await save(`beep { pitch = 3000, seconds = 9 } ${slowly} error "no"`), /no$/);
  assert.equal(await save(`${slowly} beep { volume = 0 } ${HUM}`), null);
  const since = await page.evaluate(() => window.contexts[0].currentTime);
  await page.waitForFunction((time) => window.contexts[0].currentTime > time + 0.15, since);
  const [left] = await hear(() => true);
  assert.ok(steepest(left) < 0.012, "a click, or the beep");
  for (let end = RATE / 50; end < left.length; end += RATE / 100)
    assert.ok(isNear(peak(left.slice(end - RATE / 50, end)), 0.5), `a gap at ${end}`);

  await page.evaluate(() => (document.body.hidden = true));
  await hear((values) => peak(values.slice(-1000)) < 1e-4);
  await page.evaluate(() => (document.body.hidden = false));
  await hear((values) => isNear(strength(values, 100), 0.5));

  await page.evaluate(() => window.player.setPaused(true));
  const [ending] = await hear((values) => peak(values.slice(-1000)) < 1e-4);
  assert.ok(steepest(ending) < 0.012, "a click");
});

test("a crowd does not clip, and a scene with no sound opens nothing", async () => {
  await play("for i = 1, 10000 do beep { pitch = 200, seconds = 2, volume = 1 } end");
  const [left] = await hear((values) => strength(values, 200) > 0.6);
  assert.ok(peak(left) < 0.995 && strength(left, 600) < 0.05, `${strength(left, 600)}`);
  await play("cube()");
  await page.keyboard.press("x");
  await until(async () => (await contexts()).join() === "closed,closed");
});

test("files are decoded, placed and followed, and a bad one is named", async () => {
  const kinds = ["wav", "ogg", "mp3", "flac"];
  const source = ["-f", "lavfi", "-i", "aevalsrc=0.5*sin(600*PI*t)|0.5*sin(1000*PI*t):d=1:s=22050"];
  execFileSync("ffmpeg", ["-v", "error", ...source, ...kinds.map((kind) => `a.${kind}`)], {
    cwd: scratch,
  });
  const files = kinds.map((kind) => readFileSync(join(scratch, `a.${kind}`)));
  const script = `camera.position, camera.target = { 0, 0, 0 }, { 0, 0, -1 }
    local voice = sound("a"):play { loop = true }
    assert(math.abs(sound("a").seconds - 1) < 0.02, sound("a").seconds)
    on_key("r", function() voice.at = { 3, 0, 0 } end)`;
  await play({ "main.lua": script, a: files[0] });
  for (const file of files) {
    const cut = file.subarray(0, (2 * file.length) / 3);
    assert.match(await save({ "main.lua": script, a: cut }), /^main.lua:2: .*cut off/);
    assert.equal(await save({ "main.lua": script, a: file }), null);
  }
  await hear(
    (left, right) => isNear(strength(left, 300), 0.5) && isNear(strength(right, 500), 0.5),
  );
  await page.evaluate(() => window.player.focus());
  await page.keyboard.press("r");
  await hear((left, right) => strength(right, 300) > 0.2 && strength(left, 300) < 0.06);
  assert.deepEqual(heard.warning, []);
});
