// A stage as scalar operations in blocks: the form between SPIR-V and C.
#pragma once

#include "interface.h"

typedef enum node_kind {
    NODE_LITERAL,
    NODE_VALUE,
    NODE_PHI,       // Takes the argument that belongs to the block it was reached from.
    NODE_STATEMENT, // Written once for each vector of a batch.
    NODE_CALL,      // Written once for the whole batch.
} node_kind;

// The few operations that later steps look into, to find a reachable discard or a fetch at the fragment's own pixel.
typedef enum node_meaning {
    MEANS_OTHER,
    MEANS_NOT,
    MEANS_AND,
    MEANS_OR,
    MEANS_SELECT,
    MEANS_FRAG_X,
    MEANS_FRAG_Y,
    MEANS_FRAG_DEPTH, // Its z or w.
    MEANS_TO_INT,
    MEANS_INT_SUM,
    MEANS_SHARED_WORD, // At a fixed place in a uniform block or a table.
} node_meaning;

// One scalar of the shader, and so one lane-wide vector of the C code. Booleans are integers with all bits alike.
typedef struct node {
    node_kind kind;
    node_meaning meaning;
    bool is_float;
    uint32_t number;
    // C text in which $0, $1... stand for the arguments, $m for the active lanes, $c for the bits of `results` that
    // are used, and k for the vector of the batch.
    const char *form;
    const char *uniform_form; // If set, serves in place of `form` when the first argument is the same in every lane.
    struct node **arguments;
    struct block **sources; // For a phi: where each argument comes from.
    uint32_t argument_count;
    struct node *results[4]; // For a call.
    struct block *block;     // NULL if it depends on nothing but constants.
    struct node *next;       // In its block.
    bool varying;            // It may differ between lanes.
    bool live;               // An output depends on it.
    bool kept;               // It is used after a loop that lanes leave at different times.
} node;

typedef struct edge {
    struct block *to;
    node *condition; // Those of a block's edges exclude each other. NULL for an only edge.
} edge;

typedef struct node_list {
    node *first, *last;
} node_list;

typedef struct block {
    uint32_t index;           // In the order of execution.
    const instruction *label; // NULL for the exit block.
    node_list nodes;
    edge *edges;
    uint32_t edge_count;
    bool discards;
    // Found by flow_analyse():
    bool *waiting; // By index: the blocks at which other lanes may be waiting while this one runs.
    bool diverges; // Its lanes may take different edges.
    bool gathers;  // Lanes wait here until the blocks before it have run.
    bool joins;    // They may arrive at different times, so its phis vary.
} block;

typedef struct function {
    module *m;
    const interface *io;
    block **blocks; // Every loop is a contiguous range that ends with the block that goes round. The exit is last.
    uint32_t block_count, node_count;
    node_list constants;
    const char *declarations; // C text for the stage's variables and constant tables.
    bool writes_depth, writes_point_size;
} function;

function *lower_stage(module *m, const interface *io);

// Finds what varies between lanes, where lanes wait for each other, and which nodes are needed.
void flow_analyse(function *f);
// The block to run next when the lanes of `from` all go to `target` (NULL if they go nowhere), or NULL to end.
block *flow_next(const function *f, const block *from, block *target);
// The same when they have been shared among all its edges.
block *flow_next_after_divergence(const function *f, const block *from);
// Whether a use of `n` in `user` must read the copy that each lane made before leaving a loop.
bool flow_reads_kept_copy(const function *f, const node *n, const block *user);
