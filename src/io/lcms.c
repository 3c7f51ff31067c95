/* Colour conversions through Little CMS. */
#include "color.h"

#include <lcms2.h>

#include <math.h>
#include <stdlib.h>

static void close_profile(cmsHPROFILE profile)
{
    if (profile)
        cmsCloseProfile(profile);
}

/* Closes both profiles. NULL if either is. */
static cmsHTRANSFORM link_profiles(cmsHPROFILE from, cmsUInt32Number from_format, cmsHPROFILE to,
                                   cmsUInt32Number to_format)
{
    /* Its shortcuts interpolate in a coarse table, which suits only 8-bit colour. */
    const bool is_fast = T_BYTES(from_format) == 1 && T_CHANNELS(from_format) > 1;
    cmsHTRANSFORM transform = NULL;
    if (from && to)
        transform = cmsCreateTransform(from, from_format, to, to_format, INTENT_PERCEPTUAL,
                                       is_fast ? 0 : cmsFLAGS_NOOPTIMIZE);
    close_profile(from);
    close_profile(to);
    return transform;
}

/* Frees the curve. */
static cmsHPROFILE profile_of_curve(cmsToneCurve *curve, const double xy[8], io_space space)
{
    if (!curve)
        return NULL;
    const cmsCIExyY white = { xy[0], xy[1], 1 };
    const cmsCIExyYTRIPLE primaries = { { xy[2], xy[3], 1 },
                                        { xy[4], xy[5], 1 },
                                        { xy[6], xy[7], 1 } };
    cmsToneCurve *const curves[] = { curve, curve, curve };
    cmsHPROFILE profile = space == IO_GRAY ? cmsCreateGrayProfile(cmsD50_xyY(), curve)
                                           : cmsCreateRGBProfile(&white, &primaries, curves);
    cmsFreeToneCurve(curve);
    return profile;
}

/* The light that a profile gives each level of gray. */
static cmsToneCurve *measure_grays(cmsHPROFILE profile, io_space space)
{
    enum { STEPS = 4 * 255 }; /* so that every 8-bit level is measured */
    cmsHTRANSFORM transform =
        link_profiles(profile, space == IO_GRAY ? TYPE_GRAY_FLT : TYPE_RGB_FLT,
                      cmsCreateXYZProfile(), TYPE_XYZ_DBL);
    if (!transform)
        return NULL;
    cmsUInt16Number light[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        const float level = (float)i / STEPS, gray[] = { level, level, level };
        cmsCIEXYZ color;
        cmsDoTransform(transform, gray, &color, 1);
        light[i] = (cmsUInt16Number)lround(fmin(fmax(color.Y, 0), 1) * UINT16_MAX);
    }
    cmsDeleteTransform(transform);
    return cmsBuildTabulatedToneCurve16(NULL, STEPS + 1, light);
}

/* Samples that changed between gray and RGB since they were read keep their profile's tones. */
static cmsHPROFILE open_profile(const climg_metadata *metadata, io_space space)
{
    static const double srgb_curve[] = { 2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045 };
    if (!metadata->icc)
        return profile_of_curve(
            metadata->gamma > 0 ? cmsBuildGamma(NULL, 1 / metadata->gamma)
                                : cmsBuildParametricToneCurve(NULL, 4, srgb_curve),
            metadata->chromaticities[0] > 0 ? metadata->chromaticities : io_srgb_chromaticities,
            space);
    cmsHPROFILE profile =
        cmsOpenProfileFromMem(metadata->icc, (cmsUInt32Number)metadata->icc_bytes);
    const io_space own = io_profile_space(metadata->icc, metadata->icc_bytes);
    return own == space
               ? profile
               : profile_of_curve(measure_grays(profile, own), io_srgb_chromaticities, space);
}

static climg_status refuse_profile(const io_subject *subject)
{
    io_record(subject, "the colour profile is damaged: Little CMS cannot apply it");
    return CLIMG_ERROR_FORMAT;
}

climg_status io_make_profile(const io_subject *subject, const climg_metadata *metadata,
                             io_space space, void **icc, size_t *bytes)
{
    cmsHPROFILE profile = open_profile(metadata, space);
    cmsUInt32Number size = 0;
    if (profile && cmsSaveProfileToMem(profile, NULL, &size))
        *icc = malloc(size);
    const bool saved = *icc && cmsSaveProfileToMem(profile, *icc, &size);
    close_profile(profile);
    *bytes = size;
    return saved ? CLIMG_OK : refuse_profile(subject);
}

static cmsUInt32Number type_format(climg_type type)
{
    const cmsUInt32Number is_float = type == CLIMG_F16 || type == CLIMG_F32;
    return FLOAT_SH(is_float) | BYTES_SH((cmsUInt32Number)climg_type_size(type));
}

