// libFuzzer's entry points. `--target=NAME` chooses the parser; libFuzzer ignores flags with two dashes.
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter): libFuzzer's signature.
    static const char flag[] = "--target=";
    for (int i = 1; i < *argc; i++) {
        if (strncmp((*argv)[i], flag, strlen(flag)) != 0) continue;
        for (target = fuzz_targets; target->name; target++)
            if (strcmp((*argv)[i] + strlen(flag), target->name) == 0) return 0;
    }
    fprintf(stderr, "give %sNAME, with one of:", flag);
    for (target = fuzz_targets; target->name; target++) fprintf(stderr, " %s", target->name);
    fputc('\n', stderr);
    exit(2);
}

// The costly depths are rare. They follow from the input, so that a find can be repeated.
static trial_depth depth_for(pc_bytes input) {
    size_t sum = 0;
    for (size_t i = 0; i < input.size; i++) sum += input.data[i];
    return sum % 256 == 0 ? TRIAL_DRAW : sum % 8 == 0 ? TRIAL_PACK : TRIAL_LOAD;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const pc_bytes bytes = {data, size};
    parcel input;
    parcel_open(bytes, target->default_file, &input);
    run_trial(target, &(trial){.input = &input, .depth = depth_for(bytes)}, &(pc_error){0});
    parcel_close(&input);
    return 0;
}
