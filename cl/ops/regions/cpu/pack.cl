/* Packs the source into the workspace. A last strip that lacks its second row gets zeros. */
#include "ops/regions/cpu/bits.cl"
#include "ops/regions/forest.cl"

INLINE void walk(const frame *f, int x, int top, int width, int height)
{
    forest self;
    open_forest(f, dst_row(f, 0, 0), &self);
    uchar line[SPAN] ALIGNED = { 0 };
    for (int y = top; y < top + height; y++) {
        const int count = y < SOURCE_HEIGHT ? width : 0;
        if (count > 0)
            A(copy_line)(f, x, y, count, line);
        pack_line(line, count, (width + 31) / 32, self.pixels + y * self.words + x / 32);
    }
}
