/* The inliner puts the value of each temporary where it is used, in one walk in the order of the
 * text. inline.c has the walk and what may move, and worth.c what reads better for moving.
 *
 * A clock ticks at each statement, and each local and class of memory remembers when it was last
 * written; a loop counts as writing on entry all that it ever writes. A value may then move from
 * its definition to a use that the definition dominates if all that it reads is older than it. */
#ifndef SPVLIFT_REFINE_INLINER_H
#define SPVLIFT_REFINE_INLINER_H

#include "refine/refiner.h"

enum {
    TRAIT_ANCHORED = 1,
    TRAIT_IMPURE = 2,
    TRAIT_VARYING = 4, /* no compiler will fold it to a constant */
    TRAIT_SHARED = 8,  /* reads memory that other invocations may write */
    TRAIT_MUTABLE = 16,
    TRAIT_LOCAL = 32,
    TRAIT_CHEAP = 64, /* better repeated than named; not inherited by what it becomes part of */
};

enum { MEMORY_CLASSES = 64 };

typedef struct Inliner {
    Refiner *refiner;
    Program *program;
    Usage *usage;
    uint32_t clock;
    uint32_t last_write;
    uint32_t last_anchor; /* the latest time that an anchored operation may not cross */
    uint32_t loop_start;
    Stmts dead;

    Stmt *stmt;
    const Expr *parent; /* of the operand that is being walked, or NULL */
    uint32_t width;     /* of what has been walked of `stmt`, as are the traits */
    uint8_t traits;
    bool may_gain;   /* from another walk: a fold has left a temporary with fewer uses */
    bool has_impure; /* a temporary with an impure value has been defined */
    bool is_update;  /* in the target of what will be printed as `+=` or the like */

    uint32_t memory_written_at[MEMORY_CLASSES];
} Inliner;

/* ---- clock.c ---- */

void stamp_memory(Inliner *inliner, Memory memory);
void stamp_local(Inliner *inliner, const Variable *local);
void stamp_place(Inliner *inliner, const Expr *place);
/* Stamps all that evaluating an expression writes. */
void stamp_effects(Inliner *inliner, const Expr *expr);
bool is_unchanged(const Inliner *inliner, const Expr *expr, uint32_t since);

/* Shared memory is read again only within a run of simple statements. */
static inline bool is_stale(const Inliner *inliner, const Usage *usage)
{
    return usage->traits & TRAIT_SHARED && usage->defined_at <= inliner->last_anchor;
}

/* ---- worth.c ---- */

/* Of a place, a leaf or a constructor. */
bool is_cheap(const Expr *value, uint32_t reads);
/* Whether a temporary's value reads better at its only use, or at one of several. */
bool should_move(const Inliner *inliner, const Usage *usage, const Expr *use);
bool should_repeat(const Inliner *inliner, const Usage *usage, const Expr *use);

#endif
