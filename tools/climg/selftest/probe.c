#include "probe.h"

#include "samples.h"

#include <stdlib.h>

/* Without a margin an image ends where its buffer does, so that a simulator sees any overrun. */
static const struct round_shape {
    probe_size size;
    int width, height, count, margin;
    int other_width, other_height; /* of a dst that differs */
    bool wild;
} rounds[] = {
    { PROBE_SMALL, 21, 6, 2, 1, 13, 9, false },     { PROBE_SMALL, 1, 1, 1, 0, 3, 2, false },
    { PROBE_SMALL, 67, 3, 1, 0, 41, 2, true },      { PROBE_LARGE, 151, 77, 1, 3, 227, 115, false },
    { PROBE_LARGE, 2243, 9, 1, 0, 2117, 6, false },
};

static bool succeeded(probe *p, climg_status status)
{
    if (status != CLIMG_OK && p->status == CLIMG_OK) {
        p->status = status;
        checked(status);
    }
    return status == CLIMG_OK;
}

static void give_up(probe *p, climg_status status, const char *reason)
{
    p->status = status;
    failure("%s", reason);
}

/* NULL if the image is, or if there is no memory. */
static void *host_copy_for(probe *p, const climg_image *image, size_t *bytes)
{
    *bytes = climg_desc_bytes(climg_image_desc(image));
    void *samples = image ? calloc(*bytes, 1) : NULL;
    if (image && !samples)
        give_up(p, CLIMG_ERROR_MEMORY, "out of host memory");
    return samples;
}

climg_image *probe_noise(probe *p, climg_desc desc, int seed)
{
    climg_image *image = climg_scope_stored(p->scope, desc);
    size_t bytes = 0;
    void *samples = host_copy_for(p, image, &bytes);
    if (samples) {
        samples_generate(samples, bytes / climg_type_size(desc.type), desc.type,
                         rounds[p->round].wild, (uint64_t)seed << 8 | (uint64_t)p->round);
        succeeded(p, climg_upload(image, samples, 0, bytes));
    }
    free(samples);
    return image;
}

void probe_digest_image(probe *p, const climg_image *image)
{
    const climg_type type = climg_image_desc(image).type;
    size_t bytes = 0;
    void *samples = host_copy_for(p, image, &bytes);
    if (samples && succeeded(p, climg_download(image, samples, 0, bytes)))
        p->digest = samples_digest(p->digest, samples, bytes / climg_type_size(type), type);
    free(samples);
}

void probe_digest_numbers(probe *p, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        p->digest = number_digest(p->digest, numbers[i]);
}

climg_scalar probe_value(const probe *p)
{
    const double white = climg_type_white(climg_image_desc(p->dst).type);
    return (climg_scalar){ { 0.45 * white, 0.1 * white, 0.9 * white, 0.7 * white } };
}

/* Returns an ROI, and its parent in *whole. */
static climg_image *operand(probe *p, pixel_format format, bool other_size, int seed,
                            climg_image **whole)
{
    const struct round_shape shape = rounds[p->round];
    const climg_layout from = p->row->src[0].layout;
    const bool has_video = layout_is_video(from) || layout_is_video(p->row->dst.layout);
    /* Whole blocks, and for MIPI an even number of them, which is a whole number of u16s. */
    const int unit = layout_is_mipi(from) ? 8 : has_video ? 2 : 1;
    const int width = ((other_size ? shape.other_width : shape.width) + unit - 1) & -unit;
    const int height = ((other_size ? shape.other_height : shape.height) + unit - 1) & -unit;
    const int margin = shape.margin * unit;
    if (format.layout == CLIMG_LAYOUT_NONE)
        format = p->row->src[0].layout ? p->row->src[0] : p->row->dst;
    const climg_desc desc = { width + margin * (seed + 1), height + margin, format.layout,
                              format.type, shape.count };
    *whole = probe_noise(p, desc, -seed);
    return climg_scope_roi(p->scope, *whole, (climg_rect){ margin * seed, margin, width, height });
}

static void run_round(probe *p, climg_status run(probe *p))
{
    climg_image *whole = NULL;
    p->a = operand(p, p->row->src[0], false, 1, &whole);
    p->b = operand(p, p->row->src[1], false, 2, &whole);
    p->dst = operand(p, p->row->dst, p->row->other_size, 3, &whole);
    p->desc = climg_image_desc(p->a);
    const climg_status status = p->status == CLIMG_OK ? run(p) : p->status;
    if (succeeded(p, climg_scope_status(p->scope)) && succeeded(p, status))
        probe_digest_image(p, whole);
    climg_scope_clear(p->scope);
}

outcome probe_run(const selftest_case *which, climg_context *context, probe_size size,
                  uint64_t *digest)
{
    probe p = { .row = &which->row, .op = which->op, .context = context };
    succeeded(&p, climg_scope_create(context, &p.scope));
    for (; p.round < LENGTH_OF(rounds) && p.status == CLIMG_OK; p.round++)
        if (rounds[p.round].size == size)
            run_round(&p, which->run);
    climg_scope_release(p.scope);
    *digest = p.digest;
    return p.status == CLIMG_OK ? SUCCEEDED : FAILED;
}
