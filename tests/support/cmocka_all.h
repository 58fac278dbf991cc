// cmocka, with the headers that it needs first.
#ifndef COFFER_CMOCKA_ALL_H
#define COFFER_CMOCKA_ALL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#endif
