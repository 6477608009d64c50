// Holds `mooncube export` and the player to the same names for a scene's files.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { mooncube, scratch, write } from "./stage.js";

test("the player finds each file where the desktop did", async (context) => {
  const files = {
    "my é/main.lua": `\ufefflocal function read(path) return io.open(path):read "a" end\r
      local ship = model "./art/../art/ship.obj"\r
      after(0.1, function()\r
        print(read(arg[1]), read "../data/up.txt", read "${scratch}/data/absolute.txt",\r
          require "levels.two", read("more/" .. 3), ship.material.color.g)\r
      end)\r
      read "../data/up.txt" read "${scratch}/data/absolute.txt" read(arg[1])`,
    "my é/levels/two.lua": `return io.open("</script> 山.txt"):read "a"`,
    "my é/levels/</script> 山.txt": "named",
    "my é/more/3": "with",
    "my é/art/ship.obj": "mtllib ship.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl hull\nf 1 2 3\n",
    "my é/art/ship.mtl": "newmtl hull\nKd 1 0.5 0\n",
    "data/up.txt": "up",
    "data/absolute.txt": "absolute",
    "private/given.txt": "argument",
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const options = [
    "--allow",
    "data",
    "--with",
    "my é/more",
    "--",
    join(scratch, "private/given.txt"),
  ];
  mooncube("export", "-o", "out.html", join(scratch, "my é"), ...options);

  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } });
  const printed = page.waitForEvent("console", {
    predicate: (message) => ["log", "error"].includes(message.type()),
    timeout: 120_000,
  });
  await page.goto(pathToFileURL(join(scratch, "out.html")).href);
  assert.equal((await printed).text(), "argument\tup\tabsolute\tnamed\twith\t0.5");
});
