// Opens pages from the disk in the system's Chromium, with WebGL 2 on its software rasteriser.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-component-update",
];

export function launch(flags = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString();
  return chromium.launch({ executablePath: executablePath.trim(), args: [...FLAGS, ...flags] });
}
