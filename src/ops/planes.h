/* Work on a video frame a plane at a time, so that no sample goes through another's arithmetic. */
#ifndef CLIMG_OPS_PLANES_H
#define CLIMG_OPS_PLANES_H

#include "fuse/apply.h"

/* Which plane an operation is given. An image whose pixels share no chroma comes whole. */
typedef struct plane_role {
    climg_layout layout; /* of the image */
    int index;           /* -1 for all of it */
    int shift_x, shift_y;
} plane_role;

typedef climg_status (*plane_operation)(const climg_image *src, climg_image *dst, plane_role role,
                                        const void *arguments);

/* src and dst have been checked, and share their format. */
climg_status for_each_plane(const climg_image *src, climg_image *dst, plane_operation operation,
                            const void *arguments);

/* For a plane operation that may blend samples: keeps its result to the levels of a 10-bit frame.
   One kernel serves whether it did or not. */
climg_status round_to_levels(climg_image *result, plane_role role, bool was_blended);

/* The border with its value in the plane's own channels. For video, zeros stand for black. */
climg_border_params plane_border(plane_role role, climg_type type, climg_border_params border);

/* Turns the default into left. */
climg_status resolve_chroma_siting(climg_siting *siting);

#endif
