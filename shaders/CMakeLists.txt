# The engine's own shaders. A variant is a set of constants that the cpu back end compiles on its own, for speed.
set(lit "has_normals=1,has_environment=1")
set(mapped "${lit},has_uvs=1,has_base_color_map=1")
set(bumped "${mapped},has_tangents=1,has_normal_map=1,has_metallic_roughness_map=1")
pc_add_shader(petrichor_objects mesh mesh.vert mesh.frag VARIANTS
    "${lit}"
    "${mapped}"
    "${bumped},has_packed_occlusion=1"
    "${bumped},has_occlusion_map=1,has_emissive_map=1")

set(picture "finishes=1,encodes=1,has_background=1")
pc_add_shader(petrichor_objects tonemap fullscreen.vert tonemap.frag VARIANTS
    "${picture}"
    "${picture},has_falloff=1"
    "has_history=1")

pc_add_shader(petrichor_objects antialias fullscreen.vert antialias.frag)
pc_add_shader(petrichor_objects convolve fullscreen.vert convolve.frag)
pc_add_shader(petrichor_objects quad quad.vert quad.frag)
pc_add_shader(petrichor_objects sky sky.vert sky.frag)
