---@meta
-- Bodies
--
-- A node with a `body` falls, collides or stands in the way, in the shape that it draws. See
-- [Bodies](bodies.md).

--- For all the kinds that have `SolidProperties`.
---@class BodyProperties
--- `true` or `"dynamic"` falls and collides, and reads as the second. `"static"` stays.
--- `"kinematic"` is moved by the script or by `spin`, and pushes others. Default: `false`.
---@field body boolean|"dynamic"|"static"|"kinematic"
--- How hard it is to push, whatever its size. Default: `1`.
---@field mass number
--- 0 slips as on ice. A pair has the square root of their product. Default: `0.5`.
---@field friction number
--- The share of its speed with which it rebounds, up to 1. A pair takes the larger. Default: `0`.
---@field bounce number
--- How fast it slows by itself, as in air. At 1 it loses 63% in each second. Default: `0`.
---@field damping number
--- True lets it turn only about the world's y, so that it never tips over. Default: `false`.
---@field upright boolean
--- True reports touches, and stops nothing. Default: `false`.
---@field sensor boolean
--- In the world, in units a second. Only a dynamic body's can be set. Default: `{ 0, 0, 0 }`.
---@field velocity Vector
--- The same for turning, in degrees a second about the world's axes. Default: `{ 0, 0, 0 }`.
---@field angular_velocity Vector

--- What those kinds can do.
---@class Body
local Body = {}

--- Adds `impulse / mass` to a dynamic body's velocity. At a `point` of the world, it turns it too.
---@param impulse Vector
---@param point? Vector
function Body:push(impulse, point) end

--- Whether two shapes intersect, as they are turned and scaled. Neither needs a body.
---@param other Node
---@return boolean
function Body:overlaps(other) end

--- As `move`, until a body stops it, and then along that body. It needs no body of its own. `hit`
--- is the first body that it met, not counting the ground under it if there was any other. `ground`
--- is one that it met on a slope of 50 degrees or less.
---@param offset Vector
---@return Hit? hit
---@return Hit? ground
function Body:slide(offset) end

--- Calls `handler` once as each other body begins to touch the body `node`.
---@param node Node
---@param handler fun(other: Solid, contact: Contact)
---@return Handler
function on_touch(node, handler) end

--- Calls `handler` as such a touch ends, which it also does if `other` is removed.
---@param node Node
---@param handler fun(other: Solid)
---@return Handler
function on_touch_end(node, handler) end

--- How a touch began.
---@class Contact
--- Where, in the world.
---@field point Vec3
--- Of length 1, toward the node whose handler it is.
---@field normal Vec3
--- At which the two came together.
---@field speed number

--- Joins two bodies as they stand now, or one to the world. Only a spring's ends still collide.
---@param options JointOptions
---@return Hinge|Spring
function joint(options) end

--- These, and the properties that can be set on that kind of joint.
---@class JointOptions
--- A body.
---@field a Node
--- Another. Without it, `a` is joined to the world.
---@field b? Node
--- Without this it is `"ball"`, or `"hinge"` if there is an `axis`.
---@field kind? "hinge"|"ball"|"spring"|"fixed"
--- The pivot, in the world; else halfway between them. A spring runs from the centre of `a` to
--- here, or else to the centre of `b`.
---@field at? Vector
--- What a hinge turns about, in the world; else +y.
---@field axis? Vector
--- See `Hinge`.
---@field motor? number
--- See `Hinge`.
---@field strength? number
--- See `Hinge`.
---@field limits? number[]
--- See `Spring`.
---@field stiffness? number
--- See `Spring`.
---@field damping? number
--- See `Spring`.
---@field length? number
---@field [string] NoSuchOption

--- What every joint has.
---@class Joint
--- Read only. The first body.
---@field a Solid
--- Read only. The second, or nil for the world.
---@field b Solid|nil
--- Read only. `"hinge"`, `"ball"`, `"spring"` or `"fixed"`.
---@field kind string
--- Read only. Whether it or one of its bodies has been removed.
---@field removed boolean
local Joint = {}

--- Lets the two go.
function Joint:remove() end

--- A joint that turns about one axis.
---@class Hinge: Joint
--- Degrees a second at which it turns `a`. 0 is a brake, and nil leaves it free. Default: `nil`.
---@field motor number|nil
--- The most torque that the motor has. Default: `1000`.
---@field strength number
--- The least and the most `angle`, such as `{ -90, 90 }`. Default: `nil`.
---@field limits number[]|nil
--- Read only. How far `a` has turned about the axis since the joint was made, from -180 to 180.
---@field angle number

--- A joint that pulls and pushes.
---@class Spring: Joint
--- The force for each unit by which it is stretched. Default: `50`.
---@field stiffness number
--- The force against each unit a second at which it stretches. Default: `0.5`.
---@field damping number
--- At which it rests. At first, that at which it was made.
---@field length number
