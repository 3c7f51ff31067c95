/* NPP leaves its results on the device. Each way gathers them in one place, and fetches once. */
#include "npp/peer.h"

#include <stdlib.h>

enum { WORK, RESULTS, LEVELS };

/* Only a job's first call needs to ask how much work space it takes. */
#define WORK_SPACE(query)                                                                          \
    size_t bytes = 0;                                                                              \
    if (call->frame == 0)                                                                          \
        NPP_STEP(query);                                                                           \
    Npp8u *const work = npp_scratch(call, WORK, bytes)

/* For the calls that take one channel of interest from a colour image. */
#define BY_GRAY_OR_RGB(image, name, gray, rgb)                                                     \
    ((image).channels == 3      ? name##_8u_C3CR_Ctx rgb                                           \
     : (image).type == CLIMG_U8 ? name##_8u_C1R_Ctx gray                                           \
                                : name##_32f_C1R_Ctx gray)

static void *device_results(const npp_call *call)
{
    return npp_scratch(call, RESULTS, (size_t)call->job->result_count * sizeof(double));
}

static NppStatus fetch_doubles(const npp_call *call)
{
    return npp_fetch(call, call->results, device_results(call),
                     (size_t)call->job->result_count * sizeof(double));
}

static NppStatus fetch_counts(const npp_call *call)
{
    Npp32s counts[4 * HISTOGRAM_BINS];
    const size_t count = (size_t)call->job->result_count;
    NPP_STEP(npp_fetch(call, counts, device_results(call), count * sizeof *counts));
    for (size_t i = 0; i < count; i++)
        call->results[i] = counts[i];
    return NPP_SUCCESS;
}

static NppStatus sum(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(BY_FORMAT(src, nppiSumGetBufferHostSize, R, src.size, &bytes));
    NPP_STEP(BY_FORMAT(src, nppiSum, R, PIXELS(src), src.size, work, device_results(call)));
    return fetch_doubles(call);
}

static NppStatus mean_deviation(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(BY_GRAY_OR_RGB(src, nppiMeanStdDevGetBufferHostSize,
                              (src.size, &bytes, call->stream), (src.size, &bytes, call->stream)));
    Npp64f *means = device_results(call), *deviations = means + src.channels;
    for (int c = 0; c < src.channels; c++)
        NPP_STEP(BY_GRAY_OR_RGB(
            src, nppiMean_StdDev, (PIXELS(src), src.size, work, means, deviations, call->stream),
            (PIXELS(src), src.size, c + 1, work, means + c, deviations + c, call->stream)));
    return fetch_doubles(call);
}

typedef struct extrema {
    union {
        Npp8u u8[2 * 3];
        Npp32f f32[2];
    } values;
    NppiPoint points[2 * 3];
} extrema;

static NppStatus fetch_extrema(const npp_call *call, const extrema *device)
{
    extrema found;
    NPP_STEP(npp_fetch(call, &found, device, sizeof found));
    for (int i = 0; i < call->job->result_count; i++)
        call->results[i] =
            call->image[0].type == CLIMG_U8 ? found.values.u8[i] : (double)found.values.f32[i];
    return NPP_SUCCESS;
}

static NppStatus extrema_by_channel(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(BY_GRAY_OR_RGB(src, nppiMinMaxIndxGetBufferHostSize,
                              (src.size, &bytes, call->stream), (src.size, &bytes, call->stream)));
    extrema *out = npp_scratch(call, RESULTS, sizeof *out);
    for (int c = 0; c < src.channels; c++) {
        void *least = out->values.u8 + c, *greatest = out->values.u8 + src.channels + c;
        greatest = src.type == CLIMG_F32 ? out->values.f32 + 1 : greatest;
        NppiPoint *at = &out->points[c], *also_at = at + src.channels;
        NPP_STEP(BY_GRAY_OR_RGB(
            src, nppiMinMaxIndx,
            (PIXELS(src), src.size, least, greatest, at, also_at, work, call->stream),
            (PIXELS(src), src.size, c + 1, least, greatest, at, also_at, work, call->stream)));
    }
    return fetch_extrema(call, out);
}

/* Two passes, in place of one for each of three channels. */
static NppStatus extrema_by_end(const npp_call *call)
{
    const npp_image src = call->image[0];
    if (src.channels != 3)
        return extrema_by_channel(call);
    WORK_SPACE(nppiMinIndxGetBufferHostSize_8u_C3R_Ctx(src.size, &bytes, call->stream));
    extrema *out = npp_scratch(call, RESULTS, sizeof *out);
    int *at = (int *)out->points;
    NPP_STEP(nppiMinIndx_8u_C3R_Ctx(PIXELS(src), src.size, work, out->values.u8, at, at + 3,
                                    call->stream));
    NPP_STEP(nppiMaxIndx_8u_C3R_Ctx(PIXELS(src), src.size, work, out->values.u8 + 3, at + 6, at + 9,
                                    call->stream));
    return fetch_extrema(call, out);
}

/* The floats here are from 0 to 1. */
NppStatus npp_count_nonzero(const npp_call *call, npp_image src)
{
    const bool is_u8 = src.type == CLIMG_U8;
    WORK_SPACE(
        (is_u8 ? nppiCountInRangeGetBufferHostSize_8u_C1R_Ctx
               : nppiCountInRangeGetBufferHostSize_32f_C1R_Ctx)(src.size, &bytes, call->stream));
    int *count = device_results(call);
    NPP_STEP(is_u8 ? nppiCountInRange_8u_C1R_Ctx(PIXELS(src), src.size, count, 1, 255, work,
                                                 call->stream)
                   : nppiCountInRange_32f_C1R_Ctx(PIXELS(src), src.size, count, NPP_MINABS_32F, 2,
                                                  work, call->stream));
    return fetch_counts(call);
}

static NppStatus count_nonzero(const npp_call *call)
{
    return npp_count_nonzero(call, call->image[0]);
}

static NppStatus histogram_u8(const npp_call *call)
{
    const npp_image src = call->image[0];
    int levels[4], low[4] = { 0 }, high[4];
    Npp32s *bins[4];
    for (ptrdiff_t c = 0; c < src.channels; c++) {
        levels[c] = HISTOGRAM_BINS + 1;
        high[c] = (int)call->job->args.high;
        bins[c] = (Npp32s *)device_results(call) + c * HISTOGRAM_BINS;
    }
    WORK_SPACE(
        src.channels == 1
            ? nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(src.size, levels[0], &bytes, call->stream)
            : BY_COLOR(src, nppiHistogramEvenGetBufferSize_8u, R, src.size, levels, &bytes));
    NPP_STEP(src.channels == 1
                 ? nppiHistogramEven_8u_C1R_Ctx(PIXELS(src), src.size, bins[0], levels[0], 0,
                                                high[0], work, call->stream)
                 : BY_COLOR(src, nppiHistogramEven_8u, R, PIXELS(src), src.size, bins, levels, low,
                            high, work));
    return fetch_counts(call);
}

/* NPP has no even histogram of floats. */
static NppStatus histogram_f32(const npp_call *call)
{
    const npp_image src = call->image[0];
    Npp32f levels[HISTOGRAM_BINS + 1];
    for (int i = 0; call->frame == 0 && i <= HISTOGRAM_BINS; i++)
        levels[i] = (Npp32f)(call->job->args.high * i / HISTOGRAM_BINS);
    WORK_SPACE(nppiHistogramRangeGetBufferSize_32f_C1R_Ctx(src.size, HISTOGRAM_BINS + 1, &bytes,
                                                           call->stream));
    NPP_STEP(nppiHistogramRange_32f_C1R_Ctx(PIXELS(src), src.size, device_results(call),
                                            npp_table(call, LEVELS, levels, sizeof levels),
                                            HISTOGRAM_BINS + 1, work, call->stream));
    return fetch_counts(call);
}

/* NPP's nearest call is a window sum, here with a whole line as the window. */
NppStatus npp_line_sums(const npp_call *call, npp_image src, climg_axis along, double *sums)
{
    const int lines = along == CLIMG_AXIS_X ? src.size.height : src.size.width;
    const size_t count = (size_t)lines * (size_t)src.channels;
    const int pixel_bytes = src.channels * (int)sizeof(Npp32f);
    Npp32f *device = npp_scratch(call, RESULTS, count * sizeof *device);
    NPP_STEP(along == CLIMG_AXIS_X
                 ? BY_CHANNELS(src, nppiSumWindowRow_8u32f, R, PIXELS(src), device, pixel_bytes,
                               (NppiSize){ 1, lines }, src.size.width, 0)
                 : BY_CHANNELS(src, nppiSumWindowColumn_8u32f, R, PIXELS(src), device,
                               lines * pixel_bytes, (NppiSize){ lines, 1 }, src.size.height, 0));
    Npp32f *host = malloc(count * sizeof *host);
    const NppStatus status = npp_fetch(call, host, device, count * sizeof *host);
    for (size_t i = 0; status == NPP_SUCCESS && i < count; i++)
        sums[i] = (double)host[i];
    free(host);
    return status;
}

static NppStatus line_sums(const npp_call *call)
{
    return npp_line_sums(call, call->image[0], (climg_axis)call->job->args.axis, call->results);
}

static NppStatus masked_mean_deviation(const npp_call *call)
{
    const npp_image src = call->image[0], mask = call->image[1];
    WORK_SPACE(nppiMeanStdDevGetBufferHostSize_8u_C1MR_Ctx(src.size, &bytes, call->stream));
    Npp64f *mean = device_results(call);
    NPP_STEP(nppiMean_StdDev_8u_C1MR_Ctx(PIXELS(src), PIXELS(mask), src.size, work, mean, mean + 1,
                                         call->stream));
    return fetch_doubles(call);
}

static NppStatus masked_extrema(const npp_call *call)
{
    const npp_image src = call->image[0], mask = call->image[1];
    WORK_SPACE(nppiMinMaxIndxGetBufferHostSize_8u_C1MR_Ctx(src.size, &bytes, call->stream));
    extrema *out = npp_scratch(call, RESULTS, sizeof *out);
    NPP_STEP(nppiMinMaxIndx_8u_C1MR_Ctx(PIXELS(src), PIXELS(mask), src.size, out->values.u8,
                                        out->values.u8 + 1, out->points, out->points + 1, work,
                                        call->stream));
    return fetch_extrema(call, out);
}

/* NPP's means are doubles. Only the call that is checked makes floats of them. */
static NppStatus device_mean(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(BY_CHANNELS(src, nppiMeanGetBufferHostSize_8u, R, src.size, &bytes));
    Npp64f means[4], *device = npp_scratch(call, RESULTS, sizeof means);
    NPP_STEP(BY_CHANNELS(src, nppiMean_8u, R, PIXELS(src), src.size, work, device));
    if (call->frame != 0)
        return NPP_SUCCESS;
    NPP_STEP(npp_fetch(call, means, device, sizeof means));
    static Npp32f rounded[4];
    for (int c = 0; c < src.channels; c++)
        rounded[c] = (Npp32f)means[c];
    return npp_send(call, call->image[1].data, rounded, (size_t)src.channels * sizeof *rounded);
}

static NppStatus device_greatest(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(BY_FORMAT(src, nppiMaxGetBufferHostSize, R, src.size, &bytes));
    return BY_FORMAT(src, nppiMax, R, PIXELS(src), src.size, work, call->image[1].data);
}

static NppStatus device_histogram(const npp_call *call)
{
    const npp_image src = call->image[0];
    WORK_SPACE(nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(src.size, HISTOGRAM_BINS + 1, &bytes,
                                                         call->stream));
    return nppiHistogramEven_8u_C1R_Ctx(PIXELS(src), src.size, call->image[1].data,
                                        HISTOGRAM_BINS + 1, 0, HISTOGRAM_BINS, work, call->stream);
}

/* NPP's sums have a row and a column of zeros more. Only the call that is checked drops them. */
static NppStatus integral(const npp_call *call)
{
    const npp_image src = call->image[0], dst = call->image[1];
    const int step = (src.size.width / 128 + 1) * 512;
    char *sums = npp_scratch(call, RESULTS, (size_t)step * (size_t)(src.size.height + 1));
    NPP_STEP(dst.type == CLIMG_S32 ? nppiIntegral_8u32s_C1R_Ctx(PIXELS(src), (void *)sums, step,
                                                                src.size, 0, call->stream)
                                   : nppiIntegral_8u32f_C1R_Ctx(PIXELS(src), (void *)sums, step,
                                                                src.size, 0, call->stream));
    if (call->frame != 0)
        return NPP_SUCCESS;
    return nppiCopy_32s_C1R_Ctx((void *)(sums + step + sizeof(Npp32s)), step, PIXELS(dst), dst.size,
                                call->stream);
}

const npp_way statistics_npp[] = {
    { "sum", sum, FOR_U8 | FOR_F32 },
    { "mean-deviation", mean_deviation, FOR_U8 | FOR_F32 },
    { "extrema", extrema_by_channel, FOR_U8 | FOR_F32 },
    { "extrema", extrema_by_end, FOR_U8 },
    { "count-nonzero", count_nonzero, FOR_U8 | FOR_F32 },
    { "histogram", histogram_u8, FOR_U8 },
    { "histogram", histogram_f32, FOR_F32 },
    { "row-sums", line_sums, FOR_U8 },
    { "column-sums", line_sums, FOR_U8 },
    { "masked-mean-deviation", masked_mean_deviation, FOR_U8 },
    { "masked-extrema", masked_extrema, FOR_U8 },
    { "device-mean", device_mean, FOR_U8 },
    { "device-greatest", device_greatest, FOR_U8 | FOR_F32 },
    { "device-histogram", device_histogram, FOR_U8 },
    { "integral", integral, FOR_U8 },
    { 0 },
};
