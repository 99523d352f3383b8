// Preloaded under AddressSanitizer. Closing a display unloads Mesa's driver, and with it the globals that point to a
// few of its blocks, which would then count as leaks.
int dlclose(void *library);

int dlclose(void *library) {
    (void)library;
    return 0;
}
