#include "lower/position.h"

#include "tree/linkage.h"
#include "tree/walk.h"

enum { Y = 1, Z = 2, W = 3 };

static Expr *lane(const Site *site, uint32_t index)
{
    return expr_lanes(site->program, expr_variable(site->program, site->state), index, 1);
}

static void adjust_before(Site *site, Stmt *stmt)
{
    Program *program = site->program;
    if (option_is_on(program->options, SPVLIFT_FLIP_Y)) {
        Expr *flipped = expr_unary(program, OP_NEGATE, FLOAT_TYPE, lane(site, Y));
        insert_before(stmt, stmt_assign(program, lane(site, Y), flipped));
    }
    if (option_is_on(program->options, SPVLIFT_GL_DEPTH)) {
        Expr *twice = expr_binary(program, OP_MULTIPLY, FLOAT_TYPE,
                                  expr_number(program, FLOAT_TYPE, 2), lane(site, Z));
        Expr *depth = expr_binary(program, OP_SUBTRACT, FLOAT_TYPE, twice, lane(site, W));
        insert_before(stmt, stmt_assign(program, lane(site, Z), depth));
    }
}

static void adjust_at_finish(Site *site, Stmt *stmt)
{
    const Program *program = site->program;
    bool emits = stmt->kind == STMT_EVALUATE &&
                 (stmt->value->op == OP_EMIT_VERTEX || stmt->value->op == OP_EMIT_STREAM_VERTEX);
    bool returns = stmt->kind == STMT_RETURN && site->function == program->entry;
    if (program->stage == SpvExecutionModelGeometry ? emits : returns)
        adjust_before(site, stmt);
}

void adjust_position(Program *program)
{
    if (!option_is_on(program->options, SPVLIFT_FLIP_Y) &&
        !option_is_on(program->options, SPVLIFT_GL_DEPTH))
        return;
    const Program *next = program->linkage ? program->linkage->consumer : NULL;
    Variable *position = find_builtin(program, STORAGE_OUTPUT, SpvBuiltInPosition);
    if (!position || program->stage == SpvExecutionModelTessellationControl ||
        (next && next->stage != SpvExecutionModelFragment))
        return;
    if (position->type != vector_type(FLOAT_TYPE, 4))
        REFUSE(program, position->place,
               "--flip-y and --gl-depth are not supported in a mesh shader");

    Block *body = program->entry->body;
    Stmt *end = can_complete(body) ? append(body, new_stmt(program, STMT_RETURN, NULL)) : NULL;
    visit_stmts(program, adjust_at_finish, position);
    if (end)
        remove_stmt(end);
}
