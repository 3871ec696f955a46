#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    int number = 0, other = 0;
    char text[16];
    printf("%d", scanf("%d %d", &number, &other));
    printf(" %d %d\n", number, other);
    printf("%d", scanf("%d", &number));
    printf(" %c\n", getchar());
    printf("%d\n", ungetc('9', stdin));
    ungetc('-', stdin);
    printf("%d", scanf("%d%15s", &number, text));
    printf(" %d %s %d\n", number, text, getchar_unlocked());
    for (int count = 0; count < 3; count++) printf("[%s]", fgets(text, sizeof text, stdin));
    char *line = NULL;
    size_t size = 0;
    for (int count = 0; count < 2; count++) {
        long length = getline(&line, &size, stdin);
        printf("%ld %d %s", length, size > (size_t)length, line);
    }
    printf("%ld", (long)getdelim(&line, &size, ';', stdin));
    puts(line);
    printf("%d ", (int)fread(text, 2, 3, stdin));
    fwrite(text, 3, 2, stdout);
    printf(" %d\n", feof(stdin));
    for (int byte; (byte = getc(stdin)) != EOF;) putchar_unlocked(byte ^ (byte > '@' && byte < 128 ? 32 : 0));
    printf("\n%d %d %d\n", feof(stdin), feof_unlocked(stdin), ferror(stdin));
    printf("%d %d\n", scanf("%d", &number), fgets(text, sizeof text, stdin) == NULL);
    printf("%ld\n", (long)getline(&line, &size, stdin));
    clearerr(stdin);
    printf("%d %d %d\n", feof(stdin), fileno(stderr), fflush(stdout));
    printf("%d\n", fputs("fputs ", stdout));
    printf("%d\n", puts("puts"));
    printf("%d\n", fputc(0x141, stdout));
    printf("%d\n", fputc('x', stdin));
    errno = ENOENT;
    perror("prefix");
    fprintf(stderr, "%s\n", "error stream");
    for (int code = -1; code <= 40; code++) puts(strerror(code));
    free(line);
}
