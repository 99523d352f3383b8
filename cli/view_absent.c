// petrichor view, in a build without the window library.
#include "output.h"

bool run_view(pc_engine *unused, const settings *given, pc_error *err) {
    (void)unused, (void)given;
    return fail(err, "this program was built without SDL2, so it cannot open a window; petrichor render needs none");
}
