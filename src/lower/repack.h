/* For targets that cannot state an offset or a stride, and lay a struct out by rules of their own.
 */
#ifndef SPVLIFT_LOWER_REPACK_H
#define SPVLIFT_LOWER_REPACK_H

#include "tree/layout.h"
#include "tree/tree.h"

/* An array's elements lie side by side, and so do a matrix's columns. A member lies at the next
 * multiple of its alignment, and a struct's size is a multiple of the greatest of those. */
typedef struct RepackRules {
    const char *language; /* for a refusal */
    Extent (*vector_extent)(const Type *vector);
    /* A type with the same lanes that has no gap, and only its scalar's alignment. */
    const Type *(*packed_vector)(Context *context, const Type *vector);
    /* A type that fills `*bytes` from offset `start` on, or fewer, to which it lowers `*bytes`. */
    const Type *(*padding)(Context *context, uint64_t start, uint32_t *bytes);
    uint32_t struct_alignment; /* the least, or 0 */
    /* If set, a member that holds no struct stays as it is where this packing gives its strides. */
    const Packing *stated;
} RepackRules;

/* Changes each struct in a buffer, or behind an address, so that the rules put every number where
 * the module has it, and converts at each use. A struct that fits already is left alone.
 *
 * A packed vector is always used through a swizzle of its lanes, which has the ordinary type. A
 * written operand must not lie in a struct that has offsets, unless it is an atomic's. */
void repack_buffers(Program *program, const RepackRules *rules);
/* The same for the structs in these buffers alone. */
void repack_chosen(Program *program, const RepackRules *rules, const Variables *buffers);

#endif
