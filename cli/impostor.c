// petrichor impostor
#include "files.h"
#include "guard.h"
#include "output.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool report_progress(void *user, uint32_t done, uint32_t total) {
    (void)user;
    show_progress("view", done, total);
    return true;
}

// The description is written beside the atlas, under its name.
static bool would_replace(const char *atlas, const char *file) {
    char description[PATH_MAX];
    snprintf(description, sizeof description, "%.*s.json", (int)(strlen(atlas) - strlen(".png")), atlas);
    return is_same_file(description, file);
}

static bool bake(pc_engine *engine, const settings *given, const stage *set, pc_error *err) {
    if (!set->info.view)
        return fail(err, "%s is a side view; an impostor is made of a model or a 3D scene", given->files[0]);
    if (!run_stage_to(engine, set, given->time, err)) return false;

    pc_impostor_desc desc = given->impostor;
    pc_view_desc usual = desc.view;
    desc.view = *set->info.view;
    if (!given->has_background) desc.view.background = usual.background;
    desc.view.bloom = usual.bloom;
    if (given->has_fov) desc.fov = (float)(given->fov * RADIANS_PER_DEGREE);
    desc.progress = report_progress;
    pc_impostor impostor;
    pc_error why;
    if (!pc_impostor_bake(engine, set->info.scene, &desc, &impostor, &why))
        return fail(err, "%s: %s", given->files[0], why.message);
    return pc_impostor_save(engine, &impostor, given->output, err);
}

bool run_impostor(pc_engine *engine, const settings *given, pc_error *err) {
    if (would_replace(given->output, given->files[0]))
        return fail(err, "the description of %s would replace %s; choose another name", given->output, given->files[0]);
    settings guarded = *given;
    guard inputs;
    stage set;
    post_guard(&inputs, &guarded);
    if (!set_stage(engine, &guarded, &set, err)) return false;
    const bool ok = check_guard(&inputs, &set, err) && bake(engine, given, &set, err);
    strike_stage(engine, &set);
    return ok;
}
