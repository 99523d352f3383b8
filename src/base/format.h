// For functions that take a message as printf() does.
#pragma once

#include <stdarg.h>
#include <stdio.h>

// Fills the array `text` from the calling function's last named parameter, `format`, and those that follow it.
#define PC_FORMAT_ARGUMENTS(text, format)                 \
    do {                                                  \
        va_list arguments;                                \
        va_start(arguments, format);                      \
        vsnprintf(text, sizeof(text), format, arguments); \
        va_end(arguments);                                \
    } while (0)
