/* Where the standard rules put things in a buffer, and where a module has put them. */
#ifndef SPVLIFT_TREE_LAYOUT_H
#define SPVLIFT_TREE_LAYOUT_H

#include "tree/type.h"

typedef enum Packing { PACKING_STD140, PACKING_STD430, PACKING_SCALAR } Packing;

typedef struct Extent {
    uint64_t size; /* an unsized array has none */
    uint32_t alignment;
} Extent;

static inline uint64_t round_up(uint64_t value, uint32_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

static inline uint32_t member_offset(const Member *member)
{
    return decoration_or(member->decorations, SpvDecorationOffset, 0);
}

static inline bool is_row_major(const Member *member)
{
    return has_decoration(member->decorations, SpvDecorationRowMajor);
}

/* What the rules give a type, whatever offsets and strides it declares. */
Extent packed_extent(const Type *type, bool row_major, Packing packing);
/* From one element of an array to the next, or one column or row of a matrix. */
uint64_t packed_stride(const Type *type, bool row_major, Packing packing);

/* Whether the rules give every stride and offset inside a member as the module declares it. */
bool member_follows(const Member *member, Packing packing);
/* The same for all members of a struct, and for their offsets. With `can_skip`, a member may lie
 * further on than the rules put it, as long as it is aligned. */
bool struct_follows(const Type *type, Packing packing, bool can_skip);

/* The bytes from a struct's start to the end of its last member, as the module lays it out. */
uint64_t declared_size(const Type *type);

#endif
