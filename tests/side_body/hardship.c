// What Box2D would abort on, refused allocations, and engines on two threads.
#include "yard.h"

#include "base/random.h"

#include <pthread.h>

static void assert_refused(pc_element_desc desc, const char *words) {
    desc.name = "odd";
    assert_fails(pc_element_create(street.engine, street.side, &desc, &(pc_element){0}, &err), PC_ERROR_ARGUMENT,
                 words);
}

TEST(a_bad_descriptor_is_refused) {
    assert_refused(box(PC_BODY_DYNAMIC, 0, 0, 1, 0), "element \"odd\": its body has no area");
    assert_refused(box(PC_BODY_PART, 0, 0, 1, 1), "needs a body above it");
    pc_element_desc good = box(PC_BODY_DYNAMIC, 0, 0, 1, 1), bad[] = {good, good, good, good};
    bad[0].kind = PC_ELEMENT_POLYGON;
    bad[0].points = (pc_vec2[]){{0, 0}, {1, 1}, {2, 2}};
    bad[0].point_count = 3;
    bad[1].kind = PC_ELEMENT_TEXT;
    bad[2].pinned = true;
    bad[3].body.density = NAN;
    const char *const words[] = {"no area", "no outline", "cannot be pinned", "body.density"};
    for (size_t i = 0; i < PC_COUNT_OF(bad); i++) assert_refused(bad[i], words[i]);
}

TEST(what_a_parent_spoils_fails_the_step_until_it_is_mended) {
    pc_element_desc good = shape(PC_ELEMENT_GROUP, 0, 0, 1, 1), bad[] = {good, good, good, good, good};
    pc_element_desc desc = box(PC_BODY_DYNAMIC, 0, 0, 1, 1);
    desc.name = "crate";
    desc.parent = add(good);
    pc_element crate = add(desc);
    bad[0].scale.y = 0.001f;
    bad[1].scale.x = 0;
    bad[2].scale = (pc_vec2){1e5f, 1e5f};
    bad[3].position.x = 5e5f;
    bad[4].flat = true;
    const char *const words[] = {"element \"crate\": its body is 0.001 m thick", "scale of 0 by 1", "it reaches",
                                 "is at 500000", "cannot be flat"};
    for (size_t i = 0; i < PC_COUNT_OF(bad); i++) {
        set(desc.parent, bad[i]);
        assert_fails(pc_side_step(street.engine, street.side, &err), PC_ERROR_ARGUMENT, words[i]);
        set(desc.parent, good);
        step(1);
    }
    assert_near(body_of(crate).velocity.y, -9.81 * 5 * PC_STEP, 1e-4);
    assert_fails(pc_body_set_velocity(street.engine, crate, (pc_vec2){NAN, 0}, 0, &err), PC_ERROR_ARGUMENT, "velocity");
    assert_fails(pc_body_set_velocity(street.engine, desc.parent, (pc_vec2){0, 0}, 0, &err), PC_ERROR_ARGUMENT,
                 "no body");
}

TEST(a_body_stops_at_the_edge_of_the_world) {
    pc_element crate = add(box(PC_BODY_DYNAMIC, 0, -99999, 1, 1));
    step(120);
    assert_near(get(crate).position.y, -1e5, 0.2);
    set(crate, get(crate));
    step(1);
}

// ---- Odd shapes, scales and changes

enum { SEEDS = 150, SLOTS = 12, MAX_POINTS = 12 };

typedef struct fuzzer {
    pc_random random;
    pc_element slots[SLOTS];
    pc_vec2 points[MAX_POINTS];
    int32_t cells[MAX_POINTS];
} fuzzer;

static uint32_t pick(fuzzer *self, uint32_t count) { return pc_random_below(&self->random, count); }

// Mostly of an ordinary size, so that bodies meet.
static float odd_length(fuzzer *self) {
    static const float odd[] = {0, 1e-30f, 1e-6f, 0.001f, 0.0021f, 0.005f, 0.02f, 1, 300, 9000, 99990, 1e6f};
    return pick(self, 8) ? pc_random_between(&self->random, 0, 3) : odd[pick(self, PC_COUNT_OF(odd))];
}

