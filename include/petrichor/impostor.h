/// Impostors: a subject drawn from many sides into the cells of one atlas, so that a card can stand in for it.
/// docs/impostors.md has the layouts and the files.
#ifndef PETRICHOR_IMPOSTOR_H
#define PETRICHOR_IMPOSTOR_H

#include <petrichor/view.h>

typedef enum pc_impostor_layout {
    PC_IMPOSTOR_RING,            ///< `views` around +Y, at one elevation.
    PC_IMPOSTOR_OCTAHEDRAL,      ///< `views` by `views`, from all round.
    PC_IMPOSTOR_HEMI_OCTAHEDRAL, ///< The same from the upper half.
} pc_impostor_layout;

/// Hears how many of the cells are done. It may not call the engine. Returning false stops the bake.
typedef bool pc_progress_function(void *user, uint32_t done, uint32_t total);

/// Start from pc_impostor_defaults().
typedef struct pc_impostor_desc {
    uint32_t stamp;            ///< Set by pc_impostor_defaults(); leave it alone.
    pc_impostor_layout layout; ///< Default: a ring.
    uint32_t views;            ///< Up to 1024 in a ring, and from 2 to 64 otherwise. Default: 8.
    uint32_t cell_size;        ///< Pixels along a cell's side, 8 or more. Default: 256.
    float elevation;           ///< Of a ring's views, above the horizon. Default: 0.
    bool has_center;           ///< Without it, the middle of the scene's bounds. Default: false.
    pc_vec3 center;
    /// From the centre to where the card will be seen from. The subject is framed from there, which decides the field
    /// of view. Default: 0, for wherever `fov` frames it.
    float distance;
    float fov; ///< Default: 22.5 degrees.
    /// Whether `color` is drawn. A card that is relit needs only the other pictures, which are far quicker. Default:
    /// true.
    bool is_lit;
    pc_view_desc view;              ///< The light and settings of `color`. Its camera and size are ignored. Default:
                                    ///< pc_view_defaults(), with a transparent background and no bloom.
    pc_progress_function *progress; ///< Default: NULL.
    void *user;
} pc_impostor_desc;

/// Cells are counted by rows from the top left. pc_impostor_destroy() destroys the pictures.
typedef struct pc_impostor {
    pc_impostor_layout layout;
    uint32_t views, columns, rows, cell_size;
    float elevation;
    pc_vec3 center;
    float radius; ///< Of the ball about the centre that holds the subject.
    float distance, fov;
    float card_size; ///< The side of the square through the centre that a cell shows.
    pc_image color;  ///< Lit and tone-mapped, or {0}.
    pc_image albedo; ///< Base colour, with coverage as alpha.
    pc_image normal; ///< In the subject's space, as (n + 1) / 2.
    pc_image depth;  ///< Grey: from the card towards the view, from -radius at 0 to radius at 1.
} pc_impostor;

PC_API pc_impostor_desc pc_impostor_defaults(void);
/// Draws all that the scene shows. It drops any frame that was begun and not ended. On failure `*out` is {0}.
PC_API bool pc_impostor_bake(pc_engine *engine, pc_scene scene, const pc_impostor_desc *desc, pc_impostor *out,
                             pc_error *err);
PC_API void pc_impostor_destroy(pc_engine *engine, pc_impostor *impostor);
/// From the centre towards a cell's view, at length 1.
PC_API pc_vec3 pc_impostor_direction(const pc_impostor *impostor, uint32_t cell);

/// `path` is NAME.png. Beside it go NAME-albedo.png, NAME-normal.png, NAME-depth.png and, last, NAME.json.
PC_API bool pc_impostor_save(pc_engine *engine, const pc_impostor *impostor, const char *path, pc_error *err);
/// `path` is that of the JSON file.
PC_API bool pc_impostor_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_impostor *out,
                             pc_error *err);

#endif
