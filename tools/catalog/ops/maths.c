#include "catalog/op.h"

const operation maths_ops[] = {
    { 0 },
};
