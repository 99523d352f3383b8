#include "street.h"

int main(void) {
    int failures = run_ground_tests() + run_element_tests() + run_outline_tests() + run_light_tests();
    return failures + run_rain_tests() + run_catcher_tests() + run_water_tests() > 0;
}
