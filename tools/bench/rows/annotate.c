/* A frame gives a detector's tensor, gets its faces blurred, boxes and a logo, and gives a preview.
   The preview is what is checked, since it shows all that was done to the frame. */
#include "rows/annotate.h"

#include "catalog/op.h"
#include "rows/rows.h"

enum { FRAME_WIDTH = 1920, FRAME_HEIGHT = 1080, SHRINK = FRAME_WIDTH / PREVIEW_WIDTH };

static int even_below(uint64_t *bits, int limit)
{
    const int drawn = (int)(*bits & 0xffff) * (limit / 2) >> 16;
    *bits >>= 16;
    return 2 * drawn;
}

climg_rect face_rect(int frame, int index)
{
    uint64_t bits = random_bits((uint64_t)frame * FACE_COUNT + (uint64_t)index);
    climg_rect rect = { .x = 480 * (index % 4) + 20 + even_below(&bits, 200) };
    rect.y = 540 * (index / 4) + 20 + even_below(&bits, 200);
    rect.width = 80 + even_below(&bits, 140);
    rect.height = 100 + even_below(&bits, 160);
    return rect;
}

climg_drawn_box found_box(const bench_job *job, int frame, int index)
{
    uint64_t bits = random_bits(~((uint64_t)frame * BOX_COUNT + (uint64_t)index));
    const double unit = job->format.type == CLIMG_U8 ? 1 : 256;
    climg_drawn_box box = { .rect.width = 80 + even_below(&bits, 240), .thickness = BOX_THICKNESS };
    box.rect.height = 120 + even_below(&bits, 320);
    box.rect.x = even_below(&bits, FRAME_WIDTH - box.rect.width);
    box.rect.y = even_below(&bits, FRAME_HEIGHT - box.rect.height);
    box.value = (climg_scalar){ { unit * (40 + 9 * index), unit * (220 - 10 * index),
                                  unit * (30 + index * 70 % 200) } };
    return box;
}

int blur_taps(int plane, float taps[2 * BLUR_RADIUS + 1])
{
    const int radius = BLUR_RADIUS >> plane;
    const double sigma = BLUR_SIGMA >> plane;
    double sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += exp(-i * i / (2 * sigma * sigma));
    for (int i = -radius; i <= radius; i++)
        taps[radius + i] = (float)(exp(-i * i / (2 * sigma * sigma)) / sum);
    return radius;
}

logo_effect logo_at(const bench_operand *logo, climg_type frame_type, int x, int y, int channel)
{
    static const double bt709[3][4] = { { 0.182586, 0.614231, 0.062007, 16 },
                                        { -0.100644, -0.338572, 0.439216, 128 },
                                        { 0.439216, -0.398942, -0.040274, 128 } };
    const int pixels = channel ? 4 : 1;
    logo_effect effect = { 1, 0 };
    for (int i = 0; i < pixels; i++) {
        bench_point at = { .x = x + i % 2, .y = y + i / 2 };
        double level = bt709[channel][3];
        for (at.channel = 0; at.channel < 3; at.channel++)
            level += bt709[channel][at.channel] * get_sample(logo, logo->pixels, at);
        const double share = get_sample(logo, logo->pixels, at) / 255 / pixels;
        effect.kept -= share;
        effect.added += share * level * (frame_type == CLIMG_U8 ? 1 : 256);
    }
    return effect;
}

static bool holds(climg_rect rect, bench_point at)
{
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
           at.y < rect.y + rect.height;
}

static double blurred(const bench_operand *frame, bench_point at)
{
    float taps[2 * BLUR_RADIUS + 1];
    const int plane = at.channel > 0, radius = blur_taps(plane, taps);
    double sum = 0;
    for (int down = -radius; down <= radius; down++)
        for (int across = -radius; across <= radius; across++) {
            const bench_point tap = { at.x + across * (1 + plane), at.y + down * (1 + plane),
                                      .channel = at.channel };
            sum += (double)taps[radius + down] * taps[radius + across] *
                   get_sample(frame, frame->pixels, tap);
        }
    return sum;
}

