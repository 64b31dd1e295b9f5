/* For targets in which an image's type says whether it is read, written or both. */
#ifndef SPVLIFT_LOWER_IMAGE_ACCESS_H
#define SPVLIFT_LOWER_IMAGE_ACCESS_H

#include "tree/tree.h"

/* Decorates each storage image NonWritable, NonReadable or neither, by what is done with it. A
 * parameter and all the images that are passed for it end up alike. */
void infer_image_access(Program *program);

#endif
