#include "catalog/reference/picture.h"

#include <stdlib.h>

picture picture_described(climg_desc desc)
{
    desc.count = desc.count ? desc.count : 1;
    return (picture){ .desc = desc, .channels = layout_channels(desc.layout) };
}

picture picture_new(climg_desc desc)
{
    picture self = picture_described(desc);
    self.samples = zeroed(picture_size(&self) * sizeof(double));
    return self;
}

size_t picture_size(const picture *self)
{
    return (size_t)self->desc.count * (size_t)self->desc.height * (size_t)self->desc.width *
           (size_t)self->channels;
}

void picture_free(picture *self)
{
    free(self->samples);
    self->samples = NULL;
}

double *picture_at(const picture *self, int item, int x, int y)
{
    const ptrdiff_t row = (ptrdiff_t)(self->desc.count == 1 ? 0 : item) * self->desc.height + y;
    return self->samples + (row * self->desc.width + x) * self->channels;
}

const double *picture_read(const picture *self, place at)
{
    at.item = self->desc.count == 1 ? 0 : at.item;
    return self->samples ? picture_at(self, at.item, at.x, at.y) : self->fetch(self->owner, at);
}
