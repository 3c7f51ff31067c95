/* For EACH_SPREAD_PIXEL. A work-item loads these first, since a compiler could not move a load out
   of a loop that stores. */
#define KEEP_PIXEL(name) pixel_bits name;
#define LOAD_PIXEL(name) KEEPING_CALLS name##_load(&whole);

/* All that a work-item knows. Everything is inlined, so this dissolves into registers. */
typedef struct {
    const kernel_params *params;
    global uchar *buffers[BUFFER_COUNT];
    int item;
    EACH_SPREAD_PIXEL(KEEP_PIXEL)
} frame;

/* For EACH_BUFFER. Mesa would keep an array with an initialiser in memory. */
#define BUFFER_ARGUMENT(n) global uchar *buffer##n
#define NOTE_BUFFER(n) whole.buffers[n] = buffer##n
#define DECLARE_FRAME(name, own_params)                                                            \
    frame whole;                                                                                   \
    whole.params = (own_params), whole.item = get_group_id(2), EACH_BUFFER(NOTE_BUFFER);           \
    EACH_SPREAD_PIXEL(LOAD_PIXEL)                                                                  \
    const frame *const name = &whole

#define GEOMETRY (f->params->geometry)
#define DST_STEP (f->params->dst.planes[0].step)
#define PARAMS (&f->params->SELF_NAME)
#define TABLE_OF(name)                                                                             \
    ((global const void *)(f->buffers[BUFFER_COUNT - 1] +                                          \
                           f->params->PASTE(name, _place).table_offset))
#define POSITION_OF(name, at_x, at_y)                                                              \
    ((position){ (at_x) + f->params->name##_place.x, (at_y) + f->params->name##_place.y,           \
                 f->item + f->params->name##_place.item })

/* For walkers. */
#define TABLE TABLE_OF(SELF_NAME)
#define ITEM (f->item + GEOMETRY.gather_item)
#define SOURCE_WIDTH GEOMETRY.source_width
#define SOURCE_HEIGHT GEOMETRY.source_height

/* NVIDIA's compiler splits this into pieces that it can hoist, and spends four instructions on
   what takes one. */
INLINE global void *advanced(global const void *from, int count, int bytes_each)
{
#if HAS_PTX
    global void *to;
    __asm__("mad.wide.s32 %0, %1, %2, %3;" : "=l"(to) : "r"(count), "r"(bytes_each), "l"(from));
    return to;
#else
    return (global uchar *)from + (long)count * bytes_each;
#endif
}

INLINE global uchar *plane_row(const frame *f, int buffer, const plane *p, int y)
{
    return advanced(f->buffers[buffer] + (p->offset + (uint)f->item * p->item_step), y, p->step);
}

INLINE global uchar *dst_row(const frame *f, int plane_index, int y)
{
    return plane_row(f, plane_index % dst_BUFFERS, &f->params->dst.planes[plane_index], y);
}

/* For EACH_INPUT, in a block's parameter list. */
#define DECLARE_PIXEL(input) const input##_t *input,
