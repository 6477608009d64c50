---@meta
-- Canvases
--
-- [Canvases and effects](effects.md) shows them at work.

--- A texture that is drawn in each frame, before the scene. Canvases draw in the order made, and
--- one that shows itself or a later one sees that one's last frame.
---@param options? CanvasOptions
---@return Canvas
function canvas(options) end

--- What can be set on a canvas, at any time.
---@class CanvasProperties
--- From `camera:clone`. With nil it is the scene's. Default: `nil`.
---@field camera Camera|nil
--- Drawn here with all that is under it, even if it is hidden. With nil it is the whole scene.
--- Default: `nil`.
---@field shows Node|nil
--- In place of every node's own. Default: `nil`.
---@field material Material|nil
--- With nil it is the scene's. Default: `nil`.
---@field background Paint|nil

--- What a canvas is made with.
---@class (partial) CanvasOptions: CanvasProperties
--- In pixels, up to 16,384. If one side is left out it is square, and with neither it has 512.
---@field width? integer
--- In pixels, up to 16,384.
---@field height? integer
--- `"float"` keeps numbers outside 0..1, and `"depth"` has only the depth. Default: `"color"`.
---@field format? "color"|"float"|"depth"
--- Default: `"linear"`.
---@field filter? "linear"|"nearest"
--- Default: `"clamp"`.
---@field wrap? "repeat"|"clamp"|"mirror"
--- Default: `false`.
---@field mipmaps? boolean
---@field [string] NoSuchOption

--- It serves wherever a texture does.
---@class Canvas: Texture, CanvasProperties
--- Read only. As it was made.
---@field format "color"|"float"|"depth"
