/* A team finds a channel's level. A split after some level scores gap^2 / (low * high), where low
   and high count its classes, and gap is their product times the distance between their means.

   Scores in f32 rule out most splits, and scores in doubles nearly always all but one. Each comes
   with the doubt about what OpenCV would compute for it. */
#include "ops/levels/otsu/replay.cl"

/* Any split sets a bar for the best one, so of many levels only some are asked. */
#define BAR_STEP (LEVELS > 256 ? 32 : 1)

/* The number and the sum of some samples. */
typedef struct {
    ulong count, sum;
} group_of_samples;

INLINE bool take_level(const frame *f, int channel, int level, group_of_samples *group)
{
    const ulong count = slot_count(f, channel, level);
    group->count += count;
    group->sum += count * level;
    return count != 0;
}

/* Above 0 if the smaller side of a split is a class, and 0 if roundings decide that. */
INLINE long room_to_spare(ulong side, ulong pixels)
{
    return (long)(side << LEAST_SHARE_DIGITS) - (long)pixels;
}

INLINE long split_room(const group_of_samples *low, const group_of_samples *all)
{
    return room_to_spare(min(low->count, all->count - low->count), all->count);
}

typedef struct {
    ulong upper_gap, lower_gap; /* the two words of one number */
    float score, doubt;         /* the second in the last places of a double */
} split;

INLINE void judge_split(const group_of_samples *low, const group_of_samples *all, split *out)
{
    const ulong from = all->sum * low->count, taken = low->sum * all->count;
    out->lower_gap = from - taken;
    out->upper_gap = mul_hi(all->sum, low->count) - mul_hi(low->sum, all->count) - (from < taken);
    const float gap = (float)(int)out->upper_gap * 0x1p64f + (float)out->lower_gap;
    const float low_count = (int)low->count, pixels = (int)all->count;
    const float over_high = reciprocal((int)(all->count - low->count));
    out->score = (gap * reciprocal(low_count)) * (gap * over_high);

    /* Each of OpenCV's steps adds an error. Over thousands of steps, most of those cancel. */
    const float steps = min(LEVELS, 2048);
    out->doubt = steps * (8.0f * (float)(long)all->sum * low_count * reciprocal(gap) +
                          pixels * over_high + 8.0f);
}

/* The share of a score that f32 and OpenCV's doubles may be apart by. */
INLINE float rough_doubt(const split *self)
{
    return 0x1p-18f + self->doubt * 0x1p-51f;
}

/* Scores as double_bits, which compare and step as integers do. */
typedef struct {
    long surely;          /* what some split reaches */
    long highest, second; /* the most that two splits may reach */
    int level;            /* of the highest */
    int first, last;      /* of the levels that were entered */
} standings;

INLINE void enter(standings *self, int level, long score, long doubt)
{
    self->first = min(self->first, level);
    self->last = level;
    self->surely = max(self->surely, score - doubt);
    self->second = max(self->second, min(self->highest, score + doubt));
    self->level = score + doubt > self->highest ? level : self->level;
    self->highest = max(self->highest, score + doubt);
}

/* OpenCV leaves the levels that are too few to be a class out of the lower class's sum. */
INLINE ulong sum_left_out(const frame *f, team_t team, int channel, ulong count, ulong pixels)
{
    group_of_samples low = { count, 0 };
    ulong sum = 0;
    FOR_OWN_LEVELS (level) {
        take_level(f, channel, level, &low);
        if (room_to_spare(low.count, pixels) >= 0)
            break;
        sum = low.sum;
    }
    return team_sum(team, sum);
}

INLINE void work(const frame *f, team_t team, int channel)
{
    group_of_samples low = { 0, 0 }, all;
    FOR_OWN_LEVELS (level)
        take_level(f, channel, level, &low);
    ulong count_below, sum_below;
    all.count = team_scan(team, low.count, &count_below);
    all.sum = team_scan(team, low.sum, &sum_below);
    sum_below -= sum_left_out(f, team, channel, count_below, all.count);

    split here;
    float own_bar = 0.0f;
    low.count = count_below, low.sum = sum_below;
    FOR_OWN_LEVELS (level) {
        take_level(f, channel, level, &low);
        if (level % BAR_STEP == 0 && split_room(&low, &all) > 0) {
            judge_split(&low, &all, &here);
            own_bar = fmax(own_bar, here.score * (1.0f - rough_doubt(&here)));
        }
    }
    const float bar = as_float((uint)team_max(team, as_uint(own_bar)));

    standings own = { 0, 0, 0, 0, LEVELS, 0 };
    low.count = count_below, low.sum = sum_below;
    FOR_OWN_LEVELS (level)
        if (take_level(f, channel, level, &low) && split_room(&low, &all) >= 0) {
            judge_split(&low, &all, &here);
            if (split_room(&low, &all) == 0) {
                /* It may score anything, or not count at all. */
                enter(&own, level, 0, LONG_MAX);
                own.second = LONG_MAX;
            } else if (here.score * (1.0f + rough_doubt(&here)) >= bar) {
                const double_bits gap = double_of_words(here.upper_gap, here.lower_gap);
                const double_bits both = double_of(low.count * (all.count - low.count), 0);
                enter(&own, level, double_div(double_mul(gap, gap), both), (long)here.doubt);
            }
        }
    const long surely = max((long)team_max(team, own.surely), 1L);
    const ulong rivals = team_sum(team, (own.highest >= surely) + (own.second >= surely));
    const int first = LEVELS - team_max(team, LEVELS - own.first), last = team_max(team, own.last);
    if (rivals == 1 && own.highest >= surely)
        store_answer(f, channel, own.level);
    else if (rivals != 1 && MEMBER == 0)
        store_answer(f, channel,
                     rivals ? replayed_level(f, channel, all.count, all.sum, first, last) : 0);
}

#include "skeletons/team_walk.cl"
