// A terrain's surface, and the mesh that is drawn for it. src/land/terrain/draw.c fills all this. Places are in texels
// of the full map, and heights from 0 to 65535, unless metres are named.

layout(std140, set = 0, binding = 11) uniform Ground {
    vec2 eye;
    vec2 corner; // Where the first texel is, in metres.
    vec2 last;
    vec2 unpack; // From a texel's red and green to its value. Only a map with no use for green can be filtered.
    vec2 overview_texel, tile_texel;
    float lift_squared, base_cell, growth; // As pc_fineness_cell() has them.
    float finest_cell, coarsest_cell;
    float coarse_from;    // The size of cell from which vertices read the coarse map.
    float exact_until;    // And that up to which the mesh is as good as the surface.
    float spacing, scale; // In metres: between texels, and for one step of height.
    float to_coarse;
    float tile_size, tile_stride; // The stride is 0 if all tiles lie side by side in one layer.
    int table_row;
} ground;

layout(set = 1, binding = 12) uniform sampler2D ground_overview; // The coarse map, and after it the page table.
layout(set = 1, binding = 13) uniform sampler2DArray ground_tiles;

// ---- Texels

bool heights_are_filtered() { return ground.unpack.y == 0.0; }
float overview_at(ivec2 texel) { return dot(texelFetch(ground_overview, texel, 0).rg, ground.unpack); }
float tile_at(ivec3 texel) { return dot(texelFetch(ground_tiles, texel, 0).rg, ground.unpack); }
vec2 on_map(vec2 place) { return clamp(place, vec2(0.0), ground.last); }

// The place that the tile's first texel has, and its layer, which is negative if the tile is absent.
vec3 page_of(vec2 place) {
    vec2 page = floor((floor(place) + 0.5) / ground.tile_size);
    return vec3(page * ground.tile_stride, floor(overview_at(ivec2(page) + ivec2(0, ground.table_row)) - 0.5));
}

// A block is two by two texels, row after row.
vec4 coarse_block(ivec2 first) {
    return vec4(overview_at(first), overview_at(first + ivec2(1, 0)), overview_at(first + ivec2(0, 1)),
                overview_at(first + 1));
}

float within_block(vec4 block, vec2 share) {
    vec2 row = mix(block.xy, block.zw, share.y);
    return mix(row.x, row.y, share.x);
}

float coarse_height(vec2 place) {
    vec2 at = place * ground.to_coarse;
    float height;
    if (heights_are_filtered()) height = textureLod(ground_overview, (at + 0.5) * ground.overview_texel, 0.0).r;
    else height = within_block(coarse_block(ivec2(at)), fract(at));
    return height;
}

// A tile's border holds the rest of any block that starts in it. Without the tile, the block lies in one coarse cell.
vec4 fine_block(vec2 first) {
    first = min(first, ground.last);
    vec3 page = page_of(on_map(first));
    vec4 block;
    if (page.z >= 0.0) {
        ivec3 at = ivec3(first - page.xy + 1.0, page.z);
        block = vec4(tile_at(at), tile_at(at + ivec3(1, 0, 0)), tile_at(at + ivec3(0, 1, 0)),
                     tile_at(at + ivec3(1, 1, 0)));
    } else {
        vec2 low = on_map(first) * ground.to_coarse, cell = floor(low), high = on_map(first + 1.0) * ground.to_coarse;
        vec4 coarse = coarse_block(ivec2(cell));
        vec4 rows = mix(coarse.xyxy, coarse.zwzw, vec4(low.yy, high.yy) - cell.y);
        block = mix(rows.xxzz, rows.yyww, vec4(low.x, high.x, low.x, high.x) - cell.x);
    }
    return block;
}

// One bilinear tap, `share` of the way across a block.
float fine_tap(vec2 first, vec2 share) {
    float height;
    if (heights_are_filtered()) {
        vec3 page = page_of(on_map(first));
        vec2 place = on_map(first + share);
        vec3 in_tile = vec3((place - page.xy + 1.5) * ground.tile_texel, page.z);
        if (page.z >= 0.0) height = textureLod(ground_tiles, in_tile, 0.0).r;
        else height = textureLod(ground_overview, (place * ground.to_coarse + 0.5) * ground.overview_texel, 0.0).r;
    } else {
        height = within_block(fine_block(first), share);
    }
    return height;
}

