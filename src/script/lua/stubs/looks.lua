---@meta
-- Materials, textures, meshes and shaders
--
-- Any number of nodes may share each of these. A path is relative to the file that names it.

--- How a surface looks. The options are its properties.
---@param options? MaterialOptions
---@return Material
function material(options) end

--- What can be set on a material, at any time.
---@class MaterialProperties
--- Multiplies the texture. Alpha below 1 is see-through. Default: `"white"`.
---@field color Paint
--- A texture, or a picture's path. Where the picture is transparent, so is the surface.
--- Default: `nil`.
---@field texture Texture|string|nil
--- A second picture, whose red, green and blue are blended in. Default: `nil`.
---@field texture2 Texture|string|nil
--- The share of `texture2`, clamped to 0..1. Default: `0.5`.
---@field mix number
--- How often the textures repeat: a number, or `{ u, v }`. Default: `1`.
---@field tile number|number[]
--- A colour of its own, added to what the lights give. Default: `"black"`.
---@field emissive Paint
--- Multiplies `emissive`. Default: `1`.
---@field glow number
--- True ignores the lights. Lines, points and wireframes always do. Default: `false`.
---@field unlit boolean
--- In the studio look, 1 is metal and 0 is anything else. Default: `0`.
---@field metallic number
--- In the studio look, from 0 for a mirror's finish to 1 for a matt one. Default: `0.5`.
---@field roughness number
--- In the studio look, a picture of bumps: red is right, green is up, and blue is out.
--- Default: `nil`.
---@field normal_map Texture|string|nil
--- How deep those bumps are. Default: `1`.
---@field normal_scale number
--- In the studio look, its green multiplies `roughness`, and its blue `metallic`. Default: `nil`.
---@field metallic_roughness_map Texture|string|nil
--- In the studio look, its red is the share of the sky's light that arrives. Default: `nil`.
---@field occlusion_map Texture|string|nil
--- How much that picture counts, from 0 to 1. Default: `1`.
---@field occlusion_strength number
--- Multiplies `emissive`. Default: `nil`.
---@field emissive_map Texture|string|nil
--- In the plain look, above 0 there is a highlight, which tightens as this grows. Default: `0`.
---@field shininess number
--- True draws only the edges, in the colour and without the textures. Default: `false`.
---@field wireframe boolean
--- True also draws the inside of the built-in solids. Default: `false`.
---@field double_sided boolean
--- False draws it over everything else. Default: `true`.
---@field depth_test boolean
--- False hides nothing that is drawn later, and a solid node is then drawn first, as a backdrop.
--- With nil, only solid nodes write their depth. Default: `nil`.
---@field depth_write boolean|nil
--- Which side of each triangle is left out. With nil, it is the inside of the built-in solids.
--- Default: `nil`.
---@field cull "back"|"front"|"none"|nil
--- How it is mixed with what lies behind. With nil, by alpha if it is see-through. Default: `nil`.
---@field blend "alpha"|"add"|"multiply"|nil
--- Marks the pixels that it covers, or keeps to the marks of nodes made earlier. Default: `nil`.
---@field stencil Stencil|nil
--- Of lines and wireframes, in pixels. Default: `1`.
---@field line_width number
--- The diameter of points, which are round, in pixels. Default: `1`.
---@field point_size number
--- GLSL in place of the built-in shading, or as a part of it. Default: `nil`.
---@field shader Shader|nil
--- A live table of the shader's values: numbers, booleans, vectors, colours, matrices, textures,
--- and lists and tables of those.
---@field uniforms table<string, any>

---@class Material: MaterialProperties
---@class (partial) MaterialOptions: MaterialProperties
---@field [string] NoSuchOption

--- Each pixel has a mark from 0 to 255, which is 0 at the start of a frame.
---@class Stencil
--- The mark to leave.
---@field write? integer
--- Draws only where the mark is so, compared with `value`.
---@field test? "equal"|"not_equal"
--- With `write` too, the two must be the same.
---@field value? integer
---@field [string] NoSuchOption

--- A picture from a PNG, JPEG, WebP, BMP, TGA, GIF or HDR file, or one that a function paints. The
--- paths `builtin:crate`, `builtin:moon`, `builtin:checker` and `builtin:uv` always work.
---@param source string|Painting|CubeMap
---@param sampling? Sampling
---@return Texture
function texture(source, sampling) end

--- How a texture is read.
---@class Sampling
--- `"nearest"` keeps pixels square. Default: `"linear"`.
---@field filter? "linear"|"nearest"
--- What lies outside 0..1. Default: `"repeat"`.
---@field wrap? "repeat"|"clamp"|"mirror"
--- Whether smaller copies keep it smooth from afar. Default: `true`.
---@field mipmaps? boolean
---@field [string] NoSuchOption

