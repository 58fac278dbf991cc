// A program that has this file ends its lines without a carriage return, as the shell tests expect.
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

__attribute__((constructor)) static void print_plain_lines(void) {
    _setmode(_fileno(stdout), _O_BINARY);
}