// ---- The cubic B-spline

// Its weights for a pair of texels, along each axis: for the outer of the two, and the inner. `t` is how far the place
// is from the inner one.
vec2 outer_weight(vec2 t) { return (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0; }
vec2 inner_weight(vec2 t) { return 2.0 / 3.0 - t * t * (1.0 - 0.5 * t); }

// Each pair's weights are positive, so one tap between them gives their sum.
float spline_height(vec2 place) {
    float height = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1), t = abs(side - fract(place));
        vec2 outer = outer_weight(t), both = outer + inner_weight(t);
        height += both.x * both.y * fine_tap(floor(place) + 2.0 * side - 1.0, abs(1.0 - side - outer / both));
    }
    return height;
}

// The rise for each texel along x and z.
vec2 spline_slope(vec2 place) {
    vec2 slope = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 side = vec2(i & 1, i >> 1), t = abs(side - fract(place)), way = 1.0 - 2.0 * side;
        vec4 weights = vec4(outer_weight(t), inner_weight(t));
        vec4 rates = vec4(-0.5 * (1.0 - t) * (1.0 - t), t * (1.5 * t - 2.0)) * way.xyxy;
        weights = mix(weights, weights.zwxy, side.xyxy);
        rates = mix(rates, rates.zwxy, side.xyxy);
        vec4 block = fine_block(floor(place) + 2.0 * side - 1.0);
        slope += vec2(dot(block.xy * weights.y + block.zw * weights.w, rates.xz),
                      dot(block.xy * rates.y + block.zw * rates.w, weights.xz));
    }
    return slope;
}

// ---- The mesh

float wanted_cell(vec2 place) {
    vec2 offset = place - ground.eye;
    return ground.base_cell + ground.growth * sqrt(dot(offset, offset) + ground.lift_squared);
}

// How far a vertex between those of the next level has slid towards the one before it. It arrives a little before
// that level takes over, so that rounding opens no crack.
float slide_at(vec2 place, float cell) { return clamp((wanted_cell(place) / cell - 1.5) / 0.45, 0.0, 1.0); }

// It depends on the place alone, so patches that share a vertex agree on it, whatever tiles there are.
float vertex_height(vec2 place) {
    float height;
    if (wanted_cell(place) < ground.coarse_from) height = spline_height(place);
    else height = coarse_height(place);
    return height;
}

// Finds the triangle over a place. It takes each two by two cells to slide as their middle does, which is wrong by
// less than a tenth of the mesh's own error.
float mesh_height(vec2 place) {
    float cell = exp2(floor(log2(clamp(wanted_cell(place), 1.5 * ground.finest_cell, 1.5 * ground.coarsest_cell))));
    vec2 first = floor(place / (2.0 * cell)) * (2.0 * cell);
    vec2 middle = first + cell * (1.0 - slide_at(first + cell, cell)), beyond = step(middle, place);
    vec2 low = on_map(mix(first, middle, beyond)), high = on_map(mix(middle, first + 2.0 * cell, beyond));
    vec2 share = (place - low) / max(high - low, 1e-6);
    vec2 aside = share.x > share.y ? vec2(high.x, low.y) : vec2(low.x, high.y);
    float height = 0.0;
    for (int i = 0; i < 3; i++) {
        float weight = i == 0 ? 1.0 - max(share.x, share.y) : i == 1 ? abs(share.x - share.y) : min(share.x, share.y);
        height += weight * vertex_height(i == 0 ? low : i == 1 ? aside : high);
    }
    return height;
}

// For something that stands on the ground, in metres in the terrain's space. `foot.y` is the exact surface's height.
float drawn_height(vec3 foot) {
    vec2 place = on_map((foot.xz - ground.corner) / ground.spacing);
    float share = smoothstep(0.8 * ground.exact_until, ground.exact_until + 1e-9, wanted_cell(place)), height = foot.y;
    if (share > 0.0) height = mix(height, mesh_height(place) * ground.scale, share);
    return height;
}
