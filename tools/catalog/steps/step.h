/* Everything a step needs. A step whose options all have INTO needs no function of its own:
   step_call serves. Otherwise it is one like this:

       static climg_status gray(step *s)
       {
           return climg_convert_color(s->src, step_output_as(s, CLIMG_GRAY, s->desc.type), NULL);
       }

   The step_ functions need no checking. One that fails returns NULL or zeros, and the pipeline
   reports that first failure instead of whatever follows from it. The step owns every image that
   they return, and reuses it for the next frame. A step that asks for no output, such as one that
   prints a result, passes its source on. */
#ifndef CLIMG_CATALOG_STEP_H
#define CLIMG_CATALOG_STEP_H

#include "option.h"

#include <climg/climg.h>

CLIMG_BEGIN_DECLS

typedef struct step step;

enum { MAX_STEP_IMAGES = 8 };

typedef enum image_origin {
    MADE_VIRTUAL,
    MADE_STORED,
    MADE_EACH_TIME,
    LOADED,
    LOADED_AS_SRGB,
    LOADED_AS_INDEXES
} image_origin;

typedef struct step_image {
    climg_image *image;
    climg_desc asked;
    image_origin origin;
} step_image;

/* What the output needs to know about the result's axes. */
typedef struct kept_axes {
    bool count, channel; /* a .npy file keeps these even at a length of 1 */
    bool swapped;        /* x and y have changed places, and so must their resolutions */
} kept_axes;

/* What a y4m stream says of its frames, as the steps so far have left them. 0 is unsaid. */
typedef struct video_tags {
    climg_yuv_range range;
    climg_siting siting;
} video_tags;

struct step {
    const climg_image *src;
    climg_desc desc;   /* of src */
    kept_axes *kept;   /* for the steps that add or swap axes */
    video_tags *tags;  /* for the steps that read or change them */
    settings settings; /* read through the functions below */

    /* The rest is the pipeline's. */
    const struct operation *op;
    const struct pipeline *pipeline;
    const climg_image *result;
    step_image images[MAX_STEP_IMAGES];
    int images_used;
    outcome state;
};

/* Options that many steps share. */
extern const choice border_choices[], type_choices[], layout_choices[], layout_aliases[],
    siting_choices[];
extern const choice matrix_choices[], range_choices[];
extern const choice resize_filter_choices[], warp_filter_choices[];

#define SIDE WHOLE(1, CLIMG_MAX_SIDE)
#define OFFSET WHOLE(0, CLIMG_MAX_SIDE)
#define LAYOUT                                                                                     \
    CHOICE(layout_choices), .aliases = layout_aliases, .shape = "LAYOUT", .look_alike = true

/* clang-format off */
/* For step_operand. */
#define OPERAND_OPTIONS                                                                            \
    { "with", "the second image, of the same type or f32", TEXT("FILE"), .need = NEED_ONE },       \
    { "value", "a constant instead", PER_CHANNEL, .need = NEED_ONE }

/* For steps that move a video frame's chroma. */
#define FRAME_SITING_OPTION                                                                        \
    { "siting", "where a frame's chroma lies, unless a y4m stream or an earlier step says",        \
      CHOICE(siting_choices), .preset = "left", INTO(siting) }

/* For step_video. */
#define VIDEO_OPTIONS                                                                              \
    { "matrix", "a frame's BT standard, or NPP's YUV", CHOICE(matrix_choices), .preset = "601" },  \
    { "range", "a frame's; by default a y4m stream's, or else limited", CHOICE(range_choices) }

/* For step_paint, beside an option named "value". */
#define COLOR_OPTIONS(needed)                                                                      \
    { "color", "instead, red, green, blue and perhaps alpha from 0 to 1, for any layout and type", \
      NUMBERS_IN(3, 4, 0, 1), .shape = "R,G,B[,A]", .need = (needed) },                            \
    VIDEO_OPTIONS

/* For step_border. usual is the default rule, such as "replicate". */
#define BORDER_OPTIONS(usual)                                                                      \
    { "border", "what lies beyond the edge", CHOICE(border_choices), .preset = (usual),          \
      INTO(border) },                                                                              \
    { "value", "the colour of a constant border", PER_CHANNEL, .preset = "0" }
/* clang-format on */

/* Calls the operation with the options that have INTO, and a result like src. */
climg_status step_call(step *s);

/* Options. One that was not given reads as its preset, or else as zero. */
bool step_has(const step *s, const char *name);
int step_int(const step *s, const char *name); /* also a choice's value */
int step_int_or(const step *s, const char *name, int otherwise);
double step_number(const step *s, const char *name);
const option_value *step_list(const step *s, const char *name); /* see its numbers and count */

/* A PER_CHANNEL option, with one number for all of src's channels or one for each. Samples must
   also be values that src's type holds. A colour may also leave out alpha, and is then opaque. */
climg_scalar step_scalar(step *s, const char *name);
climg_scalar step_samples(step *s, const char *name);
climg_scalar step_color(step *s, const char *name);
climg_border_params step_border(step *s);
void step_require_samples(step *s, const char *name);

/* The color option, or else the value one. Either may list a colour for each of `count` things. */
climg_scalar step_paint(step *s);
climg_scalar step_paint_among(step *s, int index, int count);
climg_color_params step_video(const step *s);

/* A frame's border of all zeros is black, which depends on the range. Any other stays. */
climg_scalar step_border_value(step *s, climg_scalar value, climg_yuv_range range);

/* The filter option. A blend of a palette's indexes is another index, so they default to nearest.
 */
climg_filter step_filter(const step *s);

/* Whether blue comes first in src. */
bool step_is_bgr(const step *s);

/* The step's result, which is virtual unless the user asked for --unfused. */
climg_image *step_output(step *s, climg_desc desc);
climg_image *step_output_sized(step *s, int width, int height);
climg_image *step_output_as(step *s, climg_layout layout, climg_type type);

/* The result as a stored copy of src, for a step that writes only some of its pixels. */
climg_image *step_output_copy(step *s);

/* Other images. A view is the result if assigned to s->result. */
climg_image *step_temporary(step *s, climg_desc desc);
climg_image *step_constant(step *s, climg_desc desc, climg_scalar value);
climg_image *step_view(step *s, const climg_image *parent, climg_rect rect);

/* A view, or else a copy where rect ends inside a block of a frame, as no view can. */
const climg_image *step_crop(step *s, const climg_image *parent, climg_rect rect);

/* The file that an option names, converted to layout and type unless they are 0. */
const climg_image *step_file(step *s, const char *name, climg_layout layout, climg_type type);

/* The same in its own type, and in src's layout if it has as many channels. */
const climg_image *step_file_like_src(step *s, const char *name);

/* The same in src's layout and type. For a frame, the step needs VIDEO_OPTIONS. */
const climg_image *step_file_as_src(step *s, const char *name);

/* Any image as a gray u8 mask: its pixels that are neither 0 in every colour nor transparent. */
const climg_image *step_as_mask(step *s, const climg_image *image);

/* The second source, from OPERAND_OPTIONS. A constant that src's integer type lacks is f32. */
const climg_image *step_operand(step *s);

/* Prints a line of results; the newline is added. */
PRINTF_LIKE(2) void step_print(const step *s, const char *format, ...);

/* Stops the pipeline because the options do not suit this image. Return what it returns. */
PRINTF_LIKE(2) climg_status step_refuse(step *s, const char *format, ...);

CLIMG_END_DECLS

#endif
