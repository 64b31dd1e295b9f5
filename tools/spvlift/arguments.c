/* Options become calls of the library's setters. Only their syntax is checked here: whether a
 * target, an entry point or a constant exists is for the translation to say. */
#include "arguments.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "report.h"

static const char help[] =
    "Turn SPIR-V into readable GLSL, Metal or SkSL.\n"
    "\n"
    "  spvlift blur.spv                      print Vulkan GLSL\n"
    "  spvlift blur.spv -o blur.metal        write Metal\n"
    "  spvlift -t sksl *.spv -o out          write SkSL for each input to a folder\n"
    "\n"
    "Usage: spvlift [options] INPUT...\n"
    "INPUT is binary SPIR-V, assembly or a glslang listing; - is standard input.\n"
    "\n"
    "  -t, --to TARGET           glsl, msl or sksl (default: by -o's extension)\n"
    "  -o, --output PATH         the output file; with several inputs, a folder\n"
    "  --reflect PATH            also write how to bind the output, as JSON\n"
    "  --entry NAME              choose among entry points by name,\n"
    "  --stage STAGE               and by stage: vert, frag, comp, ...\n"
    "  --spec ID=VALUE           fix a specialization constant, by id or name\n"
    "  --bind SET.BINDING=SLOT   choose a resource's slot in the target\n"
    "  --flip-y, --gl-depth      negate clip-space y; map z from 0..1 to -1..1\n"
    "  --keep-unused             keep what the entry point does not use\n"
    "  --validate                run the SPIRV-Tools validator first\n"
    "  --annotate                note where each statement came from\n"
    "  --dump PASS               print the tree after a pass, in place of source\n"
    "  --msl-argument-buffers    put each descriptor set in one argument buffer\n"
    "  --sksl-uv INPUT           feed this stage input fragCoord / resolution\n"
    "  --sksl-uniform-inputs     turn the other stage inputs into uniforms\n"
    "  --sksl-premultiply        multiply the colour by its alpha\n"
    "  --sksl-max-iterations N   cut loops with no known bound at N trips\n"
    "  -h, --help, --version\n"
    "\n"
    "Status: 0 done, 1 bad input or failed write, 2 wrong usage, 3 not supported.\n";

enum {
    OPTION_REFLECT = UCHAR_MAX + 1,
    OPTION_ENTRY,
    OPTION_STAGE,
    OPTION_SPEC,
    OPTION_BIND,
    OPTION_DUMP,
    OPTION_SKSL_UV,
    OPTION_SKSL_MAX_ITERATIONS,
    OPTION_VERSION,
    OPTION_FLAG, /* plus a spvlift_flag */
};

