/* Prints a line for each case of the catalogue: its function, type and border. */
#include "catalog/op.h"

int main(void)
{
    const operation *op = NULL;
    for (int i = 0; (op = catalog_at(i)); i++)
        for (int k = 0; k < op_case_count(op); k++) {
            const op_case *row = &op->cases[k];
            const char *border = row->args.border == CLIMG_BORDER_KEEP ? "keep" : "";
            for (const choice *c = border_choices; c->name; c++)
                border = c->value == (int)row->args.border ? c->name : border;
            printf("%s %s %s %s\n", row->selftest ? "selftest" : "other", op->function,
                   climg_type_name((op->sources ? row->src[0] : row->dst).type), border);
        }
    return 0;
}
