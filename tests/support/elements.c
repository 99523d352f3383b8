#include "support/elements.h"

pc_element_desc shape(pc_element_kind kind, float x, float y, float width, float height) {
    pc_element_desc desc = pc_element_defaults();
    desc.kind = kind;
    desc.position = (pc_vec2){x, y};
    desc.size = (pc_vec2){width, height};
    return desc;
}

pc_element_desc rectangle(float x, float y, float width, float height) {
    return shape(PC_ELEMENT_RECTANGLE, x, y, width, height);
}

pc_element_desc point_lamp(float x, float y) {
    pc_element_desc desc = pc_element_defaults();
    desc.position = (pc_vec2){x, y};
    desc.light.kind = PC_LAMP_POINT;
    return desc;
}
