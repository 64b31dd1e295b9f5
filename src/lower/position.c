#include "lower/position.h"

#include "tree/linkage.h"
#include "tree/walk.h"

enum { Y = 1, Z = 2, W = 3 };

static Expr *lane(Program *program, const Expr *position, uint32_t index)
{
    return expr_lanes(program, clone_expr(program, position), index, 1);
}

static void adjust_before(Program *program, const Expr *position, Stmt *stmt)
{
    if (option_is_on(program->options, SPVLIFT_FLIP_Y)) {
        Expr *flipped = expr_unary(program, OP_NEGATE, FLOAT_TYPE, lane(program, position, Y));
        insert_before(stmt, stmt_assign(program, lane(program, position, Y), flipped));
    }
    if (option_is_on(program->options, SPVLIFT_GL_DEPTH)) {
        Expr *twice = expr_binary(program, OP_MULTIPLY, FLOAT_TYPE,
                                  expr_number(program, FLOAT_TYPE, 2), lane(program, position, Z));
        Expr *depth =
            expr_binary(program, OP_SUBTRACT, FLOAT_TYPE, twice, lane(program, position, W));
        insert_before(stmt, stmt_assign(program, lane(program, position, Z), depth));
    }
}

static void adjust_at_finish(Site *site, Stmt *stmt)
{
    Program *program = site->program;
    bool emits = stmt->kind == STMT_EVALUATE &&
                 (stmt->value->op == OP_EMIT_VERTEX || stmt->value->op == OP_EMIT_STREAM_VERTEX);
    bool returns = stmt->kind == STMT_RETURN && site->function == program->entry;
    if (program->stage == SpvExecutionModelGeometry ? emits : returns)
        adjust_before(program, expr_variable(program, site->state), stmt);
}

/* A mesh's vertices are finished by no one invocation, so each position is adjusted as it is set.
 */
static void adjust_at_store(Site *site, Stmt *stmt)
{
    Program *program = site->program;
    bool stores = stmt->target && root_variable(stmt->target) == site->state;
    if ((stmt->value && mentions(stmt->value, site->state)) ||
        (stores && (stmt->target->op != OP_INDEX || stmt->target->args[0]->op != OP_VARIABLE)))
        REFUSE(program, stmt->place,
               "--flip-y and --gl-depth need a mesh shader to write each position whole, and not "
               "to read it");
    if (stores) {
        hoist(site, stmt->value)->name = "position";
        adjust_before(program, stmt->value, stmt);
    }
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
    if (without_arrays(position->type) != vector_type(FLOAT_TYPE, 4))
        REFUSE(program, position->place, "--flip-y and --gl-depth need a position of four floats");
    if (position->type->kind == TYPE_ARRAY) {
        visit_stmts(program, adjust_at_store, position);
        return;
    }

    Block *body = program->entry->body;
    Stmt *end = can_complete(body) ? append(body, new_stmt(program, STMT_RETURN, NULL)) : NULL;
    visit_stmts(program, adjust_at_finish, position);
    if (end)
        remove_stmt(end);
}