static float odd_number(fuzzer *self) { return pick(self, 2) ? odd_length(self) : -odd_length(self); }

static pc_vec2 odd_vector(fuzzer *self) {
    float x = odd_number(self);
    return (pc_vec2){x, odd_number(self)};
}

static void reshape(fuzzer *self, pc_element_desc *desc) {
    desc->kind = pick(self, PC_ELEMENT_TEXT);
    desc->size.x = odd_length(self);
    desc->size.y = pick(self, 3) ? odd_length(self) : desc->size.x;
    desc->thickness = odd_length(self);
    desc->points = self->points;
    desc->point_count = 3 + pick(self, MAX_POINTS - 2);
    desc->tiles = (pc_tiles){self->cells, MAX_POINTS, 1 + pick(self, 4)};
    for (uint32_t i = 0; i < MAX_POINTS; i++) {
        float angle = 2 * PC_PI * (float)i / (float)desc->point_count, reach = odd_length(self);
        self->points[i] = (pc_vec2){reach * pc_cos(angle), reach * pc_sin(angle)};
        self->cells[i] = (int32_t)pick(self, 2) - 1;
    }
}

static void mutate(fuzzer *self, pc_element_desc *desc) {
    pc_body *body = &desc->body;
    bool *flags[] = {&body->sensor, &body->one_way, &body->upright, &body->fast, &desc->visible};
    float *numbers[] = {&body->friction, &body->bounce, &body->air_drag, &body->gravity_scale, &body->density};
    switch (pick(self, 12)) {
    case 0: reshape(self, desc); break;
    case 1: desc->position = odd_vector(self); break;
    case 2: desc->rotation = odd_number(self); break;
    case 3: desc->scale = odd_vector(self); break;
    case 4: desc->anchor = odd_vector(self); break;
    case 5: desc->facing = pick(self, 2); break;
    case 6: desc->parent = self->slots[pick(self, SLOTS)]; break;
    case 7: body->kind = pick(self, PC_BODY_PART + 1); break;
    case 8: body->collider = pick(self, PC_COLLIDER_CAPSULE + 1); break;
    case 9: body->floats = pick(self, PC_FLOAT_NEVER + 1); break;
    case 10: *flags[pick(self, PC_COUNT_OF(flags))] ^= true; break;
    default: {
        float *number = numbers[pick(self, PC_COUNT_OF(numbers))];
        *number = odd_length(self);
    }
    }
}

// Any of these may be refused.
static void act(fuzzer *self) {
    pc_element *slot = &self->slots[pick(self, SLOTS)];
    pc_vec2 a = odd_vector(self), b = pick(self, 9) ? odd_vector(self) : a;
    pc_element_desc desc;
    pc_body_hit hit;
    if (!pc_element_get(street.engine, *slot, &desc, NULL)) {
        desc = box(pick(self, 2) ? PC_BODY_DYNAMIC : pick(self, PC_BODY_PART), a.x, a.y, 1, 1);
        reshape(self, &desc);
        for (int i = 0; i < 3; i++) mutate(self, &desc);
        pc_element_create(street.engine, street.side, &desc, slot, NULL);
        return;
    }
    switch (pick(self, 12)) {
    case 0: pc_element_destroy(street.engine, *slot); break;
    case 1: pc_body_set_velocity(street.engine, *slot, a, b.x, NULL); break;
    case 2: pc_body_push(street.engine, *slot, (pc_vec2){a.x * b.x * 100, a.y * b.y * 100}, b, NULL); break;
    case 3:
        pc_side_cast_ray(street.engine, street.side, a, b, 1, &hit, NULL);
        require(hit.share >= 0 && hit.share <= 1 && isfinite(hit.normal.x + hit.normal.y + hit.point.x + hit.point.y));
        break;
    default: mutate(self, &desc); pc_element_set(street.engine, *slot, &desc, NULL);
    }
}

