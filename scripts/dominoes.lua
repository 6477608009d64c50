-- A pendulum topples a spiral of dominoes, which play a tune.
scene.look = "studio"
camera.position, camera.target = { 3, 10, 15 }, { 0, -0.5, 0.5 }

cylinder { y = -0.25, scale = { 19, 0.5, 19 }, color = "#f1ede4", body = "static" }

local COUNT, GAP = 90, 0.7
local NOTES = { "C4", "D4", "E4", "G4", "A4", "C5", "D5", "E5", "G5", "A5" }

-- Each stands a step on from the last, along a path that bends more and more.
local walker = group { position = { -2, 0.6, 6.5 }, rotation = { 0, -90, 0 } }
for i = 1, COUNT do
  local domino = cube {
    position = walker.position,
    rotation = walker.rotation,
    scale = { 0.6, 1.2, 0.16 },
    color = hsv(i * 300 / COUNT, 0.7, 0.95),
    body = true,
    friction = 0.3,
  }
  local knock
  knock = on_touch(domino, function(other)
    if other.body == "static" then return end
    beep { pitch = NOTES[(i - 1) % #NOTES + 1], seconds = 0.1, volume = 0.2 }
    knock:cancel()
  end)
  walker:move(walker.forward * GAP)
  if i > 3 then walker:rotate(math.deg(GAP / (6.6 - i * 0.05))) end
end

-- The rod and the ball are one body, which is held out until it is let go.
local pivot = vec3(-2.7, 4, 6.5)
local pendulum = group { position = pivot, rotation = { 0, 0, -50 }, color = "#30343c" }
cylinder { parent = pendulum, y = -1.5, scale = { 0.06, 3, 0.06 } }
sphere { parent = pendulum, y = -3, scale = 0.6 }
cylinder { position = pivot - vec3(0, 2, 0.8), scale = { 0.15, 4.2, 0.15 }, color = "#8a93a0" }
cylinder { position = pivot - vec3(0, 0, 0.35), rotation = { 90, 0, 0 }, scale = { 0.12, 1, 0.12 } }
pendulum.body, pendulum.damping = true, 0.4
local hinge = joint { a = pendulum, kind = "hinge", at = pivot, axis = { 0, 0, 1 }, motor = 0 }

label { "Space: let go\nClick: push a domino", screen = { 24, 20 }, outline = "#00000090" }

on_key("space", function() hinge.motor = nil end, { help = "Let the pendulum go" })
on_key("r", scene.restart, { help = "Set them up again" })
on_click(function(hit)
  if hit and hit.node.body == "dynamic" then hit.node:push(hit.normal * -0.8, hit.point) end
end)
