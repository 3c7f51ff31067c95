#include "catalog/op.h"

const operation equalize_ops[] = {
    { 0 },
};
