---@meta
-- Scene and camera
--
-- Places on the screen are logical pixels from the top left.

--- The whole scene.
---@type Scene
scene = ...

--- The settings, the clock and the nodes as a whole.
---@class Scene
--- `"studio"` has real light, metal, a sky and soft shadows. Default: `"plain"`.
---@field look "plain"|"studio"
--- The colour behind everything. In the studio look the sky lies there until this is set, and
--- again once it is set to nil. Default: `{ 0.09, 0.1, 0.13 }`.
---@field background Paint|nil
--- What lights the studio look from all around: a colour, a panorama or its path, or a cube map.
--- Nil is a soft daylight. Default: `nil`.
---@field sky Paint|Texture|nil
--- Multiplies all light in the studio look. Default: `1`.
---@field exposure number
--- `"neutral"` eases bright light into white, and `"none"` clips it. Default: `"neutral"`.
---@field tone_mapping "neutral"|"none"
--- How much what is brighter than white glows, in the studio look. 0 is off. Default: `1`.
---@field bloom number
--- How much corners and contacts darken the studio look's sky light. 0 is off. Default: `1`.
---@field occlusion number
--- Hides what is far from the eye. Default: `nil`.
---@field fog Fog|nil
--- Light that reaches every surface in the plain look, as a number or a colour. Default: `0.3`.
---@field ambient number|Paint
--- True draws everything as edges, as F4 does. Default: `false`.
---@field wireframe boolean
--- False draws both sides of everything, in the order of creation. Default: `true`.
---@field depth_test boolean
--- Materials whose shaders redraw the whole picture, in order, under the HUD. Default: `{}`.
---@field effects Material[]
--- The window's title. If empty, it is made from the scene's name. Default: `""`.
---@field title string
--- `{ width, height }` of the window or picture; `--size` wins. Default: `{ 1280, 720 }`.
---@field size integer[]
--- Whether the view cube shows. Default: `true`.
---@field view_cube boolean
--- What pulls on bodies, in units a second squared. Default: `{ 0, -9.81, 0 }`.
---@field gravity Vector
--- The clock, in seconds. At the top level of a reload it is the time that carries over.
---@field time number
--- How fast the clock runs; 0 or more. Default: `1`.
---@field speed number
--- True stops the clock, as F6 does. Input handlers and widgets still work. Default: `false`.
---@field paused boolean
--- Read only. Of the picture, in logical pixels.
---@field width number
--- Read only. Of the picture, in logical pixels.
---@field height number
--- Read only. How many nodes there are.
---@field count integer
--- Read only. A new list of the nodes that have no parent.
---@field children AnyNode[]
local Scene = {}

--- A node with that `name`, or nil.
---@param name string
---@return AnyNode?
function Scene:find(name) end

--- The nearest surface under a place on the screen, or nil.
---@param x number
---@param y number
---@return Hit?
function Scene:pick(x, y) end

--- The nearest surface along a ray, or nil.
---@param origin Vector
---@param direction Vector
---@param options? RayOptions
---@return Hit?
function Scene:raycast(origin, direction, options) end

--- Takes `child` from its parent, without moving it.
---@param child Node
function Scene:attach(child) end

--- Starts again from nothing after this frame, as F5 does.
function Scene:restart() end

--- Closes the window, or ends a render early, after this frame.
function Scene:quit() end

--- What a ray may hit.
---@class RayOptions
--- How far it reaches. Without this it has no end.
---@field range? number
--- A node or a list of nodes that it passes through, with all that is in them.
---@field ignore? Node|Node[]
---@field [string] NoSuchOption

--- Where a ray met a surface. Hidden nodes, grids, axes, labels and lights are never hit.
--- A click or `pick` may hit a panel, and `point` is then in pixels from its top left.
---@class Hit
--- What was hit.
---@field node Solid|Cube|Shape|Model|Stroke|Panel
--- Where, in the world.
---@field point Vec3
--- The way that the surface faces there, in the world.
---@field normal Vec3
--- How far along the ray.
---@field distance number

--- The scene's one camera.
---@type Camera
camera = ...

--- The eye, the lens and the controls.
---@class Camera
--- The eye. If the script sets none, a three-quarter view is fitted to the scene once.
---@field position Vector
--- The point that it looks at and orbits. Default: `{ 0, 0, 0 }`.
---@field target Vector
--- Which way is up. Default: `{ 0, 1, 0 }`.
---@field up Vector
--- The vertical field of view, between 0 and 180. Default: `45`.
---@field fov number
--- The nearest distance that shows. It follows the scene until set, and again once set to nil.
---@field near number
--- The farthest distance that shows. It follows the scene until set, and again once set to nil.
---@field far number
--- The kind of lens. Default: `"perspective"`.
---@field projection "perspective"|"orthographic"
--- What an orthographic view spans. Until set, it is what `fov` spans at the target.
---@field height number
--- What the mouse and keys do to it. Default: `"orbit"`.
---@field controls "orbit"|"trackball"|"fly"|"none"
--- From view space to clip space. Setting one overrides the lens, and nil restores it.
---@field projection_matrix Mat4
--- Read only. From the world to view space.
---@field view_matrix Mat4
--- Read only. The way that it looks, of length 1.
---@field forward Vec3
--- Read only. The picture's right in the world, of length 1.
---@field right Vec3
local Camera = {}

--- Shifts both `position` and `target`.
---@param offset Vector
function Camera:move(offset) end

--- Looks around from where it is. Positive angles look left and up.
---@param yaw number
---@param pitch? number
function Camera:turn(yaw, pitch) end

--- Swings the eye round the target, over the poles too. Positive angles take it right and up.
---@param yaw number
---@param pitch? number
function Camera:orbit(yaw, pitch) end

--- Adds to `fov`, within 1..179. An orthographic `height` changes in step.
---@param degrees number
function Camera:zoom(degrees) end

--- Frames a node, or the whole scene.
---@param node? Node|Scene
function Camera:fit(node) end

--- Looks from a side, or from a blend such as `"top front right"`. Target and distance stay.
--- `front` is +z, `right` is +x and `top` is +y.
---@param side "front"|"back"|"right"|"left"|"top"|"bottom"|string
function Camera:view(side) end

--- Where a point of the world is on the screen, and its depth in 0..1.
---@param point Vector
---@return number x
---@return number y
---@return number depth
function Camera:project(point) end

--- The ray through a place on the screen.
---@param x number
---@param y number
---@return Vec3 origin
---@return Vec3 direction
function Camera:ray(x, y) end

--- Follows a point of a node, its origin unless given, through every space.
---@param node Node
---@param point? Vector
---@return Trace
function Camera:trace(node, point) end

--- A second camera, for a canvas. It is like this one but for the options, which are its
--- properties. Its matrices and pixels are those of the canvas that took it last.
---@param options? CameraOptions
---@return Camera
function Camera:clone(options) end

---@class (partial) CameraOptions: Camera
---@field [string] NoSuchOption

--- One point in six spaces.
---@class Trace
--- In the node's own space.
---@field object Vec3
--- After the model matrix.
---@field world Vec3
--- After the view matrix.
---@field view Vec3
--- After the projection matrix: x, y, z and w.
---@field clip number[]
--- After dividing by w. What shows is within -1..1.
---@field ndc Vec3
--- In pixels from the bottom left, as OpenGL counts, with the depth as z.
---@field window Vec3

--- For `scene.fog`. It thickens evenly with the distance from the eye.
---@class Fog
--- Default: that of what lies behind.
---@field color? Paint
--- Where it begins. Default: `0`.
---@field near? number
--- Where it hides everything. Default: `50`.
---@field far? number