--- A picture to compute.
---@class Painting: Sampling
--- In pixels, up to 16,384.
---@field width integer
--- In pixels, up to 16,384.
---@field height integer
--- Gives a colour, its three or four parts, or one number for a grey. (0, 0) is the bottom left.
---@field pixel fun(x: integer, y: integer): Paint|number, number?, number?, number?

--- Six pictures around a cube, for a shader's `samplerCube`.
---@class CubeMap: Sampling
--- Square and of one size, in the order right, left, top, bottom, front, back, or by those names.
--- They lie toward +x, -x, +y, -y, +z and -z, as in OpenGL.
---@field faces (Texture|string)[]|table<string, Texture|string>

--- A picture that is ready to draw. Its coordinates run from (0, 0) at the bottom left to (1, 1).
---@class Texture
--- Read only. In pixels.
---@field width integer
--- Read only. In pixels.
---@field height integer
--- Read only. As it was made.
---@field filter "linear"|"nearest"
--- Read only. As it was made.
---@field wrap "repeat"|"clamp"|"mirror"
--- Read only. As it was made.
---@field mipmaps boolean

--- Geometry from lists, for `shape` to draw.
---@param lists MeshLists
---@return Mesh
function mesh(lists) end

--- Each list holds one vector or colour for each vertex, or else all their numbers in a row.
---@class MeshLists
--- `{ x, y, z }` or `{ x, y }`. A new mesh needs these.
---@field positions? Vector[]|number[]
--- Computed if left out.
---@field normals? Vector[]|number[]|false
--- `{ u, v }`, the place in the texture.
---@field uvs? Vector[]|number[]|false
--- White if left out. A flat list has three numbers for each vertex.
---@field colors? Paint[]|number[]|false
--- Vertices by number, from 1, flat or grouped as `{ { 1, 2, 3 } }`. If left out, they are
--- taken in order.
---@field indices? integer[]|integer[][]|false
--- How the vertices are joined. Default: `"triangles"`.
---@field mode? MeshMode
--- Further inputs of a vertex stage, by name, with one to four numbers for each vertex.
---@field attributes? table<string, number[]|Vector[]|Paint[]|false>
--- All the numbers of one vertex, then all of the next, as `layout` says.
---@field vertices? number[]
--- The parts of a vertex: `"position"`, `"normal"`, `"uv"`, `"color"`, `"tangent"`, `"bitangent"`,
--- or a name with its size, such as `{ "position", 2 }` or `{ "aHeat", 1 }`.
---@field layout? (string|(string|integer)[])[]
--- 0 for indices that count as OpenGL's do. Default: `1`.
---@field first_index? 0|1
---@field [string] NoSuchOption

--- The ways to join vertices.
---@alias MeshMode "triangles"|"strip"|"lines"|"line_strip"|"points"

--- A mesh of `nu` by `nv` cells, from a function of u and v in 0..1 that gives x, y, z or a vector.
--- It faces along the cross product of the u and v directions. `nu` is 32 unless given, and `nv`
--- is `nu`.
---@param point fun(u: number, v: number): number|Vector, number?, number?
---@param nu? integer
---@param nv? integer
---@return Mesh
function surface(point, nu, nv) end

--- Geometry that is ready to draw.
---@class Mesh
--- Read only. How its vertices are joined.
---@field mode MeshMode
--- Read only. How many positions it has.
---@field vertex_count integer
local Mesh = {}

--- Replaces the lists that are given, at any length, and drops those given as false. With a
--- function it is rebuilt as by `surface`, and keeps its numbers of cells unless they are given.
---@param change MeshLists|(fun(u: number, v: number): number|Vector, number?, number?)
---@param nu? integer
---@param nv? integer
---@return Mesh
function Mesh:update(change, nu, nv) end

--- GLSL for a material's `shader`. It needs at least one stage, or else a `surface`.
---@param stages ShaderStages
---@return Shader
function shader(stages) end

--- Each stage is a file's path, or GLSL text, which is any string with `main(` in it.
---@class ShaderStages
--- If left out, Mooncube places the vertices, and nodes are still drawn in batches.
---@field vertex? string
--- If left out, the surface is unlit, in the colour and texture that the vertex stage passes on.
---@field fragment? string
--- The vertex stage's inputs, where their names do not tell.
---@field attributes? Attributes
--- In place of the stages: `void surface(inout Surface s)`, `vec3 displace(vec3 position)` or
--- both. The built-in shading calls them, so lights, shadows and fog stay.
---@field surface? string
---@field [string] NoSuchOption

--- The name of the vertex stage's input that gets each list.
---@class Attributes
--- If left out, a name with `pos` in it.
---@field position? string
--- If left out, a name with `norm` in it.
---@field normal? string
--- If left out, a name with `col` in it.
---@field color? string
--- If left out, a name with `tex` or `uv` in it.
---@field uv? string
---@field [string] NoSuchOption

--- It has no properties. Its values go in the material's `uniforms`.
---@class Shader
