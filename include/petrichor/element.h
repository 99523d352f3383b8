/// The things in a side view. A game lists them and gives them roles; the light, rain and water are the engine's.
///
/// Nearer elements cover farther ones. At one depth, an element covers its parent and those made before it.
#ifndef PETRICHOR_ELEMENT_H
#define PETRICHOR_ELEMENT_H

#include <petrichor/basin.h>
#include <petrichor/blocker.h>
#include <petrichor/body.h>
#include <petrichor/font.h>
#include <petrichor/particles.h>
#include <petrichor/texture.h>

typedef enum pc_element_kind {
    PC_ELEMENT_GROUP,     ///< Draws nothing, and carries children or a light.
    PC_ELEMENT_RECTANGLE, ///< Of `size`.
    PC_ELEMENT_ELLIPSE,   ///< Of `size`.
    PC_ELEMENT_POLYGON,   ///< Around `points`. It may be concave.
    PC_ELEMENT_LINE,      ///< Through `points`, `thickness` wide.
    PC_ELEMENT_SPRITE,    ///< One cell of `sheet`, stretched over `size`.
    PC_ELEMENT_TILES,     ///< A grid of cells of `sheet`, each of `size`.
    PC_ELEMENT_TEXT,
} pc_element_kind;

typedef enum pc_gradient_kind { PC_GRADIENT_NONE, PC_GRADIENT_LINEAR, PC_GRADIENT_RADIAL } pc_gradient_kind;

/// From the element's colour at `from` to this one at `to`. Points run from 0, 0 at the bottom left of the element's
/// bounds to 1, 1. A radial gradient has `from` as its centre.
typedef struct pc_gradient {
    pc_gradient_kind kind; ///< Default: none.
    pc_rgba color;         ///< Default: white.
    pc_vec2 from, to;      ///< Default: 0.5, 0 and 0.5, 1.
} pc_gradient;

/// How the textures of a sprite or a tile map are cut into cells, counted by rows from the top left.
typedef struct pc_sheet {
    pc_vec2 uv_min, uv_max; ///< The part of an atlas that holds the cells. Default: all of it.
    uint32_t columns, rows; ///< Default: 1 by 1.
    uint32_t frame;         ///< A sprite's first cell. Default: 0.
    uint32_t frame_count;   ///< The cells that it loops through. Default: 1.
    float frame_rate;       ///< Cells a second. Default: 10.
} pc_sheet;

typedef struct pc_tiles {
    const int32_t *cells; ///< Copied. Row by row from the top: a cell of the sheet, or -1 for none.
    uint32_t count;       ///< A multiple of `columns`.
    uint32_t columns;     ///< Default: 1.
} pc_tiles;

typedef struct pc_text {
    const char *string;  ///< UTF-8, copied. Default: "".
    pc_font font;        ///< Default: none, for the built-in one.
    float size;          ///< Of an em, in metres. The first baseline is at the element's origin. Default: 0.5.
    pc_text_align align; ///< Default: left.
} pc_text;

typedef enum pc_facing { PC_FACING_RIGHT, PC_FACING_LEFT } pc_facing;
typedef enum pc_seen { PC_SEEN_EVERYWHERE, PC_SEEN_DIRECTLY, PC_SEEN_IN_WATER } pc_seen;

typedef struct pc_reflection {
    bool enabled; ///< Water shows it and its children. Default: false.
    float base;   ///< The height about which it is mirrored, and its children too. Default: PC_AUTO, for its parent's
                  ///< or else the ground under it.
    pc_rgba tint; ///< Multiplies its colour in water. Default: white.
} pc_reflection;

/// How an element takes up water. Water itself is always wettable.
typedef struct pc_wetting {
    bool enabled;   ///< Default: false.
    float wetness;  ///< What it holds at the start, 0 to 1. Default: PC_AUTO, for the level at which the weather
                    ///< would keep it, or 1 for water in dry weather.
    float porosity; ///< 0 to 1. Pores fill first, and darken it to 1 - 0.8 * porosity of its colour. Default: 0.5.
    float wet_rate; ///< The share of its free room that fills each second at 10 mm/h. Default: 0.1.
    float dry_rate; ///< The share of its water that leaves each second. Default: PC_AUTO, for 0.05, or for water from
                    ///< 0.02 at a depth of 0.1 to 0.002 at 1.
} pc_wetting;

