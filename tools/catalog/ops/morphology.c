#include "catalog/op.h"

const operation morphology_ops[] = {
    { 0 },
};
