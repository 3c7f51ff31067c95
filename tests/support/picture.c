#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

static double random_sample(climg_type type, pixel_pattern kind, rng *random)
{
    const double low = type_lowest(type), high = type_highest(type);
    if (kind == PATTERN_NOISE || kind == PATTERN_FLAT)
        return round_to(type, type_is_float(type) ? rng_real(random, -0.5, 1.5)
                                                  : rng_int(random, (int)low, (int)high));
    if (!type_is_float(type)) {
        const double ends[] = { low, low, low + 1, 0, 1, 3, high / 2, high - 1, high, high };
        return round_to(type, RNG_PICK(random, ends));
    }
    const double wild[] = { NAN, INFINITY, -INFINITY, low, high };
    const double ends[] = { 0, -0.0, 1, -1, 0.5, 1.5, 2.5, 254.5, 255.5, 1e-5, -32768, 60000 };
    const bool is_wild = kind == PATTERN_WILD && rng_one_in(random, 8);
    return round_to(type, is_wild ? RNG_PICK(random, wild) : RNG_PICK(random, ends));
}

/* Weighting by alpha has no meaning outside 0 to white, and a case of its own at 0. */
static double random_alpha(climg_type type, pixel_pattern kind, rng *random)
{
    const double alpha = random_sample(type, kind, random);
    if (kind == PATTERN_WILD)
        return alpha;
    return rng_one_in(random, 4) ? 0 : fmin(fabs(alpha), type_white(type));
}

static void share_chroma(picture *self)
{
    const int across = layout_block_width(self->desc.layout);
    const int down = layout_block_height(self->desc.layout);
    for (int item = 0; item < self->desc.count; item++)
        for (int y = 0; y < self->desc.height; y++)
            for (int x = 0; x < self->desc.width; x++)
                for (int c = 1; c < 3; c++)
                    picture_at(self, item, x, y)[c] =
                        picture_at(self, item, x - x % across, y - y % down)[c];
}

/* Drops the bits that a level of 10 or 12 has no use for. */
static void keep_to_levels(picture *self)
{
    const int unit = layout_level_unit(self->desc.layout);
    const int levels = 1 << layout_bits(self->desc.layout);
    for (size_t i = 0; i < picture_size(self); i++)
        self->samples[i] = (int)self->samples[i] & (levels - 1) * unit;
}

picture picture_random(climg_desc desc, pixel_pattern kind, rng *random)
{
    picture self = picture_new(desc);
    const size_t channels = (size_t)self.channels, size = picture_size(&self);
    for (size_t i = 0; i < size; i++) {
        if (kind == PATTERN_FLAT && i >= channels)
            self.samples[i] = self.samples[i - channels];
        else if (layout_has_alpha(desc.layout) && i % channels == 3)
            self.samples[i] = random_alpha(desc.type, kind, random);
        else
            self.samples[i] = random_sample(desc.type, kind, random);
    }
    if (layout_bits(desc.layout) > 8)
        keep_to_levels(&self);
    if (layout_is_video(desc.layout))
        share_chroma(&self);
    return self;
}

void picture_upload(const picture *self, climg_image *dst)
{
    climg_plane planes[CLIMG_MAX_PLANES];
    const size_t size = planes_packed(self->desc, planes);
    void *bytes = zeroed(size);
    picture_encode(self, planes, bytes);
    CHECK_OK(climg_upload(dst, bytes, 0, size));
    free(bytes);
}

picture picture_download(const climg_image *src)
{
    climg_plane planes[CLIMG_MAX_PLANES];
    const size_t size = planes_packed(climg_image_desc(src), planes);
    void *bytes = zeroed(size);
    CHECK_OK(climg_download(src, bytes, 0, size));
    const picture self = picture_decode(climg_image_desc(src), planes, bytes);
    free(bytes);
    return self;
}
