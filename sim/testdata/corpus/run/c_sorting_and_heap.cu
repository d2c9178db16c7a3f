// Grows, sorts and searches host arrays with stdlib.h, from glibc's random numbers.
#include <stdio.h>
#include <stdlib.h>

typedef struct { int key; char name; } Entry;

static int byKey(const void *a, const void *b) { return ((const Entry *)a)->key - ((const Entry *)b)->key; }
static int descending(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x < y) - (x > y);
}

int main(void) {
    size_t count = 0, room = 0;
    Entry *entries = NULL;
    printf("%d %d\n", rand(), RAND_MAX);
    srand(2024);
    while (count < 20) {
        if (count == room) entries = (Entry *)realloc(entries, (room = room * 2 + 1) * sizeof *entries);
        entries[count].key = rand() % 8;
        entries[count].name = 'a' + count;
        count++;
    }
    qsort(entries, count, sizeof *entries, byKey);
    for (size_t i = 0; i < count; i++) printf("%d%c ", entries[i].key, entries[i].name);
    Entry wanted = {entries[13].key}, missing = {9};
    Entry *found = (Entry *)bsearch(&wanted, entries, count, sizeof wanted, byKey);
    printf("\n%td %d\n", found - entries, bsearch(&missing, entries, count, sizeof missing, byKey) == NULL);

    float *samples = (float *)calloc(6, sizeof(float));
    for (int i = 0; i < 4; i++) samples[i] = rand() / (float)RAND_MAX - 0.5f;
    qsort(samples, 6, sizeof(float), descending);
    for (int i = 0; i < 6; i++) printf("%.5f ", samples[i]);
    div_t parts = div(-17, 5);
    printf("\n%d %d %d %ld %lld\n", parts.quot, parts.rem, abs(-4), labs(-5L), llabs(-(1LL << 40)));
    free(samples);
    free(entries);
    free(NULL);
    return EXIT_SUCCESS;
}
