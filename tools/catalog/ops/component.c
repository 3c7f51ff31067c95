#include "catalog/op.h"

const operation component_ops[] = {
    { 0 },
};
