// Sound, which is the game's business and not the engine's. All of it is made from noise and sines.
#pragma once

#include "game.h"

enum { VOICES = 12 };

// A burst of filtered noise and a gliding tone, which fade together.
typedef struct voice {
    float noise, brightness; // The latter is the share of each new sample that the filter lets through.
    float tone, pitch, glide;
    float fade; // In nepers a second.
    float phase, filtered;
} voice;

typedef struct sound {
    uint32_t device; // 0 on a machine with no sound, where the game plays in silence.
    uint32_t seed;
    float rain, muffling; // From 0 to 1.
    float hiss, rumble;   // The two filters of the ambience.
    voice voices[VOICES];
    int next_voice;
} sound;

void sound_open(sound *s);
// Call it after each step.
void sound_listen(sound *s, game *g);
void sound_close(sound *s);
