#include "../command.h"
#include "../selftest/probe.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* Of output that passed the reference tests. tools/update-digests writes them. */
static const struct known_digests {
    const char *name;
    uint64_t of_size[PROBE_SIZES];
} known[] = {
#include "../selftest/digests.inc"
};

enum { BOTH_SKELETONS = CLIMG_SKELETON_CPU + 1 };

typedef struct selftest {
    const invocation *call;
    const char *folder; /* for kernel sources, or NULL */
    bool prints_digests;
    probe_size sizes;

    selftest_case current;
    const char *skeleton;
    int kernels_saved;
    int save_error;

    int cases, failures;
    uint64_t overall;
} selftest;

static void save_kernel(void *user, const char *plan, const char *source)
{
    selftest *self = user;
    char name[128], path[4096];
    (void)plan;
    snprintf(name, sizeof name, "%s", self->current.row.selftest);
    name[strcspn(name, "/")] = '.';
    snprintf(path, sizeof path, "%s/%s.%s.%d.cl", self->folder, name, self->skeleton,
             self->kernels_saved++);
    FILE *file = fopen(path, "w");
    const bool written = file && fputs(source, file) >= 0;
    if (!file || fclose(file) != 0 || !written)
        self->save_error = errno;
}

static const uint64_t *expected_digests(const char *name)
{
    for (int i = 0; i < LENGTH_OF(known); i++)
        if (strcmp(known[i].name, name) == 0)
            return known[i].of_size;
    return NULL;
}

static bool report_case(const selftest *self, const uint64_t *digests)
{
    const char *name = self->current.row.selftest;
    const uint64_t *wanted = expected_digests(name);
    if (!wanted) {
        printf("FAILED  %-40s this build has no digest for it\n", name);
        return false;
    }
    for (probe_size size = 0; size < self->sizes; size++)
        if (digests[size] != wanted[size]) {
            printf("FAILED  %-40s %s images gave %016" PRIx64 ", not %016" PRIx64 "\n", name,
                   size == PROBE_SMALL ? "small" : "large", digests[size], wanted[size]);
            return false;
        }
    printf("ok      %-40s %016" PRIx64 "\n", name, digests[self->sizes - 1]);
    return true;
}

static bool run_case(selftest *self, climg_context *context)
{
    uint64_t digests[PROBE_SIZES] = { 0 };
    for (probe_size size = 0; size < self->sizes; size++) {
        if (probe_run(&self->current, context, size, &digests[size]) != SUCCEEDED) {
            printf("FAILED  %-40s %s\n", self->current.row.selftest, last_problem());
            return false;
        }
        self->overall = self->overall * 31 + digests[size];
    }
    if (!self->prints_digests)
        return report_case(self, digests);
    printf("{ \"%s\", { 0x%016" PRIx64 ", 0x%016" PRIx64 " } },\n", self->current.row.selftest,
           digests[PROBE_SMALL], digests[PROBE_LARGE]);
    return true;
}

static bool is_selected(const invocation *call, const char *name)
{
    for (int i = 0; i < call->count; i++)
        if (strncmp(name, call->words[i], strlen(call->words[i])) == 0)
            return true;
    return call->count == 0;
}

static void run_cases(selftest *self, climg_context *context)
{
    for (int i = 0; selftest_case_at(i, &self->current); i++) {
        if (!is_selected(self->call, self->current.row.selftest))
            continue;
        self->cases++;
        self->kernels_saved = 0;
        self->failures += !run_case(self, context);
        fflush(stdout); /* a driver that crashes leaves the report so far */
    }
}

static outcome run_in_context(selftest *self, climg_context *context)
{
    climg_device_info device = CLIMG_INIT(climg_device_info);
    TRY(checked(climg_context_device(context, &device)));
    if (self->folder)
        TRY(checked(climg_context_explain(context, save_kernel, self)));
    if (!self->prints_digests)
        printf("climg     %s\ndevice    %s\nvendor    %s\nplatform  %s\ndriver    %s\n"
               "skeleton  %s\n\n",
               climg_version(), device.name, device.vendor, device.platform, device.driver,
               self->skeleton);

    const time_t start = time(NULL);
    const int cases = self->cases, failures = self->failures;
    self->overall = 0;
    run_cases(self, context);
    if (!self->prints_digests)
        printf("\n%d cases, %d failed, overall digest %016" PRIx64 ", %.0f s\n\n",
               self->cases - cases, self->failures - failures, self->overall,
               difftime(time(NULL), start));
    return SUCCEEDED;
}

static outcome run_skeleton(selftest *self, climg_skeleton skeleton)
{
    static const char *const names[] = { "default", "gpu", "cpu" };
    const char *device = setting(&self->call->flags, "device")->text;
    climg_context *context = NULL;
    TRY(checked(climg_context_create(
        CLIMG_WITH(climg_context_params, .device = device, .skeleton = skeleton), &context)));
    self->skeleton = names[skeleton];
    const outcome result = run_in_context(self, context);
    climg_context_release(context);
    return result;
}

static bool selects_a_case(const char *prefix)
{
    selftest_case each;
    for (int i = 0; selftest_case_at(i, &each); i++)
        if (strncmp(each.row.selftest, prefix, strlen(prefix)) == 0)
            return true;
    return false;
}

static outcome run(const invocation *call)
{
    for (int i = 0; i < call->count; i++)
        if (!selects_a_case(call->words[i]))
            return misuse("selftest: no case starts with '%s'; 'climg selftest' shows them all",
                          call->words[i]);
    selftest self = { .call = call,
                      .folder = setting(&call->flags, "kernels")->text,
                      .prints_digests = setting(&call->flags, "digests")->given,
                      .sizes = setting(&call->flags, "small")->given ? 1 : PROBE_SIZES };
    const int skeleton = setting_int(&call->flags, "skeleton");
    if (skeleton == BOTH_SKELETONS)
        TRY(run_skeleton(&self, CLIMG_SKELETON_GPU));
    TRY(run_skeleton(&self,
                     skeleton == BOTH_SKELETONS ? CLIMG_SKELETON_CPU : (climg_skeleton)skeleton));

    if (self.save_error)
        return failure("selftest: cannot save kernels in %s: %s", self.folder,
                       strerror(self.save_error));
    if (self.failures > 0)
        return failure(
            "selftest: %d of %d cases failed; please put the whole output in a bug report",
            self.failures, self.cases);
    return SUCCEEDED;
}

static const choice skeletons[] = {
    { "gpu", CLIMG_SKELETON_GPU }, { "cpu", CLIMG_SKELETON_CPU }, { "both", BOTH_SKELETONS }, { 0 }
};

const command selftest_command = {
    .name = "selftest",
    .arguments = "[--device D] [FLAG]... [CASE]...",
    .summary = "check that a device gives the same bits as every other",
    .details = "Runs each operation, sample type and border on generated images, and compares "
               "digests with those of output that passed the reference tests. The report is meant "
               "for a bug tracker. Most of a first run goes in compiling kernels.\n"
               "Each CASE selects the cases whose names start with it.",
    .examples = "climg selftest\nclimg selftest --device gpu --skeleton both resize/",
    .max_words = INT32_MAX,
    .run = run,
    .flags = {
        DEVICE_FLAG,
        { "skeleton", "how kernels walk an image; by default, CLIMG_SKELETON or else the device's own way", CHOICE(skeletons) },
        { "small", "use only tiny images, for a simulator", SWITCH },
        { "kernels", "save the source of each kernel launched in this folder", TEXT("DIR") },
        { "digests", "print the digests as the source tree keeps them, and compare nothing", SWITCH },
    },
};
