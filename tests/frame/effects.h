// The parts of one test program. Each returns an exit status.
#pragma once

#include "support/stage.h"

int run_text_tests(void);
int run_overlay_tests(void);
int run_bloom_tests(void);
