-- The scenes that stand in for a script when the main file is a model or a fragment shader.

---@type table, "model"|"shader", string
local globals, kind, file = ...

if kind == "model" then
  globals.scene.look = "studio"
  return globals.model { file = file }
end

-- A square that the lens stretches over the whole picture, whatever its shape.
local camera = globals.camera
camera.position, camera.controls = { 0, 0, 1 }, "none"
camera.projection_matrix = globals.mat4.orthographic(-0.5, 0.5, -0.5, 0.5, 0, 100)
globals.scene.view_cube = false
return globals.plane {
  rotation = { 90, 0, 0 },
  material = globals.material { shader = globals.shader { fragment = file } },
}
