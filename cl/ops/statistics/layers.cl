/* The params of a kernel that reads the layers of src/ops/slots.h, which are its first input. */
typedef struct {
    int slots, layers;
} params_t;
