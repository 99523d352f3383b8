// Where rain arrives. The scene's depth along its slant is among the shadow maps, as a sun's is, in one or two
// cascades. Include it after shadows.glsl.
#ifndef SHELTER_GLSL
#define SHELTER_GLSL

// A point as the finest map that holds it sees it.
struct Sheltered {
    vec3 at;           // In texels, and then its depth.
    float layer;       // Below 0 beyond the maps, where nothing shelters.
    float texel;       // In metres.
    float texel_depth; // The depth of a texel's width.
};

Sheltered shelter_place(vec3 position) {
    Sheltered place = Sheltered(vec3(0.0), -1.0, 0.0, 0.0);
    vec3 along_axes = position * shadows.shelter.axes;
    for (int c = shadows.shelter.end_of_cascades - 1; c >= shadows.shelter.first_cascade; c--) {
        vec3 off_centre = position - shadows.cascades[c].centre;
        float texel = 1.0 / shadows.cascades[c].texels_per_metre, texel_depth = shadows.shelter.depth_scale * texel;
        vec3 at = along_axes * shadows.cascades[c].texels_per_metre;
        if (dot(off_centre, off_centre) * shadows.cascades[c].inverse_radius_squared < 1.0)
            place = Sheltered(vec3(at.xy, at.z * texel_depth) + shadows.cascades[c].origin,
                              shadows.cascades[c].layer, texel, texel_depth);
    }
    return place;
}

// The share of the rain that reaches a point in the air. It takes no derivatives, so any stage may ask.
float rain_in_air(vec3 position) {
    Sheltered place = shelter_place(position);
    float share = 1.0;
    if (place.layer >= 0.0) share = shadow_tap(Receiver(place.at.xy, place.layer, place.at.z, vec2(0.0)), vec2(0.0));
    return share;
}

// The same for a surface, with a soft edge. `shift` moves the point on the map, in texels along the world's axes.
float rain_on_surface(vec3 position, vec3 normal, vec3 shift) {
    const float radius = 2.0;
    Sheltered place = shelter_place(position);
    float share = 1.0;
    if (place.layer >= 0.0) {
        vec3 n = normal * shadows.shelter.axes, moved = shift * shadows.shelter.axes;
        Receiver receiver = Receiver(place.at.xy + moved.xy, place.layer, place.at.z + moved.z * place.texel_depth,
                                     n.xy * (place.texel_depth / max(-n.z, 0.5)));
        if (has_tent_filter)
            share = built_in_filter(receiver, radius);
        else
            share = narrow_filter(receiver, radius);
    }
    return share;
}
#endif
