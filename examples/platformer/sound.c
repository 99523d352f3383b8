#include "sound.h"

#include <SDL.h>
#include <math.h>

enum { RATE = 44100, BLOCK = 512 };
static const float TURN = 6.2831853f;

// From -1 to 1, by Marsaglia's xorshift.
static float white_noise(sound *s) {
    s->seed ^= s->seed << 13;
    s->seed ^= s->seed >> 17;
    s->seed ^= s->seed << 5;
    return (float)s->seed * 0x1p-31f - 1;
}

static float sing(voice *v, float noise) {
    const float inaudible = 1e-4f;
    if (v->noise + v->tone < inaudible) return 0;
    v->filtered += (noise - v->filtered) * v->brightness;
    v->pitch *= 1 + v->glide / RATE;
    v->phase = fmodf(v->phase + v->pitch / RATE, 1);
    v->noise *= 1 - v->fade / RATE;
    v->tone *= 1 - v->fade / RATE;
    return v->filtered * v->noise + sinf(TURN * v->phase) * v->tone;
}

// Rain is a hiss, and the vaults a rumble. Water takes the edge off the one and swells the other.
static float ambience(sound *s, float noise) {
    s->hiss += (noise - s->hiss) * (0.35f - 0.33f * s->muffling);
    s->rumble += (noise - s->rumble) * 0.006f;
    return s->hiss * 0.1f * s->rain + s->rumble * (0.5f + s->muffling);
}

static void fill(void *user, Uint8 *bytes, int size) {
    sound *s = user;
    for (size_t at = 0; at + sizeof(float) <= (size_t)size; at += sizeof(float)) {
        float sum = ambience(s, white_noise(s));
        for (int i = 0; i < VOICES; i++) sum += sing(&s->voices[i], white_noise(s));
        sum = tanhf(sum);
        SDL_memcpy(bytes + at, &sum, sizeof sum);
    }
}

void sound_open(sound *s) {
    *s = (sound){.seed = 1};
    const SDL_AudioSpec format = {
        .freq = RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = BLOCK, .callback = fill, .userdata = s};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) s->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (s->device) SDL_PauseAudioDevice(s->device, 0);
}

// A splash's tone is that of the bubble that it traps: lower for a wider body, and rising as it nears the surface.
static voice voice_of(const game *g, const pc_side_event *event, float loudness) {
    if (event->kind == PC_SIDE_EVENT_ENTER)
        return (voice){loudness, 0.3f, loudness / 4, 260 / (0.5f + event->width), .glide = 4, .fade = 6};
    if (event->kind == PC_SIDE_EVENT_LEAVE) return (voice){loudness / 3, 0.5f, .fade = 9};
    if (pc_element_is(event->other, g->trampoline)) return (voice){.tone = 0.4f, .pitch = 110, .glide = 3, .fade = 8};
    return (voice){loudness, 0.04f, loudness / 2, 80, .glide = -3, .fade = 30};
}

static void hear(sound *s, const game *g, const pc_side_event *event) {
    const float softest = 1, loudest = 8, half_as_loud_at = 6; // Two speeds and a distance.
    if (event->kind == PC_SIDE_EVENT_IN_LIQUID || event->kind == PC_SIDE_EVENT_PART || event->speed < softest) return;
    float distance = fabsf(event->point.x - g->camera.x);
    s->voices[s->next_voice] = voice_of(g, event, fminf(event->speed / loudest, 1) / (1 + distance / half_as_loud_at));
    s->next_voice = (s->next_voice + 1) % VOICES;
}

void sound_listen(sound *s, game *g) {
    const float rain_carries = 14, share_a_step = 0.1f;
    const pc_side_event *events = NULL;
    uint32_t count = 0;
    if (!s->device) return;
    TRY(g, pc_side_events, g->side, &events, &count);
    SDL_LockAudioDevice(s->device);
    for (uint32_t i = 0; i < count; i++) hear(s, g, &events[i]);
    s->rain = fmaxf(0, 1 - fabsf(g->hero.place.x) / rain_carries);
    s->muffling += (g->hero.submerged * g->hero.submerged - s->muffling) * share_a_step;
    SDL_UnlockAudioDevice(s->device);
}

void sound_close(sound *s) {
    if (s->device) SDL_CloseAudioDevice(s->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}
