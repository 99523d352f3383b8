#include "effects.h"

int main(void) { return run_text_tests() | run_overlay_tests() | run_bloom_tests(); }
