/* The selftest's cases: those that the catalogue names, and then the hand-written ones. */
#include "probe.h"

#include <stdlib.h>

static climg_status call_from_catalog(probe *p)
{
    trial t = op_trial(p->op, p->row, p->desc.width, p->desc.height, p->desc.count);
    t.index = p->round;
    t.args.value = probe_value(p);
    t.args.border = t.args.border ? t.args.border : (climg_border)p->round;
    if (p->op->vary)
        p->op->vary(&t);
    if (p->op->tally && !t.args.length)
        t.args.length = op_length(p->op, &t);

    const size_t count = op_result_count(p->op, &t.args);
    t.args.results = zeroed(count * sizeof(double));
    const climg_status status = op_call(p->op, &t.args, (climg_image *[]){ p->a, p->b }, p->dst);
    probe_digest_numbers(p, t.args.results, count);
    free(t.args.results);
    trial_free(&t);
    return status;
}

bool selftest_case_at(int index, selftest_case *out)
{
    const operation *op = NULL;
    for (int i = 0; (op = catalog_at(i)); i++)
        for (int k = 0; k < op_case_count(op); k++)
            if (op->cases[k].selftest && index-- == 0) {
                *out = (selftest_case){ call_from_catalog, op->cases[k], op };
                return true;
            }
    const selftest_case *const tables[] = { own_operand_cases, measure_cases, sequence_cases,
                                            maths_cases, match_cases };
    for (int i = 0; i < LENGTH_OF(tables); i++)
        for (const selftest_case *entry = tables[i]; entry->run; entry++)
            if (index-- == 0) {
                *out = *entry;
                return true;
            }
    return false;
}
