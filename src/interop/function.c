/* A caller's function of one pixel, as a stage. */
#include "base/hash.h"
#include "interop/private_names.h"
#include "interop/user_cache.h"
#include "interop/user_source.h"
#include "ops/checks.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(CLIMG_MAX_FUNCTION_ARGS * sizeof(float) <= MAX_STAGE_PARAMS,
               "args must fit a stage");

/* A guess at the steps for each sample, which allows for a few calls such as pow. */
enum { FUNCTION_COST = 16 };

struct climg_function {
    climg_context *context;
    const user_stage *shared;
};

typedef struct definition {
    const char *source;
    const char *name;
    int arg_count;
} definition;

/* The source, after a declaration that checks its signature, and a macro climg_user_ID that calls
   it. With an id of 0, its names stay as they are. */
static climg_status append_definition(text *out, const definition *self, int id)
{
    char suffix[24] = "";
    if (id)
        (void)snprintf(suffix, sizeof suffix, "_user%d", id);
    text_printf(out,
                "\n#line 1 \"the signature for an arg_count of %d\"\n"
                "static inline __attribute__((always_inline)) float4 %s%s(float4%s);\n"
                "#define climg_user_%d(pixel_, args_) %s%s(pixel_%s)\n",
                self->arg_count, self->name, suffix, self->arg_count ? ", const float *" : "", id,
                self->name, suffix, self->arg_count ? ", args_" : "");
    TRY(append_with_private_names(out, self->source, self->name, suffix));
    /* The source may have changed the pragma. */
    return source_append_file(out, "lib/exact.cl");
}

/* Compiles the definition under each id, all in one program. */
static climg_status try_compiling(climg_context *context, const definition *self, int id, int twin)
{
    text program = { 0 };
    cl_program built = NULL;
    climg_status status = append_definition(&program, self, id);
    if (status == CLIMG_OK && twin != id)
        status = append_definition(&program, self, twin);
    text_printf(&program, "#define CLIMG_FIRST climg_user_%d\n#define CLIMG_SECOND climg_user_%d\n",
                id, twin);
    if (status == CLIMG_OK)
        status = source_append_file(&program, "interop/function_check.cl");
    if (status == CLIMG_OK)
        status = user_program(context, &program, &built);
    text_free(&program);
    return status;
}

/* Two copies compile side by side only if no definition has escaped its suffix. If they do not,
   the source as written shows whether that was the reason, and gives the clearer log. */
static climg_status check_definition(climg_context *context, const definition *self)
{
    const climg_status status = try_compiling(context, self, 1, 2);
    if (status != CLIMG_ERROR_BUILD)
        return status;
    TRY(try_compiling(context, self, 0, 0));
    return FAIL(CLIMG_ERROR_UNSUPPORTED,
                "source compiles alone, but its names cannot be made private to it; write out the "
                "names of its functions and constants, rather than making them with macros");
}

static const user_stage *stage_with_id(const user_cache *cache, int id)
{
    const user_stage *found = cache->stages;
    while (found && found->id != id)
        found = found->next;
    return found;
}

static climg_status fill_stage(user_stage *self, const definition *wanted, int id)
{
    text_free(&self->prelude);
    self->prelude = (text){ 0 };
    TRY(append_definition(&self->prelude, wanted, id));
    self->id = id;
    self->arg_count = wanted->arg_count;
    self->stage = (stage){ .name = self->name.chars,
                           .kind = STAGE_PIXEL,
                           .file = "interop/function.cl",
                           .options = { "ID", "ARG_COUNT" },
                           .prelude = self->prelude.chars };
    return CLIMG_OK;
}

/* Ids come from a hash, so that every process generates the same source for the disk cache. */
static climg_status find_or_add(climg_context *context, const definition *wanted, user_stage *fresh,
                                const user_stage **out)
{
    enum { ID_RANGE = 1000000000 };
    user_cache *cache = NULL;
    TRY(user_cache_of(context, &cache));
    text_append(&fresh->name, wanted->name);
    TRY(text_status(&fresh->name));

    const uint64_t hash = hash_bytes(0, wanted->source, strlen(wanted->source));
    for (int id = (int)(hash % ID_RANGE) + 1;; id++) {
        TRY(fill_stage(fresh, wanted, id));
        *out = stage_with_id(cache, id);
        if (!*out)
            break;
        if (strcmp((*out)->prelude.chars, fresh->prelude.chars) == 0)
            return CLIMG_OK;
    }
    TRY(check_definition(context, wanted));
    fresh->next = cache->stages;
    *out = cache->stages = fresh;
    return CLIMG_OK;
}

static climg_status create(climg_context *context, const definition *wanted, climg_function *self)
{
    user_stage *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return FAIL_NO_MEMORY();
    climg_status status = context_lock(context);
    if (status == CLIMG_OK) {
        status = find_or_add(context, wanted, fresh, &self->shared);
        context_unlock(context);
    }
    if (self->shared != fresh)
        user_stage_free(fresh);
    return status;
}

climg_status climg_function_create(climg_context *context, const char *source, const char *name,
                                   int arg_count, const climg_source_params *params,
                                   climg_function **out)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(out);
    *out = NULL;
    REQUIRE_NOT_NULL(context);
    REQUIRE_NOT_NULL(name);
    REQUIRE(arg_count >= 0 && arg_count <= CLIMG_MAX_FUNCTION_ARGS,
            "arg_count is %d; it must be 0 to %d", arg_count, CLIMG_MAX_FUNCTION_ARGS);
    climg_function *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_NO_MEMORY();
    self->context = context_retain(context);

    text whole = { 0 };
    climg_status status = append_user_source(&whole, source, params);
    if (status == CLIMG_OK)
        status = create(context, &(definition){ whole.chars, name, arg_count }, self);
    text_free(&whole);
    if (status == CLIMG_OK)
        *out = self;
    else
        climg_function_release(self);
    return status;
}

void climg_function_release(climg_function *function)
{
    if (function)
        climg_context_release(function->context);
    free(function);
}

climg_status climg_apply_function(const climg_image *src, climg_image *dst,
                                  const climg_function *function, const float *args, int arg_count)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SIZE);
    TRY(require_not_s32("src", src));
    REQUIRE_NOT_NULL(function);
    REQUIRE(function->context == dst->context, "function and dst belong to different contexts");
    const user_stage *shared = function->shared;
    REQUIRE(arg_count == shared->arg_count, "arg_count is %d, and %s was made with %d", arg_count,
            shared->stage.name, shared->arg_count);
    REQUIRE(args != NULL || arg_count == 0, "args is NULL, and arg_count is %d", arg_count);
    return fuse_apply(dst, &(node_spec){ .stage = &shared->stage,
                                         .inputs = { src },
                                         .options = { shared->id, arg_count },
                                         .cost = FUNCTION_COST,
                                         .params = args,
                                         .params_size = (size_t)arg_count * sizeof *args });
}
