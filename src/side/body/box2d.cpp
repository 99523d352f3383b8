// The solver, on Box2D 2.4. It uses nothing of the C++ run-time library, so a C program links it as it would C.
#include "side/body/solver.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <new>

namespace {

const int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3; // As Box2D's manual suggests.
const float STEP = static_cast<float>(PC_STEP);

// A one-way platform holds what is on top of it, is no deeper in it than it could have sunk, and is not rising.
const float LEAST_UPNESS = 0.5f; // The cosine of 60 degrees.
const float LANDING_DEPTH = 0.04f, LOADED_DEPTH = 0.15f, RISING_SPEED = 0.5f;

b2Vec2 to_b2(pc_vec2 v) { return {v.x, v.y}; }
pc_vec2 from_b2(b2Vec2 v) { return {v.x, v.y}; }
b2Body *to_b2(pc_solver_body *body) { return reinterpret_cast<b2Body *>(body); }

const pc_piece_owner *owner_of(b2Fixture *fixture) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Box2D keeps it as an integer.
    return reinterpret_cast<const pc_piece_owner *>(fixture->GetUserData().pointer);
}

// The whole of a body counts, or one that jumped half through would hang by its head.
float lowest_near(const b2Body *body, const b2Fixture *platform, b2Vec2 up) {
    float lowest = b2_maxFloat;
    for (const b2Fixture *piece = body->GetFixtureList(); piece; piece = piece->GetNext()) {
        if (piece->IsSensor() || !b2TestOverlap(piece->GetAABB(0), platform->GetAABB(0))) continue;
        b2DistanceProxy hull;
        hull.Set(piece->GetShape(), 0);
        b2Vec2 corner = hull.GetSupportVertex(body->GetLocalVector(-up));
        lowest = b2Min(lowest, b2Dot(body->GetWorldPoint(corner), up) - hull.m_radius);
    }
    return lowest;
}

bool holds(b2Fixture *platform, const b2Body *rider, b2Vec2 point, b2Vec2 normal, bool is_loaded) {
    const b2Body *base = platform->GetBody();
    if (!owner_of(platform)->one_way) return true;
    if (b2Dot(normal, base->GetWorldVector(to_b2(owner_of(platform)->up))) < LEAST_UPNESS) return false;
    b2Vec2 velocity = rider->GetLinearVelocityFromWorldPoint(point) - base->GetLinearVelocityFromWorldPoint(point);
    float rise = b2Dot(velocity, normal), depth = b2Dot(point, normal) - lowest_near(rider, platform, normal);
    return rise < RISING_SPEED && depth < (is_loaded ? LOADED_DEPTH : LANDING_DEPTH) + b2Max(-rise, 0.0f) * STEP;
}

// Every method is given, so that none of Box2D's inline ones becomes a symbol of this library.
struct one_way_listener final : b2ContactListener {
    void PreSolve(b2Contact *contact, const b2Manifold *before) override {
        b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
        if (!owner_of(a)->one_way && !owner_of(b)->one_way) return;
        b2WorldManifold now;
        contact->GetWorldManifold(&now);
        bool is_loaded = before->pointCount > 0 && before->points[0].normalImpulse > 0;
        contact->SetEnabled(holds(a, b->GetBody(), now.points[0], now.normal, is_loaded)
                            && holds(b, a->GetBody(), now.points[0], -now.normal, is_loaded));
    }
    void BeginContact(b2Contact *) override {}
    void EndContact(b2Contact *) override {}
    void PostSolve(b2Contact *, const b2ContactImpulse *) override {}
    static void operator delete(void *) {}
};

struct waker final : b2QueryCallback {
    bool ReportFixture(b2Fixture *fixture) override {
        fixture->GetBody()->SetAwake(true);
        return true;
    }
    static void operator delete(void *) {}
};

// Box2D does not look again at a sleeper when a static body comes or goes.
void wake_around(b2Fixture *piece) {
    waker callback;
    if (piece->GetBody()->GetType() == b2_staticBody)
        piece->GetBody()->GetWorld()->QueryAABB(&callback, piece->GetAABB(0));
}

void wake_contacts(b2Body *body) {
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
}

// Box2D fills a global table at the first contact, with no lock. Filling it for each world, always with the same
// values, means that no thread relies on another's half-done work.
struct contact_table : b2Contact {
    static void fill() { InitializeRegisters(); }
};

} // namespace

struct pc_solver_world {
    one_way_listener listener;
    b2World world{b2Vec2(0, 0)};
};

