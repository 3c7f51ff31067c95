/* The formulas of ITU-R BT.2100 (PQ and HLG), BT.2390 (the knee) and BT.1886 (the display). */
#include "ops/tonemap_curves.h"

#include <math.h>
#include <string.h>

static const double pq_m1 = 2610.0 / 16384, pq_m2 = 2523.0 / 32;
static const double pq_c1 = 3424.0 / 4096, pq_c2 = 2413.0 / 128, pq_c3 = 2392.0 / 128;

static double pq_nits(double signal)
{
    const double root = pow(signal, 1 / pq_m2);
    return PQ_NITS * pow(fmax(root - pq_c1, 0) / (pq_c2 - pq_c3 * root), 1 / pq_m1);
}

static double pq_signal(double nits)
{
    const double power = pow(nits / PQ_NITS, pq_m1);
    return pow((pq_c1 + pq_c2 * power) / (1 + pq_c3 * power), pq_m2);
}

/* From 0 to 1. */
static double hlg_scene_light(double signal)
{
    const double a = 0.17883277, b = 1 - 4 * a, c = 0.5 - a * log(4 * a);
    return signal <= 0.5 ? signal * signal / 3 : (exp((signal - c) / a) + b) / 12;
}

static double scene_gain(double peak, double luminance)
{
    const double gamma = peak >= 400 && peak <= 2000 ? 1.2 + 0.42 * log10(peak / 1000)
                                                     : 1.2 * pow(1.111, log2(peak / 1000));
    return peak / TARGET_NITS * pow(luminance, gamma - 1);
}

/* Above the knee, a Hermite spline in PQ's scale bends the peak down to the target's white. */
static double knee_gain(double peak, double light)
{
    const double nits = light * TARGET_NITS;
    if (nits >= peak)
        return 1 / light;
    const double black = pq_signal(0), range = pq_signal(peak) - black;
    const double white = (pq_signal(TARGET_NITS) - black) / range, knee = 1.5 * white - 0.5;
    const double signal = (pq_signal(nits) - black) / range;
    if (signal <= knee)
        return 1;
    const double t = (signal - knee) / (1 - knee);
    const double bent =
        knee + t * (1 - t) * (1 - t) * (1 - knee) + t * t * (3 - 2 * t) * (white - knee);
    return pq_nits(bent * range + black) / nits;
}

static double light_at(double piece, int bits)
{
    const double octaves = ldexp(piece, -bits), whole = floor(octaves);
    return ldexp(1 + octaves - whole, LOWEST_OCTAVE + (int)whole);
}

static void fill_gains(double peak, double gain(double peak, double light), float (*pieces)[2])
{
    double start = gain(peak, light_at(0, GAIN_BITS));
    for (int i = 0; i < GAIN_OCTAVES << GAIN_BITS; i++) {
        const double end = gain(peak, light_at(i + 1, GAIN_BITS));
        pieces[i][0] = (float)start;
        pieces[i][1] = (float)ldexp(end - start, GAIN_BITS - 23);
        start = end;
    }
}

static void fill_light(const tone_source *source, float (*pieces)[4])
{
    const double half = 31.5;
    for (int i = 0; i < SIGNAL_PIECES; i++) {
        double at[3];
        for (int k = 0; k < 3; k++) {
            const double signal = (64 * i + half * k) / 65535;
            at[k] = source->is_hlg ? hlg_scene_light(signal) : pq_nits(signal) / TARGET_NITS;
        }
        pieces[i][0] = (float)at[0];
        pieces[i][1] = (float)((4 * at[1] - 3 * at[0] - at[2]) / (2 * half));
        pieces[i][2] = (float)((at[0] - 2 * at[1] + at[2]) / (2 * half * half));
    }
}

/* Each piece gets the level nearest to that of its middle. */
static void fill_levels(uint8_t *levels, int count)
{
    int piece = 0;
    for (int level = 0; level <= 255; level++) {
        const double limit = pow((level + 0.5) / 255, 2.4);
        while (piece < count && light_at(piece + 0.5, LEVEL_BITS) < limit)
            levels[piece++] = (uint8_t)level;
    }
}

void tone_curves_fill(const void *source, void *curves)
{
    const tone_source *from = source;
    tone_curves *to = memset(curves, 0, sizeof *to);
    fill_light(from, to->light);
    if (from->is_hlg)
        fill_gains(from->peak, scene_gain, to->scene_gain);
    fill_gains(from->peak, knee_gain, to->knee_gain);
    fill_levels(to->levels, (int)sizeof to->levels);
}
