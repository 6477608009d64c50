local expect = require "expect"

local function sine(hertz, amplitude)
  return function(t) return (amplitude or 1) * math.sin(2 * math.pi * hertz * t) end
end

local function looping(sample, options)
  options = options or {}
  options.loop = true
  return sound({ seconds = 0.1, sample = sample }):play(options)
end

local function strongest(bands)
  local best = 1
  for i, value in ipairs(bands) do
    if value > bands[best] then best = i end
  end
  return best
end

local function band_of(hertz, count) return math.ceil(count * math.log(hertz / 40, 400)) end

expect.case("the level of a sine is its amplitude times the volume", function()
  local voice = looping(sine(440, 0.8), { volume = 0.5 })
  expect.near(voice.level, 0.4, 0.002)
  voice.volume = 10
  expect.equal(voice.level, 1)
  voice:stop()
  expect.equal({ voice.done, voice.level, voice:spectrum(2) }, { true, 0, { 0, 0 } })
end)

expect.case("the spectrum has each sine in its band, and follows the pitch", function()
  local low, high = sine(500, 0.6), sine(5000, 0.3)
  local voice = looping(function(t) return low(t) + high(t) end)
  local wanted = { 0, 0, 0, 0, 0, 0, 0, 0 }
  wanted[band_of(500, 8)], wanted[band_of(5000, 8)] = 0.6, 0.3
  expect.near(voice:spectrum(8), wanted, 0.01)
  voice.pitch = 2
  expect.equal(strongest(voice:spectrum(40)), band_of(1000, 40))
  expect.equal(#voice:spectrum(), 16)
end)

expect.case("notes have their pitch", function()
  for note, hertz in pairs { A5 = 880, c6 = 1046.5, ["F#6"] = 1480, Bb7 = 3729.3, b5 = 987.8 } do
    expect.near(strongest(beep(note):spectrum(200)), band_of(hertz, 200), 1)
  end
  for _, note in ipairs { "H4", "A", "A44", "", " 4", "440" } do
    expect.fails("a note such as", beep, { pitch = note })
  end
end)

expect.case("a loud sample is scaled down, and a senseless one refused", function()
  expect.near(looping(sine(440, 3), { volume = 0.5 }).level, 0.5, 0.002)
  for pattern, value in pairs { NaN = 0 / 0, ["1e%+09"] = 1e9, inf = 1 / 0, string = "1" } do
    expect.fails(
      pattern .. ".*at t = 0.05",
      looping,
      function(t) return t < 0.05 and 0 or value end
    )
  end
  expect.fails("not nil, at t = 0", looping, function() end)
  expect.fails("seconds must be", sound, { seconds = 0, sample = math.sin })
  expect.fails("volume must be", beep, { volume = 1e9 })
  expect.fails("pitch must be a factor", looping, math.sin, { pitch = 440 })
end)

expect.case("a voice stays where its node was", function()
  local node = cube { x = 2 }
  local voice = beep { at = node }
  expect.equal(voice.at, node)
  node:remove()
  expect.equal(voice.at, vec3(2, 0, 0))
  expect.fails("at is a node that was removed", beep, { at = node })
  expect.fails("at must be a node or a point", beep, { at = 3 })
  voice.at = nil
  expect.equal(voice.at, nil)
end)

expect.case("a loop from the top level has played since t = 0", function()
  local loop, once = looping(math.sin, { pitch = 2 }), beep()
  scene.time = 0.07
  after(0, function()
    expect.near({ loop.time, once.time }, { 0.04, 0 }, 1e-9)
    expect.equal(once.done, false)
  end)
end)