namespace {

pc_solver_world *start(void *memory) {
    contact_table::fill();
    auto *self = new (memory) pc_solver_world;
    self->world.SetContactListener(&self->listener);
    return self;
}

void end(pc_solver_world *self) { self->world.~b2World(); }

void step(pc_solver_world *self, float gravity) {
    if (self->world.GetGravity().y != -gravity)
        for (b2Body *body = self->world.GetBodyList(); body; body = body->GetNext()) body->SetAwake(true);
    self->world.SetGravity({0, -gravity});
    self->world.Step(STEP, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
}

size_t count_contacts(const pc_solver_world *self) { return static_cast<size_t>(self->world.GetContactCount()); }

void visit_contacts(pc_solver_world *self, void (*visit)(void *, const pc_solver_contact *), void *user) {
    for (b2Contact *contact = self->world.GetContactList(); contact; contact = contact->GetNext()) {
        if (!contact->IsTouching() || !contact->IsEnabled()) continue;
        int points = contact->GetManifold()->pointCount;
        pc_solver_contact found = {};
        found.a = owner_of(contact->GetFixtureA())->link;
        found.b = owner_of(contact->GetFixtureB())->link;
        found.is_solid = points > 0;
        if (found.is_solid) {
            b2WorldManifold manifold;
            contact->GetWorldManifold(&manifold);
            found.point = from_b2(0.5f * (manifold.points[0] + manifold.points[points - 1]));
            found.normal = from_b2(manifold.normal);
        }
        visit(user, &found);
    }
}

pc_solver_body *add(pc_solver_world *self, const pc_body *desc, const pc_motion *at, float mass, float inertia) {
    b2BodyDef def;
    def.type = desc->kind == PC_BODY_DYNAMIC     ? b2_dynamicBody
               : desc->kind == PC_BODY_KINEMATIC ? b2_kinematicBody
                                                 : b2_staticBody;
    def.position = to_b2(at->center);
    def.angle = at->angle;
    def.linearDamping = def.angularDamping = desc->air_drag;
    def.gravityScale = desc->gravity_scale;
    def.fixedRotation = desc->upright;
    def.bullet = desc->fast;
    b2Body *body = self->world.CreateBody(&def);
    b2MassData weight = {mass, {0, 0}, inertia};
    body->SetMassData(&weight);
    return reinterpret_cast<pc_solver_body *>(body);
}

// b2PolygonShape::Set() would weld close corners and then assert. The piece is already a proper hull.
void fill_polygon(b2PolygonShape *shape, const pc_piece *piece) {
    shape->m_count = static_cast<int32>(piece->count);
    for (uint32_t i = 0; i < piece->count; i++) {
        shape->m_vertices[i] = to_b2(piece->points[i]);
        shape->m_normals[i] = b2Cross(to_b2(piece->points[(i + 1) % piece->count]) - shape->m_vertices[i], 1);
        shape->m_normals[i].Normalize();
        shape->m_centroid += 1 / static_cast<float>(piece->count) * shape->m_vertices[i];
    }
}

void add_piece(pc_solver_body *body, const pc_piece *piece, const pc_body *desc, const pc_piece_owner *owner) {
    const pc_vec2 *points = piece->points;
    b2PolygonShape polygon;
    b2CircleShape circle;
    b2EdgeShape edge;
    b2FixtureDef def; // Its density of 0 leaves the body's mass alone.
    if (piece->kind == PC_PIECE_POLYGON) {
        fill_polygon(&polygon, piece);
        def.shape = &polygon;
    } else if (piece->kind == PC_PIECE_CIRCLE) {
        circle.m_p = to_b2(points[0]);
        circle.m_radius = piece->radius;
        def.shape = &circle;
    } else {
        edge.SetOneSided(to_b2(points[0]), to_b2(points[1]), to_b2(points[2]), to_b2(points[3]));
        def.shape = &edge;
    }
    def.friction = desc->friction;
    def.restitution = desc->bounce;
    def.isSensor = desc->sensor;
    def.filter.categoryBits = static_cast<uint16>(desc->layers);
    def.filter.maskBits = static_cast<uint16>(desc->meets);
    def.userData.pointer = reinterpret_cast<uintptr_t>(owner);
    wake_around(to_b2(body)->CreateFixture(&def));
}

void remove_body(pc_solver_body *body) {
    wake_contacts(to_b2(body));
    to_b2(body)->GetWorld()->DestroyBody(to_b2(body));
}

void place(pc_solver_body *handle, pc_vec2 center, float angle) {
    b2Body *body = to_b2(handle);
    wake_contacts(body);
    body->SetTransform(to_b2(center), angle);
    body->SetAwake(true);
    for (b2Fixture *piece = body->GetFixtureList(); piece; piece = piece->GetNext()) wake_around(piece);
}

void set_velocity(pc_solver_body *body, pc_vec2 velocity, float spin) {
    to_b2(body)->SetLinearVelocity(to_b2(velocity));
    to_b2(body)->SetAngularVelocity(spin);
}

pc_motion motion(const pc_solver_body *handle) {
    const auto *body = reinterpret_cast<const b2Body *>(handle);
    return {from_b2(body->GetPosition()), from_b2(body->GetLinearVelocity()), body->GetAngle(),
            body->GetAngularVelocity()};
}

constexpr pc_solver BOX2D = {sizeof(pc_solver_world),
                             start,
                             end,
                             step,
                             count_contacts,
                             visit_contacts,
                             add,
                             add_piece,
                             remove_body,
                             place,
                             set_velocity,
                             motion};

} // namespace

const pc_solver *pc_solver_get(void) { return &BOX2D; }
