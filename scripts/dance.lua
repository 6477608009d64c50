-- Cubes that dance to a computed tune.
scene.look, scene.background = "studio", "#14122b"
camera.position, camera.target = { 10, 8.5, 10 }, { 0, -0.5, 0 }

-- Notes are semitones above A. Change some and save: the tune plays on.
local CHORDS = { { 0, 7, 12, 15 }, { -4, 3, 12, 15 }, { 3, 10, 15, 19 }, { -2, 5, 14, 17 } }
local PATTERN, STEP = { 1, 2, 3, 4, 3, 2, 4, 3 }, 0.2

-- The note that was struck at that step, as it sounds at time t.
local function pluck(step, t, octave, decay)
  local chord = CHORDS[math.floor(step / #PATTERN) % #CHORDS + 1]
  local note = octave < 0 and chord[1] or chord[PATTERN[step % #PATTERN + 1]]
  local age = t - step * STEP
  local turn, fade = 2 * math.pi * 220 * 2 ^ (octave + note / 12) * age, math.exp(-decay * age)
  return math.sin(turn + 1.5 * fade * math.sin(2 * turn)) * fade * math.min(age * 300, 1)
end

local tune = sound {
  seconds = STEP * #PATTERN * #CHORDS,
  rate = 16000,
  sample = function(t)
    local step = math.floor(t / STEP)
    local bass = pluck(step - step % 4, t, -2, 6)
    return 0.4 * bass + 0.3 * (pluck(step, t, 0, 12) + pluck(step - 1, t, 0, 12))
  end,
}
local voice = tune:play { loop = true }
ui.slider(voice, "volume", 0, 1)

-- A ring for each band of the spectrum, with the bass in the middle.
local rings = {}
for band = 1, 8 do
  rings[band] = group { spin = band % 2 == 0 and 5 or -5 }
  for i = 1, 5 * band do
    local angle = 360 * i / (5 * band)
    local place = mat4.rotate(angle, { 0, 1, 0 }) * vec3(0.9 * band, 0, 0)
    cube { parent = rings[band], position = place, angle = angle, scale = 0.62 }
  end
end

on_update(function(dt)
  local levels = voice:spectrum(12)
  for band, ring in ipairs(rings) do
    ring.y = math.max(5 * math.sqrt(levels[band]), ring.y - 6 * dt) -- leap up, and sink back
    ring.color = hsv(225 + 65 * ring.y, 0.62, 1)
  end
end)
