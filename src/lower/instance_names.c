#include "lower/instance_names.h"

#include "refine/refine.h"
#include "tree/walk.h"

static void follow_variable(Site *site, Expr *expr)
{
    (void)site;
    if (expr->op == OP_VARIABLE && expr->variable->is_anonymous)
        expr->type = expr->variable->type;
}

void drop_instance_names(Program *program)
{
    bool has_dropped = false;
    FOR_EACH (Variable, global, program->globals) {
        if (!global->name || global->type->kind != TYPE_STRUCT || !is_only_wrapper(global))
            continue;
        /* The member's name is kept in the struct, which other buffers may have too. */
        const Struct *shared = global->type->record;
        Type *own = struct_type(program->context, NULL, 1);
        own->record->members[0] = shared->members[0];
        own->record->place = shared->place;
        own->record->is_block = shared->is_block;
        global->type = own;
        global->is_anonymous = has_dropped = true;
    }
    if (has_dropped)
        visit_exprs(program, follow_variable, NULL);
}