static void check_all_finite(const fuzzer *self) {
    for (const pc_element *slot = self->slots; slot < self->slots + SLOTS; slot++) {
        pc_body_state body;
        if (!pc_body_get_state(street.engine, *slot, &body, NULL)) continue;
        require(isfinite(body.center.x + body.center.y + body.velocity.x + body.velocity.y + body.spin + body.mass));
        set(*slot, get(*slot));
    }
}

TEST(nothing_aborts) {
    int steps = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        fuzzer self = {.random = {seed}};
        assert_ok(pc_side_create(street.engine, &street.desc, &street.side, &err));
        add(box(PC_BODY_STATIC, 0, -4, 50, 1));
        if (seed % 2) add_pool(pc_liquid_water());
        for (int i = 0; i < 200; i++) {
            pc_error why = {0};
            act(&self);
            if (pc_side_step(street.engine, street.side, &why)) {
                steps++;
                check_all_finite(&self);
                continue;
            }
            check_error(&why, PC_ERROR_ARGUMENT, "element ", __FILE__, __LINE__);
            for (const pc_element *slot = self.slots; slot < self.slots + SLOTS; slot++) {
                pc_element_desc desc;
                bool wants_body = pc_element_get(street.engine, *slot, &desc, NULL) && desc.body.kind;
                if (!pc_body_get_state(street.engine, *slot, &(pc_body_state){0}, NULL) && wants_body)
                    pc_element_destroy(street.engine, *slot);
            }
        }
        pc_side_destroy(street.engine, street.side);
    }
    require(steps > SEEDS * 150); // Most of it reached the solver.
}

// ---- Memory and threads. Neither may assert, since one expects failures and the other is off the main thread.

typedef struct trial {
    test_heap heap;
    bool ok;
    pc_error err;
    pc_element_desc last;
} trial;

static void *run_trial(void *user) {
    trial *self = user;
    pc_engine_desc setup = pc_engine_defaults();
    setup.threads = 1;
    setup.allocator = test_allocator(&self->heap);
    pc_engine *engine = NULL;
    pc_side side;
    pc_element element;
    pc_side_desc world = pc_side_defaults();
    pc_element_desc floor = box(PC_BODY_STATIC, 0, -4, 8, 8);
    floor.kind = PC_ELEMENT_TILES;
    floor.tiles = (pc_tiles){(int32_t[]){0, 0}, 2, 2};
    bool ok = pc_engine_create(&setup, &engine, &self->err) && pc_side_create(engine, &world, &side, &self->err)
              && pc_element_create(engine, side, &floor, &element, &self->err);
    for (int i = 0; ok && i < 80; i++) {
        pc_element_desc crate = box(PC_BODY_DYNAMIC, 0.01f * (float)i, 1, 0.5f, 0.2f);
        ok = (i % 16 || pc_element_create(engine, side, &crate, &element, &self->err))
             && pc_side_step(engine, side, &self->err);
    }
    self->ok = ok && pc_element_get(engine, element, &self->last, &self->err);
    pc_engine_destroy(engine);
    return NULL;
}

TEST(a_refused_allocation_is_an_error_and_leaks_nothing) {
    for (long refused = 1;; refused++) {
        trial self = {.heap.refused_request = refused};
        run_trial(&self);
        require(self.heap.live_blocks == 0 && (self.ok || self.err.code == PC_ERROR_MEMORY));
        if (self.heap.requests < refused) break;
    }
}

TEST(engines_on_two_threads_agree) {
    for (int i = 0; i < 20; i++) {
        trial here = {0}, there = {0};
        pthread_t thread;
        require(!pthread_create(&thread, NULL, run_trial, &there));
        run_trial(&here);
        pthread_join(thread, NULL);
        require(here.ok && there.ok && here.last.position.y < 1);
        require(here.last.position.x == there.last.position.x && here.last.rotation == there.last.rotation);
    }
}

int run_hardship_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_bad_descriptor_is_refused),
        STREET_TEST(what_a_parent_spoils_fails_the_step_until_it_is_mended),
        STREET_TEST(a_body_stops_at_the_edge_of_the_world),
        STREET_TEST(nothing_aborts),
        STREET_TEST(a_refused_allocation_is_an_error_and_leaks_nothing),
        STREET_TEST(engines_on_two_threads_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
