/* The group stages its tile as floats, for as many of the window's rows at a time as fit. */
typedef float real;
#define as_bits as_int
#define as_real as_float
#include "ops/bilateral/blend.cl"

#define CELLS COLOURS
#define cell_of(sample) as_uint(to_float(sample))
#define sample_of(f, cell) from_bits(cell)
#include "ops/filter/gpu/staged.cl"

#define OWN_ACROSS (TILE_WIDTH / CREW_WIDTH)
#define OWN_X(k) (CREW_X + (k) % OWN_ACROSS * CREW_WIDTH)
#define OWN_Y(k) (CREW_Y + (k) / OWN_ACROSS * CREW_HEIGHT)
#define OWN_PIXELS (SPAN * ROWS)
#define EACH_OWN(k, body) UNROLLED_UP_TO (k, OWN_PIXELS, 8, body)

INLINE void add_row(const frame *f, local const uint *row, global const float *nearness,
                    float *blends)
{
    const int stride = staged_stride(PARAMS->size);
    ROLLED_FOR (int i = 0; i < PARAMS->size; i++)
        if (nearness[i] > 0.0f)
            EACH_OWN (k) {
                float tap[COLOURS];
                EACH_COLOUR (c)
                    tap[c] = as_float(row[OWN_Y(k) * stride + (OWN_X(k) + i) * CELLS + c]);
                add_tap(f, tap, nearness[i], blends + k * BLEND_REALS);
            }
}

INLINE void walk(const frame *f, local staged_tile *tile, int x, int y)
{
    const int2 corner = tile_corner(f, x, y);
    const int size = PARAMS->size;
    float blends[OWN_PIXELS * BLEND_REALS] = { 0 };
    sample_t own[OWN_PIXELS * CHANNELS];
    EACH_OWN (k) {
        A(at)(f, clamp(corner.x + OWN_X(k), 0, SOURCE_WIDTH - 1),
              clamp(corner.y + OWN_Y(k), 0, SOURCE_HEIGHT - 1), own + k * CHANNELS);
        EACH_COLOUR (c)
            blends[k * BLEND_REALS + CENTRE(c)] = to_float(own[k * CHANNELS + c]);
        blends[k * BLEND_REALS + TOTAL_WEIGHT] = 1.0f;
    }

    ROLLED_FOR (int done = 0; done < size; done += PARAMS->band_rows) {
        const int rows = min(size - done, PARAMS->band_rows);
        stage_tile(f, tile, corner + (int2)(0, done) - size / 2, (int2)(size, rows));
        barrier(CLK_LOCAL_MEM_FENCE);
        ROLLED_FOR (int j = 0; j < rows; j++)
            add_row(f, tile->cells + j * staged_stride(size),
                    (global const float *)TABLE + (done + j) * size, blends);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    EACH_OWN (k) {
        const float *blend = blends + k * BLEND_REALS;
        EACH_COLOUR (c)
            own[k * CHANNELS + c] = blended(blend[CENTRE(c)], blend[SUM(c)], blend[TOTAL_WEIGHT]);
        EACH_CHANNEL (c)
            tile->cells[(OWN_Y(k) * TILE_WIDTH + OWN_X(k)) * CHANNELS + c] =
                to_bits(own[k * CHANNELS + c]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    emit_staged(f, tile, corner);
}
