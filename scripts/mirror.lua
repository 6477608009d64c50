-- A mirror, which is a canvas seen from behind the glass.
scene.look = "studio"
scene.background = "#cfd8e3"
camera.position, camera.target, camera.fov = { 4.5, 3.4, 10 }, { 0, 1.1, 1 }, 32

local room = group()
cylinder { parent = room, y = -0.1, z = 2, scale = { 9, 0.2, 9 }, color = "#e8e0d2" }
local turntable = group { parent = room, z = 2.3, spin = 20 }
cube { parent = turntable, y = 0.6, scale = 1.2, texture = "builtin:crate" }
sphere { parent = turntable, position = { 1.4, 0.4, 0 }, scale = 0.8, color = "#e2574c" }
cone { parent = turntable, position = { -1.4, 0.5, 0 }, color = "#3d8fd1" }

-- The glass stands in the plane z = 0. The picture is taken from behind, so its u runs leftward.
local HALF_WIDTH, BOTTOM, TOP = 2.4, 0.15, 3.15
local eye = camera:clone()
local view =
  canvas { width = 640, height = 400, camera = eye, shows = room, background = "#b4c6d6" }
local corners = {
  { -HALF_WIDTH, BOTTOM },
  { HALF_WIDTH, BOTTOM },
  { -HALF_WIDTH, TOP },
  { HALF_WIDTH, TOP },
}
shape {
  mesh { positions = corners, uvs = { 1, 0, 0, 0, 1, 1, 0, 1 }, mode = "strip" },
  material = material { texture = view, unlit = true },
}
cube { y = 1.65, z = -0.08, scale = { 5.1, 3.3, 0.15 }, round = 0.05, color = "#5b3f2c" }

-- The second eye is the first one's mirror image, and the glass is its near plane.
on_update(function()
  local x, y, z = camera.position.x, camera.position.y, math.max(camera.position.z, 0.1)
  eye.position, eye.target = { x, y, -z }, { x, y, 0 }
  eye.projection_matrix =
    mat4.frustum(x - HALF_WIDTH, x + HALF_WIDTH, BOTTOM - y, TOP - y, z, z + 8)
end)
