#include "ops/resize_task.h"

#include <stdlib.h>
#include <string.h>

weights_key *weights_key_new(const resize_task *task)
{
    const climg_rect whole = { 0, 0, task->from.width, task->from.height };
    const weights_key head = {
        .b = task->own.b,
        .c = task->own.c,
        .filter = (int32_t)task->own.filter,
        .antialias = task->own.antialias != 0,
        .align = (int32_t)task->own.align,
        .across = (int32_t)task->across,
        .down = (int32_t)task->down,
        .is_for_bytes = task->to.type == CLIMG_U8 && !layout_of(task->to.layout)->has_alpha,
        .is_for_f32 = task->to.type == CLIMG_F32,
        .width = task->to.width,
        .height = task->to.height,
        .rect_count = task->list.count > 0 ? task->list.count : 1,
    };
    weights_key *key = malloc(weights_key_bytes(&head));
    if (!key)
        return NULL;
    *key = head;
    memcpy(key->rects, task->list.count > 0 ? task->list.rects : &whole,
           (size_t)head.rect_count * sizeof whole);
    return key;
}

size_t weights_key_bytes(const weights_key *key)
{
    return sizeof *key + (size_t)key->rect_count * sizeof(climg_rect);
}

node_spec resize_spec(const stage *walker, const climg_image *src, const resize_task *task)
{
    return (node_spec){ .stage = walker,
                        .inputs = { src },
                        .has_item_limit = task->list.is_given,
                        .first_item = (int)task->own.first_item,
                        .item_limit = (int)task->own.first_item + task->list.count };
}
