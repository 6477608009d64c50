-- lua-language-server must warn of exactly the lines that say so.
local c = cube()
cube { spin = "fast" } -- warns
cube { position = 3 } -- warns
cube { positon = { 1, 2, 3 } } -- warns
sphere { atlas = { 2, 3 } } -- warns
material { unlit = 1 } -- warns
material { colour = "red" } -- warns
mesh { positions = {}, mode = "quads" } -- warns
texture("a.png", { filtre = "nearest" }) -- warns
print(c.weight) -- warns
print(c.position.w) -- warns
c.colour = "red" -- warns
c.visible = "no" -- warns
c:mvoe { 1, 0, 0 } -- warns
scene.backgroud = "red" -- warns
on_key("a", "jump") -- warns
tween(c, 1, { x = 1 }, "bouncy") -- warns
ui.slidr(c, "x", 0, 1) -- warns
cueb() -- warns
