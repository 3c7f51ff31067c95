/* Files and pictures for the tests of libclimg-io. */
#ifndef CLIMG_TESTS_IO_FILES_H
#define CLIMG_TESTS_IO_FILES_H

#include "catalog/reference/random.h"
#include "support/check.h"

#include <climg/io.h>

/* A file's contents. */
typedef struct blob {
    const uint8_t *data;
    size_t size;
} blob;

#define BLOB(literal) ((blob){ (const uint8_t *)(literal), sizeof(literal) - 1 })

/* Moves into an empty directory, which goes away at exit. */
void enter_scratch_directory(void);
int count_files(void);

void put_file(const char *name, blob contents);

/* Valid until the next call. */
blob get_file(const char *name);

/* Whether this build has the library for such a file. Says so if not. */
bool has_format(const char *name);

/* The same for a call that has just returned this status. */
bool was_built(climg_status status);
bool reads_gif(void);

/* The name and contents of small valid files in every format that this build reads. */
typedef struct sample {
    const char *name;
    blob contents;
} sample;
size_t sample_files(const sample **out);

/* Version 1, with zeros for samples. Valid until the next call. */
blob npy_file(const char *dictionary, size_t sample_bytes);

climg_picture random_picture(rng *random, climg_desc desc);
climg_status decode(blob file, const climg_load_params *params, climg_picture *out);
void check_desc(climg_desc actual, climg_desc expected);

#endif
