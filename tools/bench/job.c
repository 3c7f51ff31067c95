#include "job.h"

#include "catalog/op.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A parent this much wider keeps its rows aligned, as a pitched allocation does. */
enum { ROI_MARGIN = 64 };

bool format_parse(const char *name, size_t length, bench_format *format)
{
    for (climg_layout layout = CLIMG_GRAY; climg_layout_name(layout); layout++)
        for (climg_type type = CLIMG_U8; climg_type_name(type); type++)
            for (int roi = 0; roi < 2; roi++) {
                *format = (bench_format){ .layout = layout, .type = type, .roi = roi };
                snprintf(format->name, sizeof format->name, "%s-%s%s", climg_layout_name(layout),
                         climg_type_name(type), roi ? "-roi" : "");
                if (strlen(format->name) == length && memcmp(format->name, name, length) == 0)
                    return true;
            }
    return false;
}

climg_desc job_desc_sized(const bench_job *job, int width, int height)
{
    return (climg_desc){ width > 1 ? width : 1, height > 1 ? height : 1, job->format.layout,
                         job->format.type, 1 };
}

climg_desc job_desc(const bench_job *job)
{
    return job_desc_sized(job, job->width, job->height);
}

static bench_operand *add_operand(bench_job *job, operand_role role, climg_desc desc)
{
    if (job->operand_count == MAX_OPERANDS)
        abort();
    if (desc.count == 0)
        desc.count = 1;
    const int index = job->operand_count++;
    bench_operand *operand = &job->operands[index];
    *operand = (bench_operand){ .role = role, .desc = desc, .parent = desc };
    if (!operand_is_stored(operand))
        return operand;

    job->bytes += climg_desc_bytes(desc);
    if (job->format.roi) {
        /* Each operand is off alignment by a different amount. */
        operand->x = 1 + 2 * index;
        operand->y = 1;
        operand->parent.width += ROI_MARGIN;
        operand->parent.height += 2;
    }
    return operand;
}

bench_operand *add_input(bench_job *job, climg_desc desc)
{
    return add_operand(job, OPERAND_INPUT, desc);
}

bench_operand *add_output(bench_job *job, climg_desc desc)
{
    return add_operand(job, OPERAND_OUTPUT, desc);
}

bench_operand *add_virtual(bench_job *job, climg_desc desc)
{
    return add_operand(job, OPERAND_VIRTUAL, desc);
}

bench_operand *add_constant(bench_job *job, climg_desc desc, climg_scalar value)
{
    bench_operand *operand = add_operand(job, OPERAND_CONSTANT, desc);
    operand->value = value;
    return operand;
}

bench_link *add_link(bench_job *job, const char *name, int src, int dst)
{
    if (job->link_count == MAX_LINKS)
        abort();
    bench_link *link = &job->links[job->link_count++];
    *link = (bench_link){ catalog_find(name), { src }, dst };
    return link;
}

climg_status run_links(const bench_call *call)
{
    const bench_job *job = call->job;
    for (const bench_link *link = job->links; link < job->links + job->link_count; link++) {
        climg_image *const src[] = { call->image[link->src[0]], call->image[link->src[1]],
                                     call->image[link->src[2]] };
        const op_args *args = &link->args;
        op_args with_results;
        if (link->op->tally) {
            with_results = link->args;
            with_results.results = call->results;
            args = &with_results;
        }
        TRY(op_call(link->op, args, src, call->image[link->dst]));
    }
    return CLIMG_OK;
}

bool operand_is_stored(const bench_operand *operand)
{
    return operand->role == OPERAND_INPUT || operand->role == OPERAND_OUTPUT;
}

bool job_is_chain(const bench_job *job)
{
    for (int i = 0; i < job->operand_count; i++)
        if (job->operands[i].role == OPERAND_VIRTUAL)
            return true;
    return false;
}

int job_output(const bench_job *job)
{
    int index = job->operand_count - 1;
    while (index >= 0 && job->operands[index].role != OPERAND_OUTPUT)
        index--;
    return index;
}

const char *job_peer_name(const bench_job *job)
{
    return job->row->peer ? job->row->peer : job->row->op;
}

climg_plane operand_plane(const bench_operand *operand, int plane)
{
    climg_plane planes[CLIMG_MAX_PLANES];
    climg_desc skipped = operand->parent;
    planes_packed(operand->parent, planes);
    skipped.width = operand->x;
    skipped.height = operand->y;
    planes[plane].offset +=
        (size_t)plane_rows(skipped, plane) * planes[plane].step + plane_row_bytes(skipped, plane);
    return planes[plane];
}
