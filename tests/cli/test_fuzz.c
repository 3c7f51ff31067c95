/* Seeded fuzzing of the parsers that take the user's words. Whatever they accept must obey its
   description, and whatever they refuse must get a message. */
#include "commands/files.h"

#include "catalog/op.h"
#include "catalog/reference/random.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 24, WORD_SIZE = 96 };

static const char *const fragments[] = {
    "",   "=",  ",",   ":",   "x",   "-",    "--",   "+",     ".",      "e",          "0",
    "1",  "-1", "0.5", "255", "nan", "inf",  "0x1",  "1e308", "1e-320", "4294967297", "1048577",
    "%n", "%s", " ",   "\n",  "rgb", "nv12", "\xff", "gpu",   "cpu",    "0:0",        "u16",
};

static int rounds(int usual)
{
    return usual * (test_is_exhaustive() ? 50 : test_is_long() ? 5 : 1);
}

/* Replaces a random part of word with a fragment or a random byte. */
static void mutate(rng *random, char word[WORD_SIZE])
{
    const char byte[] = { (char)rng_int(random, 1, 255), 0 };
    const int length = (int)strlen(word);
    const int from = rng_int(random, 0, length);
    const int to = rng_one_in(random, 2) ? from : rng_int(random, from, length);
    char changed[3 * WORD_SIZE];
    snprintf(changed, sizeof changed, "%.*s%s%s", from, word,
             rng_one_in(random, 4) ? byte : RNG_PICK(random, fragments), word + to);
    snprintf(word, WORD_SIZE, "%.*s", WORD_SIZE - 1, changed);
}

/* Each word has an allocation of its exact size, so that a sanitizer sees any overrun. */
static char *mutant_of(rng *random, const char *original, int one_in)
{
    char word[WORD_SIZE];
    snprintf(word, sizeof word, "%.*s", WORD_SIZE - 1, original);
    while (rng_one_in(random, one_in))
        mutate(random, word);
    const size_t size = strlen(word) + 1;
    return memcpy(zeroed(size), word, size);
}

static int add_mutants(rng *random, const char *line, int skipped, char **words, int count)
{
    char *copy = strdup(line);
    for (char *word = strtok(copy, " \n"); word && count < MAX_WORDS; word = strtok(NULL, " \n"))
        if (skipped-- <= 0 && !rng_one_in(random, 20))
            words[count++] = mutant_of(random, word, 6);
    free(copy);
    return count;
}

static void check_obeys_table(const settings *set)
{
    for (int i = 0; i < option_count(set->options); i++) {
        const option *spec = &set->options[i];
        const option_value *value = &set->values[i];
        CHECK(value->given || spec->need != NEED_THIS);
        if (!value->given || spec->kind != OPTION_NUMBERS)
            continue;
        CHECK(value->count >= spec->min_count && value->count <= spec->max_count);
        for (const double *v = value->numbers; v < value->numbers + value->count; v++)
            CHECK_THAT(*v >= spec->min && *v <= spec->max && (!spec->whole || *v == floor(*v)),
                       "%s=%s was accepted", spec->name, value->text);
    }
}

static bool accepted(outcome result)
{
    CHECK(result == SUCCEEDED || (result == MISUSED && *last_problem()));
    failure("%s", "");
    return result == SUCCEEDED;
}

/* A fuzzer that is nearly always refused, or never, explores nothing. */
static void check_both_happen(int successes, int tries)
{
    CHECK_THAT(successes > tries / 20 && successes < tries - tries / 20, "%d of %d were accepted",
               successes, tries);
}

static const char *random_example(rng *random)
{
    int count = 0;
    while (catalog_at(count))
        count++;
    const char *example = catalog_at(rng_int(random, 0, count - 1))->example;
    return example ? example : random_example(random);
}

static void step_arguments(void)
{
    rng random = rng_named(__func__);
    int successes = 0;
    for (int round = 0; round < rounds(20000); round++) {
        char *words[MAX_WORDS];
        int count = 0;
        for (int steps = rng_int(&random, 1, 3); steps > 0; steps--)
            count = add_mutants(&random, random_example(&random), 2, words, count);

        pipeline parsed;
        if (accepted(pipeline_parse(&parsed, NULL, words, count))) {
            successes++;
            for (int i = 0; i < parsed.count; i++)
                check_obeys_table(&parsed.steps[i].settings);
        }
        pipeline_release(&parsed);
        while (count > 0)
            free(words[--count]);
    }
    check_both_happen(successes, rounds(20000));
}

static void flags(void)
{
    rng random = rng_named(__func__);
    int successes = 0;
    for (int round = 0; round < rounds(20000); round++) {
        char *owned[MAX_WORDS];
        char *words[MAX_WORDS];
        int count = add_mutants(&random, "--quality 80 --unfused a --raw=64x48:i420:u8 b -- gray",
                                0, owned, 0);
        memcpy(words, owned, (size_t)count * sizeof *words);

        invocation call;
        climg_load_params load;
        if (accepted(command_parse(&run_command, words, count, &call)) &&
            accepted(load_params_from(&call, &load))) {
            successes++;
            check_obeys_table(&call.flags);
            CHECK(call.count >= 2 && call.separator <= call.count);
            CHECK(!setting(&call.flags, "raw")->given || climg_desc_bytes(load.raw) > 0);
        }
        settings_release(&call.flags);
        while (count > 0)
            free(owned[--count]);
    }
    check_both_happen(successes, rounds(20000));
}

static void device_selector(void)
{
    climg_device_info best = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_device_get(0, &best));
    char indexes[32];
    snprintf(indexes, sizeof indexes, "%d:%d", best.platform_index, best.device_index);
    const char *const seeds[] = { "gpu", "cpu", indexes, "99:99", "-1:0", best.name };

    rng random = rng_named(__func__);
    int successes = 0;
    for (int round = 0; round < rounds(100); round++) {
        char *selector = mutant_of(&random, RNG_PICK(&random, seeds), 2);
        climg_context *context = NULL;
        const climg_status status =
            climg_context_create(CLIMG_WITH(climg_context_params, .device = selector), &context);
        CHECK((status == CLIMG_OK) == (context != NULL));
        if (status != CLIMG_OK)
            CHECK_ERROR(status, CLIMG_ERROR_NO_DEVICE, best.name);
        successes += status == CLIMG_OK;
        climg_context_release(context);
        free(selector);
    }
    check_both_happen(successes, rounds(100));
}

int main(void)
{
    RUN(step_arguments);
    RUN(flags);
    RUN(device_selector);
    return 0;
}
