// A user of the window library. It prints what it draws with, or why it has no window.
#include <petrichor/window.h>
#include <stdio.h>

int main(void) {
    pc_window_desc desc = pc_window_defaults();
    pc_window *window = NULL;
    pc_error err = {0};
    puts(pc_window_create(&desc, &window, &err) ? pc_engine_device_name(pc_window_engine(window)) : err.message);
    pc_window_destroy(window);
    return 0;
}
