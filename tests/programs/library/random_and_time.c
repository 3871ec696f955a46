#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    static const unsigned seeds[] = {0, 1, 42, 2147483647, 2147483648, 4294967295};
    printf("%d\n", rand());
    printf("%.17g\n", drand48());
    for (int index = 0; index < 6; index++) {
        unsigned seed = seeds[index];
        srand(seed);
        srand48(seed);
        for (int count = 0; count < 40; count++) {
            printf("%ld ", count % 2 ? rand() : random());
            printf("%d %ld ", rand_r(&seed), count % 2 ? lrand48() : mrand48());
        }
        printf("%.17g\n", drand48());
    }
    char text[300];
    for (time_t moment = -1000000000; moment < 2000000000; moment += 98765431) {
        struct tm fields = *gmtime(&moment);
        strftime(text, sizeof text, "%a %A %b %B %c %C %d %D %e %F %H %I %j %m %M %p %r %R %S %T %u %U %w %W %x %X %y %Y %z %%", &fields);
        printf("%s %s", text, asctime(&fields));
        fields.tm_mon -= 17;
        fields.tm_mday += 45;
        printf("%.0f", difftime(timegm(&fields), moment));
        printf(" %d %d\n", fields.tm_wday, fields.tm_yday);
    }
    printf("%d %d\n", time(NULL) > 1600000000, getenv("NO_SUCH_VARIABLE") == NULL);
}
