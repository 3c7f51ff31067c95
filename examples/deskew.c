/* Straightens a scanned page and makes it black and white. The scan is generated, turned by the
   given angle, and the result goes to deskewed.pgm in the current folder. */
#include "check.h"

#include <climg/io.h>

#include <math.h>

enum { WIDTH = 2480, HEIGHT = 3508, SMALL_WIDTH = WIDTH / 4, SMALL_HEIGHT = HEIGHT / 4 };
enum { ANGLES = 41, WINDOW = 31, INK_CONTRAST = 10 };

static const climg_desc gray_page = { WIDTH, HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 };

/* Lines of blocky letters, 24 pixels high and 60 apart, inside a margin of 240. */
static int is_ink(double x, double y)
{
    if (x < 240 || x >= WIDTH - 240 || y < 240 || y >= HEIGHT - 240)
        return 0;
    const unsigned column = (unsigned)x, row = (unsigned)y;
    const unsigned letter = (column / 16 + row / 60 * 157) * 2654435761u >> 24;
    const unsigned part = column % 16 / 4 + row % 60 / 8 * 3;
    return row % 60 < 24 && column % 16 < 12 && letter % 6 != 0 && (letter >> part % 8 & 1);
}

/* Yellowish paper that gets darker towards the right. */
static climg_image *scan(climg_scope *scope, double degrees)
{
    const size_t bytes = (size_t)WIDTH * HEIGHT * 3;
    unsigned char *pixels = malloc(bytes), *pixel = pixels;
    require(pixels != NULL, "out of memory");
    const double radians = degrees * atan(1) / 45, sine = sin(radians), cosine = cos(radians);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++, pixel += 3) {
            const double dx = x - (WIDTH - 1) / 2.0, dy = y - (HEIGHT - 1) / 2.0;
            const int inked = is_ink(WIDTH / 2.0 + cosine * dx - sine * dy,
                                     HEIGHT / 2.0 + sine * dx + cosine * dy);
            pixel[0] = pixel[1] = (unsigned char)(inked ? 40 : 252 - 12 * x / WIDTH);
            pixel[2] = (unsigned char)(pixel[0] - 8);
        }

    climg_image *page =
        climg_scope_stored(scope, (climg_desc){ WIDTH, HEIGHT, CLIMG_RGB, CLIMG_U8, 1 });
    CHECK(climg_scope_status(scope));
    CHECK(climg_upload(page, pixels, 0, bytes));
    free(pixels);
    return page;
}

static climg_desc small_pages(int count)
{
    return (climg_desc){ SMALL_WIDTH, SMALL_HEIGHT, CLIMG_GRAY, CLIMG_U8, count };
}

static double angle_at(int index)
{
    return -5 + 0.25 * index;
}

static double variance(const double *values, int count)
{
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        sum += values[i];
        squares += values[i] * values[i];
    }
    return (squares - sum * sum / count) / count;
}

/* When the lines of text are level, each row is all text or all paper, and the sums vary most. */
static double levelling_angle(climg_scope *scope, const climg_image *gray)
{
    double matrices[ANGLES][6];
    for (int i = 0; i < ANGLES; i++)
        CHECK(climg_rotation_matrix(SMALL_WIDTH, SMALL_HEIGHT, SMALL_WIDTH, SMALL_HEIGHT,
                                    angle_at(i), NULL, matrices[i]));

    /* Inverted, the paper is as black as the border that a rotation brings in. */
    climg_image *ink = climg_scope_virtual(scope, gray_page);
    climg_image *small = climg_scope_virtual(scope, small_pages(1));
    climg_image *turned = climg_scope_virtual(scope, small_pages(ANGLES));
    static double sums[ANGLES][SMALL_HEIGHT];
    CHECK(climg_invert(gray, ink));
    CHECK(climg_resize(ink, small, CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_AREA)));
    CHECK(climg_affine_batch(small, turned, (const double *)matrices, ANGLES, NULL));
    CHECK(climg_row_sums(turned, (double *)sums, sizeof sums / sizeof(double)));

    int best = 0;
    for (int i = 1; i < ANGLES; i++)
        if (variance(sums[i], SMALL_HEIGHT) > variance(sums[best], SMALL_HEIGHT))
            best = i;
    return angle_at(best);
}

/* Ink is what is clearly darker than its surroundings, however the paper is lit. */
static void turn_and_save(climg_scope *scope, const climg_image *gray, double degrees,
                          const char *path)
{
    climg_image *level = climg_scope_virtual(scope, gray_page);
    climg_image *result = climg_scope_virtual(scope, gray_page);
    climg_image *contrast = climg_scope_constant(scope, gray_page, climg_all(INK_CONTRAST));
    CHECK(
        climg_rotate(gray, level, degrees, CLIMG_WITH(climg_warp_params, .value = climg_all(255))));
    CHECK(climg_box(level, result, WINDOW, WINDOW, NULL));
    CHECK(climg_sub(result, contrast, result, 0));
    CHECK(climg_compare(level, result, result, CLIMG_COMPARE_GREATER));
    CHECK(climg_save(result, path, NULL));
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const double planted = argc > 1 ? strtod(argv[1], &end) : 1.75;
    require(argc <= 2 && (!end || (end != argv[1] && !*end)) && fabs(planted) <= 5,
            "usage: example_deskew [DEGREES], from -5 to 5");

    climg_context *context;
    CHECK(climg_context_create(NULL, &context));
    climg_scope *scope;
    CHECK(climg_scope_create(context, &scope));
    const climg_image *page = scan(scope, planted);

    /* Both halves of the job read the gray page, so it is stored. */
    climg_image *gray = climg_scope_stored(scope, gray_page);
    CHECK(climg_scope_status(scope));
    CHECK(climg_convert_color(page, gray, NULL));
    const double correction = levelling_angle(scope, gray);
    turn_and_save(scope, gray, correction, "deskewed.pgm");
    printf("the page was turned by %.2f degrees; deskewed.pgm is level\n", 0 - correction);

    climg_scope_release(scope);
    climg_context_release(context);
    return 0;
}
