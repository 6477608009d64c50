// Opens pages from the disk in the system's Chromium, with WebGL 2 on its software rasteriser.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

// This list takes the place of Playwright's, so it repeats what of that matters here.
const UNWANTED_FEATURES = [
  // The address bar's lists, which are pages that cost each window a second to load.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
  // These would use the network.
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
];

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-component-update",
  `--disable-features=${UNWANTED_FEATURES.join()}`,
];

export function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString();
  return chromium.launch({ executablePath: executablePath.trim(), args: [...FLAGS, ...flags] });
}
