// For the surface buffer: where there is water, it is what reflects. Include it after wet/water.glsl and finish.glsl.

void trace_water(Surface surface, inout uint finish, inout vec4 reflectance) {
    Water water = water_on(surface);
    if (traces_water(surface, water)) {
        finish = pack_finish(water.normal, water.roughness);
        float share = water_coat(water, towards_eye(surface.position)).albedo * surface.occlusion;
        reflectance = vec4(vec3(sqrt(share)), 1.0);
    }
}
