#include "tree/pass.h"

void inspect_pass(Program *program, const char *name)
{
    const char *wanted = program->options->dump;
    if (wanted && !program->dump && strcmp(wanted, name) == 0)
        program->dump = dump_program(program);
#ifdef SPVLIFT_VERIFY
    verify_program(program, name);
#endif
}
