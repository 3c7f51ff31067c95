#include "catalog/op.h"

const operation integral_ops[] = {
    { 0 },
};
