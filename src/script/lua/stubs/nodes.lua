---@meta
-- Nodes
--
-- A node is one thing in the scene. Its constructor takes a table of any properties that can be
-- set, or nothing: `cube { x = 2, color = "teal" }`. The world is right-handed, with +y up and +z
-- toward the viewer. Angles are in degrees and times in seconds.

--- A cube of edge 1 around the origin. Each face shows the whole texture, upright from outside.
---@param options? CubeOptions
---@return Cube
function cube(options) end

--- A ball of diameter 1.
---@param options? SolidOptions
---@return Solid
function sphere(options) end

--- A cylinder along y, 1 high and 1 across.
---@param options? SolidOptions
---@return Solid
function cylinder(options) end

--- A cone that points up, 1 high and 1 across.
---@param options? SolidOptions
---@return Solid
function cone(options) end

--- A ring around y, 1 across.
---@param options? SolidOptions
---@return Solid
function torus(options) end

--- A square of side 1 in xz that faces +y, and shows from both sides.
---@param options? SolidOptions
---@return Solid
function plane(options) end

--- A node that draws nothing, and carries its children with it. Setting its `color`, `material` or
--- `texture` sets that of all that is in it, apart from lights. A node that joins it later takes
--- those for which it has none of its own.
---@param options? SolidOptions
---@return Solid
function group(options) end

--- A node that draws a mesh, from both sides. `shape(m)` and `shape { m }` set `mesh`.
---@param options? ShapeOptions|Mesh
---@return Shape
function shape(options) end

--- The contents of a model file, at its own size and origin. `model "x.glb"` sets `file`.
---@param options? ModelOptions|string
---@return Model
function model(options) end

--- A red x, a green y and a blue z line with a dot at each end, drawn over everything.
---@param options? AxesOptions
---@return Axes
function axes(options) end

--- A work plane of faint lines in xz. Bounds and fitting leave it out unless there is nothing else.
---@param options? GridOptions
---@return Grid
function grid(options) end

--- Text that faces the viewer, or stays put on the screen. `label "Hi"` sets `text`.
---@param options? LabelOptions|string|number
---@return Label
function label(options) end

--- A rectangle or a picture on the screen, which clicks can hit: see [Games](games.md#the-screen).
---@param options? PanelOptions
---@return Panel
function panel(options) end

--- A line between two points: 2 pixels wide, or with a `thickness` a rod.
---@param options? StrokeOptions
---@return Stroke
function line(options) end

--- A rod between two points, with a cone at `to`.
---@param options? StrokeOptions
---@return Stroke
function arrow(options) end

--- A light. While a scene has none, one follows the camera. There may be 256, 4 with shadows.
---@param options? LightOptions
---@return Light
function light(options) end

--- A node of whichever kind.
---@alias AnyNode Solid|Cube|Shape|Model|Axes|Grid|Label|Light|Panel|Stroke

--- What can be set on every node. Its local matrix scales, turns by `angle` about `axis`, turns by
--- `rotation`, and then moves to `position`.
---@class NodeProperties
--- Its place in its parent's space. Default: `{ 0, 0, 0 }`.
---@field position Vector
--- The first part of `position`. Default: `0`.
---@field x number
--- The second part of `position`. Default: `0`.
---@field y number
--- The third part of `position`. Default: `0`.
---@field z number
--- Euler angles, applied about z, then x, then y. Default: `{ 0, 0, 0 }`.
---@field rotation Vector
--- What `angle` turns about, in the node's own space; any length but 0. Default: `{ 0, 1, 0 }`.
---@field axis Vector
--- The turn about `axis`. It reads as it is now. The top level sets it for t = 0. Default: `0`.
---@field angle number
--- Degrees a second by which `angle` grows, with no work for the script. Default: `0`.
---@field spin number
--- One factor or three, which may be negative or 0. It reads as a `Vec3`. Default: `1`.
---@field scale Vector|number
--- The local matrix. Setting an affine one overrides the properties above until one of them is set
--- again, or this is set to nil.
---@field matrix Mat4
--- Multiplies the material's colour. Alpha below 1 is see-through. Default: `"white"`.
---@field color Paint
--- False hides it and its children. Default: `true`.
---@field visible boolean
--- False lets clicks and rays pass through it and its children. Default: `true`.
---@field pickable boolean
--- The node that carries it. Setting this keeps the local transform. Default: `nil`.
---@field parent AnyNode|Node|Scene|nil
--- A name for `scene:find` and the inspector. Default: `nil`.
---@field name string|nil
--- A table for the script's own values, empty at first.
---@field data table<any, any>

--- What every node has.
---@class Node: NodeProperties
--- Read only. Its constructor's name, such as `"cube"`; but see `LightProperties`.
---@field kind string
--- Read only. A new list of its children, in the order in which they were added.
---@field children AnyNode[]
--- Read only. Its origin in the world.
---@field world_position Vec3
--- Read only. From its own space to the world.
---@field world_matrix Mat4
--- Read only. Its -z in the world, of length 1.
---@field forward Vec3
--- Read only. Its +x in the world, of length 1.
---@field right Vec3
--- Read only. Its +y in the world, of length 1.
---@field up Vec3
--- Read only. The `"file:line"` that made it.
---@field source string
--- Read only. Whether it has been removed. Nothing else about a removed node can be read.
---@field removed boolean
local Node = {}

--- Adds `offset` to `position`.
---@param offset Vector
function Node:move(offset) end

--- Turns it about its position. `axis` is in the parent's space, and is +y unless given.
---@param angle number
---@param axis? Vector
function Node:rotate(angle, axis) end

--- Aims its -z at a point of the world, or at another node.
---@param target Vector|Node
function Node:look_at(target) end

--- Adopts `child`, and rewrites the child's transform so that it stays where it is.
---@param child Node
function Node:attach(child) end

--- Copies it with its children, and a shallow copy of `data`, then sets `overrides` on the copy.
---@generic T
---@param self T
---@param overrides? table
---@return T
function Node:clone(overrides) end

--- Takes it and its children out of the scene for good.
function Node:remove() end

--- The lowest and the highest corner of the box around it and its children, in the world.
---@return Vec3 min
---@return Vec3 max
function Node:bounds() end

--- Calls `body` for each of its children in every frame, with the child's place among them, the
--- clock and the step, just as a loop over `children` in `on_update` would. If a child's result
--- depends only on that child and on values that `body` does not change, Mooncube compiles it to
--- vector code: see [Performance](performance.md#what-animate-compiles).
---@param body fun(child: Node, index: integer, t: number, dt: number)
---@return Handler
function Node:animate(body) end

--- Sets one property of all its children at once, in the order in which they were added. `values`
--- holds one number for each child, or three for `position`, `rotation` and `color`. For those and
--- `scale` it may hold one vector or colour for each instead.
---@param property "x"|"y"|"z"|"angle"|"scale"|"position"|"rotation"|"color"
---@param values number[]|Vector[]|Paint[]
function Node:assign(property, values) end
