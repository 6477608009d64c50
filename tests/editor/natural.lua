-- Scripts as people write them. This must run, and lua-language-server must find nothing in it.
local s = keep { mix = 0.5, lens = "perspective", cells = {} }
s.added = true
local skin = material { texture = "builtin:crate", texture2 = texture("builtin:moon") }
skin.mix = clamp(s.mix + 0.1, 0, 1)
skin.uniforms.glow = 1

local c = cube { position = { 1, 2, 3 }, material = skin, atlas = { 2, 3 }, faces = { top = 1 } }
local height = math.abs(c.position.x) + c.position[2] + math.sin(c.y) + c.scale.x + c.color.r
c.color = "red"
c.color = { 1, 0.5, 0 }
c.color = lerp("red", hsv(40, 1, 1), 0.5)
c.position = { x = 1, y = height, z = 0 }
c.position = c.position + vec3(1, 0, 0) * 2
c.position = (2 * -c.forward - { 0, 1, 0 }):normalized() / c.position:length()
c.y = c.position.y + c.color.g
c.scale = 2
c.matrix = mat4.translate { 1, 0, 0 } * mat4.rotate(30, c.up)
c.matrix = (c.matrix * mat4.scale(2)):inverse()
c.matrix = nil
c.data.hits = 0
c.material.unlit = true
c:clone({ x = 2 }).atlas = { 1, 1 }
print((c.world_matrix * vec3(1)).x, (c.world_matrix * c.position).x, (c.matrix * { 1, 0, 0 }).x)

local holder = group { data = { weight = 1 }, material = material { uniforms = { glow = 1 } } }
sphere { parent = holder, color = height > 1 and "teal" or nil, scale = { 1, 2, 1 } }
holder:assign("color", { "red" })
for _, child in ipairs(holder.children) do
  child.material.shininess = 20
  holder:attach(child)
end

local sheet = surface(function(u, v) return u, noise(u, v), v end, 4)
shape { mesh = sheet }
shape { sheet, y = 1 }
shape(mesh { positions = { { 0, 1 }, { 1, 0 }, vec3(0) }, colors = { "red", "lime", "blue" } })
sheet:update(function(u, v) return vec3(u, 0, v) end)
plane { texture = texture { width = 2, height = 2, pixel = function(x, y) return x, y, 0 end } }
local score = label { "0", screen = { 20, -20 }, size = 24 }
score.text = 10
light { kind = "point", position = camera.position, range = 9 }

scene.background = "#123"
scene.size = { 64, 64 }
camera.position = { 0, 0, 3 }
camera.projection = s.lens
camera.near = nil
camera:move(camera.forward * 0.1 + camera.right:cross(camera.up))
print(camera.position.z, camera:trace(c).ndc.x)

on_update(function(dt, t) c.angle = c.angle + dt * math.sin(t) end):cancel()
on_key("up", function() s.mix = 1 end, { repeats = true, help = "more" })
on_click(function(hit, button)
  if hit and button == "left" then hit.node.color = hit.node.material.color end
end)
ui.slider(s, "mix", 0, 1, { on_change = function(value) skin.mix = value end })
ui.toggle(scene, "wireframe")
ui.text(function() return mouse.x end)
task(function() wait(tween(c, 0.1, { y = 2 }, "bounce_out")) end)
tween(camera, 1, { fov = 30 }, "quad")
