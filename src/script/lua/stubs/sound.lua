---@meta
-- Sound
--
-- Sound runs on the scene's clock: it stops while that is paused, and follows `scene.speed`.

--- Plays a tone at once. A pitch alone will do, as in `beep("C5")`.
---@param options? BeepOptions|number|string
---@return Voice
function beep(options) end

--- What `beep` takes.
---@class BeepOptions
--- In hertz, or a note such as `"A4"`, `"F#3"` or `"Bb5"`. Default: `440`.
---@field pitch? number|string
--- How long it lasts, up to 60. Default: `0.15`.
---@field seconds? number
--- Its shape. The pitch of noise is how bright it is. Default: `"sine"`.
---@field wave? "sine"|"square"|"saw"|"noise"
--- From 0 to 10. Default: `0.5`.
---@field volume? number
--- A node or a point, which is heard from the camera.
---@field at? Node|Vector
--- Within this distance of `at` it has its full volume, and at twice that, half. Default: `10`.
---@field reach? number

--- A sound from a WAV, Ogg Vorbis, MP3 or FLAC file, or one that a function computes.
---@param source string|ComputedSound
---@return Sound
function sound(source) end

--- What `sound` takes in place of a path.
---@class ComputedSound
--- Gives the value at each time, from -1 to 1, or two values for left and right. A sound that goes
--- beyond that is scaled down to fit.
---@field sample fun(t: number): number, number?
--- How long it lasts. Default: `1`.
---@field seconds? number
--- Samples a second. Fewer are quicker to compute, and sound duller. Default: `48000`.
---@field rate? integer

--- Samples, which any number of voices may play at once.
---@class Sound
--- Read only. How long it lasts.
---@field seconds number
local Sound = {}

--- Plays it from its start. A loop that the top level starts has been playing since t = 0, and so
--- plays on through a save.
---@param options? PlayOptions
---@return Voice
function Sound:play(options) end

--- What `play` takes.
---@class PlayOptions
--- From 0 to 10. Default: `1`.
---@field volume? number
--- A factor from 0 to 32: 2 is an octave up, and twice as fast. Default: `1`.
---@field pitch? number
--- True plays it until it is stopped. Default: `false`.
---@field loop? boolean
--- A node or a point, which is heard from the camera.
---@field at? Node|Vector
--- Within this distance of `at` it has its full volume, and at twice that, half. Default: `10`.
---@field reach? number

--- One playing of a sound. It plays on whether or not the script holds it.
---@class Voice
--- From 0 to 10.
---@field volume number
--- A factor from 0 to 32, for a beep too.
---@field pitch number
--- Where it is heard. Once its node is removed, it stays at that point.
---@field at Node|Vector|nil
--- The distance within which it has its full volume.
---@field reach number
--- Read only. Whether it repeats.
---@field loop boolean
--- Read only. Whether it has ended or been stopped.
---@field done boolean
--- Read only. How many seconds into its sound it is.
---@field time number
--- Read only. How loud it is just now, from 0 to 1. A sine's level is its volume.
---@field level number
local Voice = {}

--- Ends it, with no click.
function Voice:stop() end

--- The level of each of `bands` ranges of pitch, from 40 Hz up to 16 kHz. The default is 16.
---@param bands? integer
---@return number[]
function Voice:spectrum(bands) end