static double annotated(const bench_job *job, bench_point at)
{
    const bench_operand *frame = &job->operands[FRAME];
    double sample = get_sample(frame, frame->pixels, at);
    for (int i = 0; i < FACE_COUNT; i++)
        if (holds(face_rect(0, i), at))
            sample = blurred(frame, at);
    for (int i = 0; i < 4 * BOX_COUNT; i++) {
        const climg_drawn_box box = found_box(job, 0, i / 4);
        if (holds(box_side(&box, i % 4), at))
            sample = box.value.v[at.channel];
    }
    if (!holds((climg_rect){ LOGO_X, LOGO_Y, LOGO_WIDTH, LOGO_HEIGHT }, at))
        return sample;
    const logo_effect logo =
        logo_at(&job->operands[LOGO], job->format.type, at.x - LOGO_X, at.y - LOGO_Y, at.channel);
    return sample * logo.kept + logo.added;
}

/* At a third of the size, each sample is the middle one of nine, or for NPP the first.
   climg keeps chroma sited on the left, which puts it half a sample further that way. */
static double expect_preview(const bench_job *job, bench_point at)
{
    const int block = at.channel ? 2 : 1, inset = at.author != BY_NPP;
    at.x = (at.x / block * SHRINK + inset) * block;
    at.y = (at.y / block * SHRINK + inset) * block;
    bench_point before = at;
    before.x -= at.channel && at.author == BY_CLIMG ? block : 0;
    return (annotated(job, before) + annotated(job, at)) / 2 /
           (job->format.type == CLIMG_U8 ? 1 : 256);
}

static climg_status blur_faces(const bench_call *call)
{
    climg_image *const *image = call->image;
    climg_drawn_box faces[FACE_COUNT];
    for (int i = 0; i < FACE_COUNT; i++)
        faces[i] = (climg_drawn_box){ face_rect(call->frame, i), 0, climg_all(255) };
    TRY(climg_fill(image[FACE_MASK], climg_all(0)));
    TRY(climg_draw_boxes(image[FACE_MASK], faces, FACE_COUNT));
    TRY(climg_gaussian(image[FRAME], image[BLURRED], BLUR_SIGMA, 0, NULL));
    return climg_copy_masked(image[BLURRED], image[FACE_MASK], image[FRAME]);
}

static climg_status annotate(const bench_call *call)
{
    climg_image *const *image = call->image;
    const climg_color_params *bt709 = CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_BT709);
    climg_drawn_box boxes[BOX_COUNT];
    for (int i = 0; i < BOX_COUNT; i++)
        boxes[i] = found_box(call->job, call->frame, i);
    TRY(run_links(call));
    TRY(blur_faces(call));
    TRY(climg_draw_boxes(image[FRAME], boxes, BOX_COUNT));
    TRY(climg_overlay(image[LOGO], image[FRAME], LOGO_X, LOGO_Y, bt709));
    if (call->job->format.layout == CLIMG_NV12)
        return climg_resize(image[FRAME], image[PREVIEW], NULL);
    TRY(climg_resize(image[FRAME], image[SMALL], NULL));
    return climg_convert_color(image[SMALL], image[PREVIEW], bt709);
}

static void plan_annotate(bench_job *job)
{
    job->width = FRAME_WIDTH;
    job->height = FRAME_HEIGHT;
    const climg_desc preview = { PREVIEW_WIDTH, PREVIEW_HEIGHT, CLIMG_NV12, CLIMG_U8, 1 };
    add_output(job, job_desc(job));
    plan_letterbox(job);
    const size_t bytes = job->bytes + climg_desc_bytes(preview);
    add_input(job, (climg_desc){ LOGO_WIDTH, LOGO_HEIGHT, CLIMG_RGBA, CLIMG_U8, 1 });
    add_output(job, job_desc(job));
    add_output(job, (climg_desc){ FRAME_WIDTH, FRAME_HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 });
    add_virtual(job, job_desc_sized(job, PREVIEW_WIDTH, PREVIEW_HEIGHT));
    add_output(job, preview);
    job->bytes = bytes;
    job->run = annotate;
    job->expect = expect_preview;
}

#define ANNOTATE .plan = plan_annotate, .tolerance = 2, .peer_tolerance = 2

const bench_row annotate_rows[] = {
    { "annotate", JOB_ROWS, "nv12-u8", ANNOTATE },
    { "annotate-p010", JOB_ROWS, "p010-u16", ANNOTATE },
    { 0 },
};