/// A drop in flight from `drop.position` to `end`. To stop it, set `*share` to how far along it stops, from 0 to 1, and
/// return true. It is also asked about longer ways, to find shelter, so it must only answer and change nothing.
/// Neither callback may call the engine.
typedef bool pc_catch_function(void *user, const pc_drop *drop, pc_vec3 end, float *share);
/// `drop` is where it stopped.
typedef void pc_hit_function(void *user, const pc_drop *drop, bool splashed);

/// Stops rain at the element's outline, unless it is pinned. Water and the ground always do.
typedef struct pc_catcher {
    bool enabled;             ///< Default: false.
    float front, back;        ///< Drops nearer or farther than these pass by. Both are depths from the element's own.
                              ///< Default: 0, and -1000.
    pc_catch_function *stops; ///< Decides in place of the outline and the depths. Default: NULL.
    pc_hit_function *hit;     ///< Hears of each drop that it stops. Default: NULL.
    void *user;
} pc_catcher;

typedef enum pc_lamp_kind { PC_LAMP_NONE, PC_LAMP_POINT, PC_LAMP_CONE } pc_lamp_kind;

/// A light at the element's origin.
typedef struct pc_lamp {
    pc_lamp_kind kind; ///< Default: none.
    pc_rgb color;      ///< Default: white.
    float intensity;   ///< The brightness that it gives a white thing 1 m away. Default: 5.
    float range;       ///< Where it has faded to nothing. Default: 8.
    float radius;      ///< Of the source, which sizes the halo. Default: 0.1.
    float flicker;     ///< The share of its light, and of the element's emission, that wavers. Default: 0.
    float aim;         ///< Of a cone, counter-clockwise from the element's +X. Default: 0.
    float spread;      ///< From a cone's axis to where it has faded, up to pi / 2. Default: 0.5.
    bool bulb;         ///< Whether the source is drawn, as a bright disc. Default: true.
    bool shadows;      ///< Whether blockers stop its light. A larger `radius` softens their shadows. Default: true.
} pc_lamp;

/// Makes a rectangle, an ellipse or a polygon into water, which lies flat. Only a rectangle keeps its size and a hard
/// edge; the others are puddles, which shrink as they dry.
typedef struct pc_side_water {
    bool enabled;       ///< Default: false.
    float depth;        ///< From 0, barely a film, to 1, a puddle. Default: 1.
    float roughness;    ///< 0 to 1: how far reflections are drawn out. Default: 0.
    float reflectivity; ///< As a share of clear water's, 0 to 50. Default: 1.
    pc_rgb tint;        ///< Of what it mirrors. Default: white.
    float rim;          ///< The share of a puddle's radius over which it fades out. Default: 0.35.
    float chop;         ///< How much rain stirs it, 0 to 4. Default: 1.
    float line;         ///< The picture's y about which it mirrors what stands on the street line. Default: PC_AUTO,
                        ///< for that line, or the water's top where there is no ground.
} pc_side_water;

