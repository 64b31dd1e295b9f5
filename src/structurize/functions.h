/* The functions of the tree. A module's function becomes one for each way in which its arguments
 * are bound: see calls.c. */
#ifndef SPVLIFT_STRUCTURIZE_FUNCTIONS_H
#define SPVLIFT_STRUCTURIZE_FUNCTIONS_H

#include "structurize/builder.h"

typedef struct Parameter {
    Id *id;
    const Type *type; /* what it points to, if it is a pointer */
    bool is_pointer;
} Parameter;

typedef struct Callee {
    const FunctionBody *body;
    const Id *id;
    const Type *result; /* NULL until the parameters have been read */
    ARRAY(Parameter) parameters;
    struct Instance *plain;
    ARRAY(struct Instance *) specialized;
    bool was_built, is_called;
} Callee;

typedef struct Instance {
    Callee *callee;
    Function *function;
    Expr **meanings; /* what each of the callee's parameters stands for in `function` */
} Instance;

Callee *callee_of(Builder *builder, uint32_t number);

/* It has no parameters yet, and is built only once it is passed to schedule. */
Instance *new_instance(Builder *builder, Callee *callee);
/* Gives the instance the callee's parameter as it is declared. */
void add_plain_parameter(Builder *builder, Instance *instance, uint32_t index);
void schedule(Builder *builder, Instance *instance);
Function *plain_function(Builder *builder, Callee *callee);

#endif
