/* Files the debug names and decorations under the ids that they are about. */
#ifndef SPVLIFT_PARSE_NOTES_H
#define SPVLIFT_PARSE_NOTES_H

#include "parse/module.h"

/* Returns false if the instruction is of another sort. */
bool read_note(Module *module, Place place);

#endif
