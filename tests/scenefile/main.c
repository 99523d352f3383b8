#include "fixture.h"

int main(void) {
    return test_values() | test_keys() | test_groups() | test_changes() | test_assets() | test_robustness()
           | test_animation();
}
