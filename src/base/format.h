/* Has the compiler check the arguments of a function that formats like printf. */
#ifndef SPVLIFT_BASE_FORMAT_H
#define SPVLIFT_BASE_FORMAT_H

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#endif
