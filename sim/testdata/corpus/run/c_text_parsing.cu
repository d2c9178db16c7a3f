// Parses and edits text with string.h, ctype.h, stdlib.h and sscanf.
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char line[64] = "  grid=4, block=0x80;;scale=-2.5e1", copy[64], *end;
    strcpy(copy, line + strspn(line, " "));
    for (char *field = strtok(copy, ",; "); field; field = strtok(NULL, ",; ")) {
        char *value = strchr(field, '=');
        *value++ = 0;
        field[0] = toupper(field[0]);
        long whole = strtol(value, &end, 0);
        printf("%s %ld \"%s\" %d %g\n", field, whole, end, atoi(value), atof(value));
    }
    int a, used;
    unsigned b;
    float f;
    double d;
    char word[8], letters[8], c;
    int got = sscanf("12 ff 1.5,2e3 warpglass abc!", "%d %x %f,%lf %4s%*s %[a-c]%c%n", &a, &b, &f, &d, word, letters, &c, &used);
    printf("%d: %d %u %g %g %s %s %c %d; %d %d\n", got, a, b, f, d, word, letters, c, used, sscanf("x", "%d", &a), sscanf("", "%d", &a));
    errno = 0;
    long clamped = strtol("99999999999999999999", NULL, 10);
    printf("%ld %d %s %lu %g\n", clamped, errno == ERANGE, strerror(ERANGE), strtoul("-1", NULL, 2), strtod(" .5x", &end));

    strncpy(copy, "ab", 5);
    strncat(strcat(copy, "cd"), "efgh", 2);
    memmove(copy + 2, copy, 7);
    char *twin = strdup(copy);
    printf("%s %zu %s %s %zu %d\n", twin, strlen(twin), strrchr(twin, 'a'), strstr(twin, "cd"), strcspn(twin, "dc"), !strstr(twin, "zz"));
    printf("%d %d %d %d %s\n", strcmp(twin, copy), strcmp(twin, "b") < 0, strncmp(twin, "abz", 2), memcmp("\xff", twin, 1) > 0, (char *)memchr(twin, 'e', 8));
    int digits = 0, alphas = 0, spaces = 0, marks = 0;
    for (const char *p = line; *p; p++) digits += !!isdigit(*p), alphas += !!isalpha(*p), spaces += !!isspace(*p), marks += !!ispunct(*p);
    printf("%d %d %d %d %d\n", digits, alphas, spaces, marks, getchar() == EOF);
    free(twin);
}