/// Start from pc_element_defaults().
typedef struct pc_element_desc {
    uint32_t stamp;       ///< Set by pc_element_defaults(); leave it alone.
    const char *name;     ///< Copied. It need not be unique. Default: "".
    pc_element parent;    ///< In the same scene. Default: none.
    pc_element_kind kind; ///< Default: a group.

    pc_vec2 position; ///< In the parent's space; with no parent, along the street and above the ground. Default: 0, 0.
    float depth;      ///< Added to the parent's. Default: 0.
    float rotation;   ///< Counter-clockwise. Default: 0.
    pc_vec2 scale;    ///< Default: 1, 1.
    pc_facing facing; ///< Left mirrors it and its children, so a torch turns and changes hands. Default: right.
    bool flat;        ///< It and its children lie on the ground, with +Y away from the viewer. Default: false.
    bool pinned;      ///< It and its children follow the camera, as a sky does: `position` is from the middle of the
                      ///< picture, in the picture's heights, and depth only orders it. Default: false.
    bool visible;     ///< Hiding it hides its children and ends their roles. Default: true.
    pc_seen seen;     ///< Lets it and its children show only directly, or only in water. Default: everywhere.

    pc_vec2 size;   ///< Default: 1, 1.
    pc_vec2 anchor; ///< The origin's place within `size`, or within a whole tile map, from 0, 0 at the bottom left
                    ///< to 1, 1. Default: 0.5, 0.5.
    const pc_vec2 *points; ///< Copied.
    uint32_t point_count;
    float thickness; ///< Default: 0.05.
    pc_sheet sheet;
    pc_tiles tiles;
    pc_text text;

    pc_rgba color; ///< Multiplies the texture. Default: white.
    pc_gradient gradient;
    pc_texture texture;      ///< Default: none.
    pc_texture normal_map;   ///< Green points up the picture. Default: none.
    pc_texture emissive_map; ///< Default: none.
    pc_vec2 texture_size; ///< The metres after which a shape's textures repeat. Default: 0, 0, to stretch them over it.
    bool flip_x, flip_y;  ///< Of the textures. Default: false.
    bool pixelated;       ///< Nearest filtering, for pixel art. Default: false.

    float emission; ///< Above 0, it shines with its own colour times this and takes no light. With an emissive map,
                    ///< that shines instead and the rest is lit. Water shows what shines. Default: 0.
    float gloss;    ///< The sheen that it has even when dry, 0 to 1. Default: 0.
    pc_reflection reflection;
    pc_wetting wetting;
    pc_catcher catcher;
    pc_lamp light;
    pc_side_water water;
    pc_blocker blocker;
    pc_basin basin;
    pc_body body;
    pc_emitter emitter;
    bool swims; ///< It splashes and raises a liquid's events as the game moves it. Moving bodies always do.
                ///< Default: false.
} pc_element_desc;

PC_API pc_element_desc pc_element_defaults(void);
/// The element lasts until it, an element above it or its scene is destroyed. It does not own its textures or font.
PC_API bool pc_element_create(pc_engine *engine, pc_side side, const pc_element_desc *desc, pc_element *out,
                              pc_error *err);
/// Destroys its children too. Does nothing for {0} or an element that is already gone.
PC_API void pc_element_destroy(pc_engine *engine, pc_element element);
/// The pointers in `*out` last until the element is next set or is destroyed.
PC_API bool pc_element_get(pc_engine *engine, pc_element element, pc_element_desc *out, pc_error *err);
/// Changes anything about it, its parent included. It keeps its water unless `wetting.wetness` changes.
PC_API bool pc_element_set(pc_engine *engine, pc_element element, const pc_element_desc *desc, pc_error *err);
/// Shorthands for the changes that a game makes most.
PC_API bool pc_element_move(pc_engine *engine, pc_element element, pc_vec2 position, float rotation, pc_error *err);
PC_API bool pc_element_set_facing(pc_engine *engine, pc_element element, pc_facing facing, pc_error *err);
PC_API bool pc_element_set_visible(pc_engine *engine, pc_element element, bool visible, pc_error *err);
/// The first of that name, each element before its children. A name such as "walker/torch" looks for each part under
/// the one before. Fails if there is none.
PC_API bool pc_element_find(pc_engine *engine, pc_side side, const char *name, pc_element *out, pc_error *err);

/// What the weather has made of an element.
typedef struct pc_element_state {
    pc_vec2 position; ///< Of its origin, along the street and above the ground.
    float depth;
    float wetness;   ///< The water that it holds, 0 to 1.
    float exposure;  ///< The share of the rain that reaches it.
    float darkening; ///< What its colour is multiplied by, from 1 down to 0.2.
    float film;      ///< 0 until its pores are full, and 1 when it is.
} pc_element_state;

PC_API bool pc_element_get_state(pc_engine *engine, pc_element element, pc_element_state *out, pc_error *err);

#endif
