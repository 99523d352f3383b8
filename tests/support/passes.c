#include "support/passes.h"

#include <string.h>

static bool matches(const char *name, const char *pattern) {
    size_t length = strcspn(pattern, "*");
    return strncmp(name, pattern, length) == 0 && (pattern[length] == '*' || name[length] == '\0');
}

pass_totals sum_passes(pc_engine *engine, const char *name) {
    const pc_frame_stats stats = pc_frame_get_stats(engine);
    pass_totals sum = {0};
    for (uint32_t i = 0; i < stats.pass_count; i++) {
        if (!matches(stats.passes[i].name, name)) continue;
        sum.count++;
        sum.draws += stats.passes[i].draws;
        sum.triangles += stats.passes[i].triangles;
    }
    return sum;
}
