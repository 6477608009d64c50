---@meta
-- Vectors, matrices and colours
--
-- These cannot be changed: write `node.y = 1` and not `node.position.y = 1`. They compare with
-- `==`, but as a table's key each is an object of its own, so look a place up by its text:
-- `blocks[tostring(place)]`. Setting any property to NaN or infinity is an error.

--- Wherever a vector is wanted: a `Vec3`, `{ 1, 2, 3 }` or `{ x = 1, y = 2, z = 3 }`. A property
--- always reads as a `Vec3`.
---@alias Vector Vec3|number[]|{ x: number, y: number, z: number }

--- Wherever a colour is wanted: a `Color`, a CSS name, `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, or
--- `{ r, g, b }` or `{ r, g, b, a }` in 0..1. Values are used as written, with no gamma step. A
--- property always reads as a `Color`.
---@alias Paint Color|string|number[]|Vec3|{ r: number, g: number, b: number, a: number? }

--- A vector from three numbers, from two with z = 0, from one for all three, or from a list.
--- With no arguments it is zero.
---@param x? number|Vector
---@param y? number
---@param z? number
---@return Vec3
function vec3(x, y, z) end

--- `+`, `-`, `*` and `/` work part by part, with a vector or a number on either side. The parts
--- also read as `[1]` to `[3]`.
---@class Vec3
--- Read only. The first part.
---@field x number
--- Read only. The second part.
---@field y number
--- Read only. The third part.
---@field z number
---@field [integer] number
---@operator add: Vec3
---@operator sub: Vec3
---@operator mul: Vec3
---@operator div: Vec3
---@operator unm: Vec3
---@operator concat: string
local Vec3 = {}

--- How long it is.
---@return number
function Vec3:length() end

--- How far it is from another point.
---@param other Vector
---@return number
function Vec3:distance(other) end

--- The same direction at length 1. Zero stays zero.
---@return Vec3
function Vec3:normalized() end

--- The dot product.
---@param other Vector
---@return number
function Vec3:dot(other) end

--- The cross product.
---@param other Vector
---@return Vec3
function Vec3:cross(other) end

---@class Mat4Makers
--- Makes matrices.
mat4 = {}

--- The matrix that changes nothing.
---@return Mat4
function mat4.identity() end

--- A move.
---@param offset Vector
---@return Mat4
function mat4.translate(offset) end

--- A turn, anticlockwise as seen from the tip of `axis`.
---@param degrees number
---@param axis Vector
---@return Mat4
function mat4.rotate(degrees, axis) end

--- A stretch by one factor or three.
---@param factor Vector|number
---@return Mat4
function mat4.scale(factor) end

--- A view matrix. `up` is +y unless given.
---@param eye Vector
---@param target Vector
---@param up? Vector
---@return Mat4
function mat4.look_at(eye, target, up) end

--- A perspective projection. `fov` is vertical, and `aspect` is width over height.
---@param fov number
---@param aspect number
---@param near number
---@param far number
---@return Mat4
function mat4.perspective(fov, aspect, near, far) end

--- A parallel projection of that box.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return Mat4
function mat4.orthographic(left, right, bottom, top, near, far) end

--- A perspective through a window in the near plane that need not be centred, as of `glFrustum`.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return Mat4
function mat4.frustum(left, right, bottom, top, near, far) end

--- Any matrix, from four lists of four numbers.
---@param row1 number[]
---@param row2 number[]
---@param row3 number[]
---@param row4 number[]
---@return Mat4
function mat4.from_rows(row1, row2, row3, row4) end

--- `a * b` applies `b` first. `m * point` gives a `Vec3`, divided by w, and `m * { x, y, z, w }`
--- gives a list of four. The cells also read as `[1]` to `[16]`, column by column.
---@class Mat4
---@field [integer] number
---@operator mul(Vec3): Vec3
---@operator mul(Mat4): Mat4
local Mat4 = {}

--- The matrix that undoes it. It is an error if there is none.
---@return Mat4
function Mat4:inverse() end

--- Its rows as columns.
---@return Mat4
function Mat4:transpose() end

--- One cell. Rows and columns count from 1.
---@param row integer
---@param column integer
---@return number
function Mat4:get(row, column) end

--- A colour from a hue in degrees. The other three are in 0..1, and are 1 unless given.
---@param hue number
---@param saturation? number
---@param value? number
---@param alpha? number
---@return Color
function hsv(hue, saturation, value, alpha) end

--- The parts are in 0..1, and also read as `[1]` to `[4]`.
---@class Color
--- Read only. Red.
---@field r number
--- Read only. Green.
---@field g number
--- Read only. Blue.
---@field b number
--- Read only. Alpha, where 1 is opaque.
---@field a number
---@field [integer] number

--- `value`, held within `low` and `high`, or with neither within 0..1. Integers stay integers.
---@generic N: number
---@param value N
---@param low? number
---@param high? number
---@return N
function clamp(value, low, high) end

--- The number, vector or colour that is `share` of the way from `from` to `to`.
---@param from number|Vector|Paint
---@param to number|Vector|Paint
---@param share number
---@return any
function lerp(from, to, share) end

--- Where `value` would be between `to_low` and `to_high`. It goes on beyond both ends.
---@param value number
---@param from_low number
---@param from_high number
---@param to_low number
---@param to_high number
---@return number
function remap(value, from_low, from_high, to_low, to_high) end

--- 0 up to `low`, 1 from `high` on, and a smooth rise between them, as in GLSL.
---@param low number
---@param high number
---@param value number
---@return number
function smoothstep(low, high, value) end

--- Smooth noise in -1..1 that varies over about one unit, and is the same on every run. Missing
--- coordinates are 0. A number after a vector is `w`, as in `noise(point, t)`.
---@param x number|Vector
---@param y? number
---@param z? number
---@param w? number
---@return number
function noise(x, y, z, w) end
