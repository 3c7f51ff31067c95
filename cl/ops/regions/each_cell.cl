/* A walker for either skeleton, over void visit(const frame *f, const forest *self, int x, int y).
   On a GPU, SPAN and ROWS are 1. */

#if IS_GPU_SKELETON

INLINE void walk(const frame *f, int x, int y)
{
    DECLARE_FOREST(self);
    visit(f, &self, x, y);
}

#else

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            visit(f, &self, x, y);
}

#endif
