// Which of an impostor's views a card shows. src/land/impostor/layout.c lays them out. Directions are the plant's own.

struct Views {
    vec2 cells[3]; // Column and row.
    vec3 directions[3];
    vec3 weights;
};

vec3 card_right(vec3 direction) {
    const float at_a_pole = 1e-4;
    float level = length(direction.xz);
    return level < at_a_pole ? vec3(1.0, 0.0, 0.0) : vec3(direction.z, 0.0, -direction.x) / level;
}

vec2 signs(vec2 v) { return vec2(v.x < 0.0 ? -1.0 : 1.0, v.y < 0.0 ? -1.0 : 1.0); }
vec2 folded(vec2 v) { return (1.0 - abs(v.yx)) * signs(v); }

vec3 grid_direction(vec2 cell) {
    vec2 v = cell * (2.0 / (card.views - 1.0)) - 1.0;
    if (card.arrangement != float(OCTAHEDRAL)) v = 0.5 * vec2(v.x + v.y, v.y - v.x);
    float height = 1.0 - abs(v.x) - abs(v.y);
    if (height < 0.0) v = folded(v);
    return unit(vec3(v.x, height, v.y));
}

// The corners of the grid's triangle in which the direction lies.
Views grid_views(vec3 direction) {
    bool is_whole = card.arrangement == float(OCTAHEDRAL);
    float height = is_whole ? abs(direction.y) : max(direction.y, 0.0);
    vec2 v = direction.xz / max(abs(direction.x) + abs(direction.z) + height, 1e-6);
    if (!is_whole) v = vec2(v.x - v.y, v.x + v.y);
    else if (direction.y < 0.0) v = folded(v);
    vec2 place = (v * 0.5 + 0.5) * (card.views - 1.0), first = clamp(floor(place), 0.0, card.views - 2.0);
    vec2 share = place - first;
    Views views;
    views.cells = vec2[](first, first + 1.0, first + (share.x > share.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)));
    views.directions = vec3[](grid_direction(first), grid_direction(views.cells[1]), grid_direction(views.cells[2]));
    views.weights = vec3(1.0 - max(share.x, share.y), min(share.x, share.y), abs(share.x - share.y));
    return views;
}

vec2 ring_cell(float number) {
    number -= card.views * floor((number + 0.5) / card.views);
    float row = floor((number + 0.5) / card.columns);
    return vec2(number - row * card.columns, row);
}

Views ring_views(vec3 direction) {
    float place = atan(direction.x, direction.z) / TAU * card.views, first = floor(place);
    Views views;
    views.cells = vec2[](ring_cell(first), ring_cell(first + 1.0), ring_cell(first));
    views.directions = vec3[](direction, direction, direction);
    views.weights = vec3(1.0 - (place - first), place - first, 0.0);
    return views;
}

// A ring knows one elevation, so its card turns only about the trunk.
vec3 card_facing(vec3 to_looker) {
    vec3 right = card_right(to_looker);
    vec3 ring = vec3(-right.z * card.elevation.x, card.elevation.y, right.x * card.elevation.x);
    return card.arrangement == float(RING) ? ring : to_looker;
}

Views views_from(vec3 direction) {
    Views views;
    if (card.arrangement == float(RING)) views = ring_views(direction);
    else views = grid_views(direction);
    return views;
}

// From the centre. The card is cut down to the cylinder that holds the subject.
vec3 card_corner(vec2 corner, vec3 direction) {
    vec3 right = card_right(direction);
    vec2 reach = vec2(card.reach.x, card.reach.x * abs(direction.y) + card.reach.y * length(direction.xz));
    corner *= min(reach, 0.5 * card.size);
    return right * corner.x + cross(direction, right) * corner.y;
}

// How far along `direction` a point of the card is from the plane in which the outline of the subject's hull lies. For
// a tall tree that plane nearly holds the trunk, so neighbouring views agree about what is in it.
float slide_to_outline(vec3 point, vec3 direction) {
    vec3 normal = direction / (card.reach * card.reach).xyx;
    return -dot(point, normal) / dot(direction, normal);
}

// Where a view has that point: from 0 to 1 within its cell, and then the cell.
vec4 seen_in(vec2 cell, vec3 direction, vec3 point) {
    vec3 right = card_right(direction);
    return vec4(0.5 + vec2(dot(point, right), -dot(point, cross(direction, right))) / card.size, cell);
}

// For passes that blend nothing.
vec2 nearest_view_uv(vec3 direction, vec3 point) {
    Views views = views_from(direction);
    point += direction * slide_to_outline(point, direction);
    vec4 seen = seen_in(views.cells[0], views.directions[0], point);
    if (views.weights.y > views.weights.x) seen = seen_in(views.cells[1], views.directions[1], point);
    if (views.weights.z > max(views.weights.x, views.weights.y))
        seen = seen_in(views.cells[2], views.directions[2], point);
    return (clamp(seen.xy, 0.0, 1.0) + seen.zw) * card.cell;
}
