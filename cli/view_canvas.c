#include "view.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void canvas_begin(canvas *self, pc_engine *engine, const pc_window_frame *frame) {
    self->engine = engine;
    self->overlay = pc_overlay_defaults();
    self->overlay.target = frame->target;
    self->overlay.items = self->items;
    self->overlay.scale = frame->scale;
    self->width = (float)frame->width / frame->scale;
    self->height = (float)frame->height / frame->scale;
    self->text_used = 0;
    self->fault.code = PC_OK;
}

static void flush(canvas *self) {
    if (self->fault.code == PC_OK) pc_frame_add_overlay(self->engine, &self->overlay, &self->fault);
    self->overlay.item_count = 0;
    self->text_used = 0;
}

bool canvas_end(canvas *self, pc_error *err) {
    flush(self);
    if (self->fault.code != PC_OK) *err = self->fault;
    return self->fault.code == PC_OK;
}

// A window may be too small to leave an item any room.
static pc_overlay_item *add_item(canvas *self, box area, pc_rgba color) {
    if (area.width <= 0 || area.height <= 0) return NULL;
    if (self->overlay.item_count == CANVAS_ITEMS || self->text_used + LONGEST_LABEL > CANVAS_TEXT) flush(self);
    pc_overlay_item *item = &self->items[self->overlay.item_count++];
    *item = pc_overlay_item_defaults();
    item->offset = (pc_vec2){area.x, area.y};
    item->size = (pc_vec2){area.width, area.height};
    item->color = color;
    return item;
}

void canvas_fill(canvas *self, box area, float radius, pc_rgba color) {
    pc_overlay_item *item = add_item(self, area, color);
    if (item) item->corner_radius = radius;
}

void canvas_fill_disc(canvas *self, float x, float y, float diameter, pc_rgba color) {
    canvas_fill(self, (box){x - diameter / 2, y - diameter / 2, diameter, diameter}, diameter / 2, color);
}

void canvas_print(canvas *self, box area, text_style style, const char *format, ...) {
    pc_overlay_item *item = add_item(self, area, style.color);
    if (!item) return;
    char *text = self->text + self->text_used;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, LONGEST_LABEL, format, arguments);
    va_end(arguments);
    self->text_used += strlen(text) + 1;
    item->text = text;
    item->text_size = style.size;
    item->align = style.align;
}

float canvas_text_width(canvas *self, const char *text, float size) {
    pc_vec2 ems;
    pc_font_measure(self->engine, (pc_font){0}, text, &ems, NULL); // If this fails, so will drawing.
    return ems.x * size;
}

static bool continues_a_character(char byte) { return (byte & 0xc0) == 0x80; }

int canvas_fit(canvas *self, const char *text, float size, float width, bool at_space) {
    enum { LONGEST_CHARACTER = 4 };
    int length = 0, after_space = 0;
    for (float used = 0; text[length];) {
        char character[LONGEST_CHARACTER + 1] = {text[length]};
        int count = 1;
        for (; count < LONGEST_CHARACTER && continues_a_character(text[length + count]); count++)
            character[count] = text[length + count];
        used += canvas_text_width(self, character, size);
        if (used > width && length) return at_space && after_space ? after_space : length;
        length += count;
        if (character[0] == ' ') after_space = length;
    }
    return length;
}
