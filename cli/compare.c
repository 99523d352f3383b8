// petrichor compare
#include "output.h"

#include <stdio.h>

static bool report(const settings *given, const pc_comparison *result, uint32_t budget, pc_error *err) {
    if (given->json)
        return print_json(json_pack("{sI sI sI si sf sb}", "pixels", (json_int_t)result->pixel_count,
                                    "differing_pixels", (json_int_t)result->differing_pixels, "budget",
                                    (json_int_t)budget, "largest_difference", (int)result->largest_difference,
                                    "mean_difference", result->mean_difference, "passed",
                                    result->differing_pixels <= budget),
                          err);
    printf("%u of %u pixels differ (%.3g%%); the largest difference is %u of 255, and the mean %.3g\n",
           result->differing_pixels, result->pixel_count, 100.0 * result->differing_pixels / result->pixel_count,
           result->largest_difference, result->mean_difference);
    return true;
}

bool run_compare(pc_engine *engine, const settings *given, pc_error *err) {
    const char *const *files = given->files;
    pc_image a, b, difference = {0};
    pc_comparison result;
    if (!pc_image_load(engine, files[0], &given->loading, &a, err)
        || !pc_image_load(engine, files[1], &given->loading, &b, err))
        return false;
    if (!pc_image_compare(engine, a, b, given->threshold, &result, given->output ? &difference : NULL, err))
        return fail(err, "%s and %s: %s", files[0], files[1], err->message);
    uint32_t budget = (uint32_t)(given->budget_is_percent ? given->budget * result.pixel_count / 100 : given->budget);
    if ((given->output && !pc_image_save_png(engine, difference, given->output, err))
        || !report(given, &result, budget, err))
        return false;
    return result.differing_pixels <= budget
           || fail(err, "%s and %s differ in %u pixel%s, and the budget is %u", files[0], files[1],
                   result.differing_pixels, plural(result.differing_pixels), budget);
}