static const struct option long_options[] = {
    {"to", required_argument, NULL, 't'},
    {"output", required_argument, NULL, 'o'},
    {"reflect", required_argument, NULL, OPTION_REFLECT},
    {"entry", required_argument, NULL, OPTION_ENTRY},
    {"stage", required_argument, NULL, OPTION_STAGE},
    {"spec", required_argument, NULL, OPTION_SPEC},
    {"bind", required_argument, NULL, OPTION_BIND},
    {"flip-y", no_argument, NULL, OPTION_FLAG + SPVLIFT_FLIP_Y},
    {"gl-depth", no_argument, NULL, OPTION_FLAG + SPVLIFT_GL_DEPTH},
    {"keep-unused", no_argument, NULL, OPTION_FLAG + SPVLIFT_KEEP_UNUSED},
    {"validate", no_argument, NULL, OPTION_FLAG + SPVLIFT_VALIDATE},
    {"annotate", no_argument, NULL, OPTION_FLAG + SPVLIFT_ANNOTATE},
    {"dump", required_argument, NULL, OPTION_DUMP},
    {"msl-argument-buffers", no_argument, NULL, OPTION_FLAG + SPVLIFT_MSL_ARGUMENT_BUFFERS},
    {"sksl-uv", required_argument, NULL, OPTION_SKSL_UV},
    {"sksl-uniform-inputs", no_argument, NULL, OPTION_FLAG + SPVLIFT_SKSL_UNIFORM_INPUTS},
    {"sksl-premultiply", no_argument, NULL, OPTION_FLAG + SPVLIFT_SKSL_PREMULTIPLY},
    {"sksl-max-iterations", required_argument, NULL, OPTION_SKSL_MAX_ITERATIONS},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

/* A target's name begins with that of its language. The last is the default. */
static const struct {
    const char *name, *extension;
} languages[] = {{"msl", ".metal"}, {"sksl", ".sksl"}, {"glsl", ".glsl"}};

enum { DEFAULT_LANGUAGE = sizeof languages / sizeof languages[0] - 1 };

const char *extension_of_target(const char *target)
{
    size_t i = 0;
    while (i < DEFAULT_LANGUAGE && strstr(target, languages[i].name) != target)
        i++;
    return languages[i].extension;
}

static const char *target_of_path(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    size_t i = extension ? 0 : DEFAULT_LANGUAGE;
    while (i < DEFAULT_LANGUAGE && strcmp(extension, languages[i].extension) != 0)
        i++;
    return languages[i].name;
}

/* Reads digits that end in `terminator`, and steps past that. */
static bool take_number(const char **text, char terminator, unsigned *number)
{
    char *end;
    unsigned long long value = strtoull(*text, &end, 10);
    if (**text < '0' || **text > '9' || *end != terminator || value > UINT_MAX)
        return false;
    *number = (unsigned)value;
    *text = end + 1;
    return true;
}

static void add_spec(spvlift_options *options, char *text)
{
    char *equals = strrchr(text, '=');
    if (!equals || equals == text || !equals[1])
        exit_with_usage_error("--spec takes ID=VALUE, such as 0=16 or USE_FOG=true, not '%s'",
                              text);
    *equals = '\0';
    spvlift_options_add_spec(options, text, equals + 1);
}

static void add_binding(spvlift_options *options, const char *text)
{
    const char *rest = text;
    unsigned set, binding, slot;
    if (!take_number(&rest, '.', &set) || !take_number(&rest, '=', &binding) ||
        !take_number(&rest, '\0', &slot))
        exit_with_usage_error("--bind takes SET.BINDING=SLOT, such as 0.2=5, not '%s'", text);
    spvlift_options_add_binding(options, set, binding, slot);
}

static void set_max_iterations(spvlift_options *options, const char *text)
{
    const char *rest = text;
    unsigned trips;
    if (!take_number(&rest, '\0', &trips) || trips == 0)
        exit_with_usage_error("--sksl-max-iterations takes a number above 0, not '%s'", text);
    spvlift_options_set_sksl_max_iterations(options, trips);
}

static _Noreturn void print_and_exit(const char *text)
{
    Output output = {"-", text};
    exit(write_outputs(&output, 1) ? SPVLIFT_OK : SPVLIFT_INVALID);
}

static _Noreturn void print_version_and_exit(void)
{
    char line[64];
    snprintf(line, sizeof line, "spvlift %s\n", spvlift_version());
    print_and_exit(line);
}

static void apply_library_option(spvlift_options *options, int option, char *value)
{
    switch (option) {
    case OPTION_ENTRY:
        spvlift_options_set_entry(options, value);
        break;
    case OPTION_STAGE:
        spvlift_options_set_stage(options, value);
        break;
    case OPTION_SPEC:
        add_spec(options, value);
        break;
    case OPTION_BIND:
        add_binding(options, value);
        break;
    case OPTION_DUMP:
        spvlift_options_set_dump(options, value);
        break;
    case OPTION_SKSL_UV:
        spvlift_options_set_sksl_uv(options, value);
        break;
    case OPTION_SKSL_MAX_ITERATIONS:
        set_max_iterations(options, value);
        break;
    default:
        spvlift_options_set_flag(options, (spvlift_flag)(option - OPTION_FLAG), 1);
    }
}

static void apply_option(Arguments *arguments, int option, char *value)
{
    switch (option) {
    case 't':
        arguments->target = value;
        break;
    case 'o':
        arguments->output = value;
        break;
    case OPTION_REFLECT:
        arguments->reflection = value;
        spvlift_options_set_flag(arguments->options, SPVLIFT_REFLECT, 1);
        break;
    case 'h':
        print_and_exit(help);
    case OPTION_VERSION:
        print_version_and_exit();
    case '?': /* getopt_long has said what is wrong */
        exit_after_usage_error();
    default:
        apply_library_option(arguments->options, option, value);
    }
}

void parse_arguments(Arguments *arguments, int argc, char **argv)
{
    *arguments = (Arguments){.options = allocated(spvlift_options_new())};
    for (int option; (option = getopt_long(argc, argv, "t:o:h", long_options, NULL)) != -1;)
        apply_option(arguments, option, optarg);
    if (optind >= argc)
        exit_with_usage_error("no input; name a file, or - for standard input");
    arguments->inputs = argv + optind;
    arguments->input_count = (size_t)(argc - optind);
    if (!arguments->target)
        arguments->target = target_of_path(arguments->output);
}