static cmsUInt32Number pixel_format(climg_desc desc)
{
    if (desc.layout == CLIMG_GRAY)
        return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | type_format(desc.type);
    const cmsUInt32Number extra = climg_layout_channels(desc.layout) == 4;
    const cmsUInt32Number reversed = io_has_blue_first(desc.layout);
    return COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(extra) | DOSWAP_SH(reversed) |
           SWAPFIRST_SH(extra & reversed) | PLANAR_SH((cmsUInt32Number)io_is_planar(desc.layout)) |
           type_format(desc.type);
}

climg_status io_lcms_convert(const io_subject *subject, const climg_picture *picture,
                             const climg_metadata *from, const climg_metadata *to)
{
    const climg_desc desc = picture->desc;
    const size_t items = desc.count ? (size_t)desc.count : 1, height = (size_t)desc.height;
    const size_t item_bytes = climg_desc_bytes(desc) / items;
    const size_t plane_bytes = item_bytes / (size_t)climg_layout_planes(desc.layout);
    if (io_is_planar(desc.layout) && item_bytes > UINT32_MAX) {
        io_record(subject, "Little CMS's limit for a planar image is 4 GiB");
        return CLIMG_ERROR_LIMIT;
    }
    const io_space space = desc.layout == CLIMG_GRAY ? IO_GRAY : IO_RGB;
    cmsHTRANSFORM transform = link_profiles(open_profile(from, space), pixel_format(desc),
                                            open_profile(to, space), pixel_format(desc));
    if (!transform)
        return refuse_profile(subject);
    for (size_t y = 0; y < items * height; y++) {
        uint8_t *row = (uint8_t *)picture->pixels + y / height * item_bytes +
                       y % height * (plane_bytes / height);
        cmsDoTransformLineStride(transform, row, row, (cmsUInt32Number)desc.width, 1, 0, 0,
                                 (cmsUInt32Number)plane_bytes, (cmsUInt32Number)plane_bytes);
    }
    cmsDeleteTransform(transform);
    return CLIMG_OK;
}

static climg_status from_inks(io_reader *reader, bool inverted, const uint8_t *inks)
{
    const climg_picture *picture = &reader->picture;
    const climg_desc desc = picture->desc;
    const cmsUInt32Number has_alpha = desc.layout == CLIMG_RGBA;
    const cmsUInt32Number format = COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | EXTRA_SH(has_alpha) |
                                   FLAVOR_SH((cmsUInt32Number)inverted) | type_format(desc.type);
    cmsHTRANSFORM transform = link_profiles(open_profile(&reader->metadata, IO_CMYK), format,
                                            cmsCreate_sRGBProfile(), pixel_format(desc));
    if (!transform)
        return refuse_profile(&reader->subject);
    const size_t row_bytes = picture->bytes / (size_t)desc.height;
    const size_t ink_bytes = row_bytes + (size_t)desc.width * climg_type_size(desc.type);
    for (size_t y = 0; y < (size_t)desc.height; y++)
        cmsDoTransform(transform, inks + y * ink_bytes, (uint8_t *)picture->pixels + y * row_bytes,
                       (cmsUInt32Number)desc.width);
    cmsDeleteTransform(transform);
    return CLIMG_OK;
}

static cmsCIELab lab_at(const void *stored, climg_type type, size_t first, io_model model)
{
    const uint32_t unit = type == CLIMG_U8 ? 1 : 256;
    const uint32_t sign = model == IO_SIGNED_LAB ? 128 * unit : 0;
    const double white = model == IO_SIGNED_LAB ? climg_type_white(type) : 255.0 * unit;
    return (cmsCIELab){ 100.0 * io_level(stored, type, first) / white,
                        (double)(io_level(stored, type, first + 1) ^ sign) / unit - 128,
                        (double)(io_level(stored, type, first + 2) ^ sign) / unit - 128 };
}

/* Lab is relative to its white, so a and b of 0 are neutral whatever that white was. */
static climg_status from_lab(io_reader *reader, io_model model, const void *stored)
{
    const climg_picture *picture = &reader->picture;
    cmsHTRANSFORM transform = link_profiles(cmsCreateLab4Profile(NULL), TYPE_Lab_DBL,
                                            cmsCreate_sRGBProfile(), pixel_format(picture->desc));
    if (!transform)
        return IO_FAIL_NO_MEMORY(reader);
    const size_t channels = (size_t)climg_layout_channels(picture->desc.layout);
    const size_t size = climg_type_size(picture->desc.type);
    for (size_t first = 0; first < picture->bytes / size; first += channels) {
        const cmsCIELab color = lab_at(stored, picture->desc.type, first, model);
        cmsDoTransform(transform, &color, (uint8_t *)picture->pixels + first * size, 1);
    }
    cmsDeleteTransform(transform);
    return CLIMG_OK;
}

climg_status io_lcms_from_model(io_reader *reader, io_model model, const void *stored)
{
    return model == IO_INKS || model == IO_INVERTED_INKS
               ? from_inks(reader, model == IO_INVERTED_INKS, stored)
               : from_lab(reader, model, stored);
}
