typedef struct {
    int rows_each, jobs;
} params_t;
