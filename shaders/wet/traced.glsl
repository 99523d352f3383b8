// For the surface buffer: on wet ground, it is the water that reflects. Include it after wet/water.glsl and finish.glsl.

// Only ground below the eye counts, so the passes that follow can keep below the horizon. It takes derivatives.
void trace_water(Surface surface, inout uint finish, inout vec4 reflectance) {
    const float least_cover = 0.2;
    float footprint = footprint_at(surface.position);
    vec3 to_eye = towards_eye(surface.position);
    if (surface.smooth_normal.y > LEAST_LEVEL && to_eye.y > 0.0) {
        Water water = film_on(surface, footprint);
        if (water.film * (1.0 - surface.metallic) + water.puddle > least_cover) {
            finish = pack_finish(water.normal, water.roughness);
            reflectance = vec4(vec3(sqrt(water_coat(water, to_eye).albedo * surface.occlusion)), 1.0);
        }
    }
}
