/* From high dynamic range to an ordinary display. */
#ifndef CLIMG_TONEMAP_H
#define CLIMG_TONEMAP_H

#include <climg/types.h>

CLIMG_BEGIN_DECLS

/* The transfer curves of ITU-R BT.2100. */
typedef enum climg_transfer {
    CLIMG_TRANSFER_DEFAULT = 0, /* PQ */
    CLIMG_TRANSFER_PQ = 1,
    CLIMG_TRANSFER_HLG = 2
} climg_transfer;

typedef struct climg_tonemap_params {
    size_t struct_size;
    climg_transfer transfer;
    /* In nits, from 100 to 10000; 0 means 1000. For PQ it is the light that becomes white, and for
       HLG the peak of the display that the signal is first shown on. */
    double peak;
} climg_tonemap_params;

/* Maps u16 colours with BT.2020 primaries, as a 10-bit frame decodes to, to u8 BT.709 for a display
   of 100 nits, by the curve of ITU-R BT.2390. dst has src's layout, and a fourth channel is only
   scaled to u8. */
CLIMG_CHECKED climg_status climg_tonemap(const climg_image *src, climg_image *dst,
                                         const climg_tonemap_params *params);

CLIMG_END_DECLS

#endif
