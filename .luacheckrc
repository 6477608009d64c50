std = "lua54+mooncube"
max_line_length = 100
-- A handler names the arguments that come before the one it needs.
unused_args = false

stds.mooncube = {
  -- Scripts set these objects' properties.
  globals = { "scene", "camera", "mouse" },
  read_globals = {
    "cube", "sphere", "cylinder", "cone", "torus", "plane", "shape", "model", "group",
    "axes", "grid", "label", "light", "panel", "line", "arrow",
    "mesh", "surface", "texture", "material", "shader", "canvas",
    "sound", "beep",
    "on_touch", "on_touch_end", "joint",
    "on_update", "on_key", "on_key_up", "key_down", "on_click", "pad", "ui",
    "tween", "after", "every", "task", "wait", "keep", "store",
    "vec3", "mat4", "clamp", "lerp", "remap", "smoothstep", "ease", "noise", "hsv",
  },
}

-- The stubs define the API rather than use it.
files["src/script/lua/stubs"] = {
  std = "lua54",
  allow_defined_top = true,
  unused = false,
  ignore = { "131" }, -- a global that is defined and never used
}

-- Its mistakes are there to be found by the language server.
exclude_files = { "tests/editor/mistakes.lua" }

-- The benchmark's rival runs in LÖVE.
files["tests/bench/love"] = { std = "luajit+love" }
