/* The SPIRV-Tools validator, in the universal environment of the module's version. */
#include "parse/input.h"

#ifndef SPVLIFT_HAVE_SPIRV_TOOLS

void validate_words(Context *context, const Words *module)
{
    (void)module;
    fail(context, SPVLIFT_USAGE, NO_PLACE,
         "cannot validate: this spvlift was built without SPIRV-Tools; run spirv-val instead");
}

#else

#define kDefaultMaxIdBound spvlift_validator_id_bound /* see assembler.c */
#include <spirv-tools/libspirv.h>
#include <spirv/unified1/spirv.h>
#include <stdio.h>

static const spv_target_env environments[] = {
    SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
    SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6,
};

typedef struct Verdict {
    bool is_valid;
    size_t instruction; /* counted from 1; 0 where the fault is in none */
    char cause[MESSAGE_CAPACITY / 2];
} Verdict;

/* Holds objects of SPIRV-Tools, so it must not fail. Any block layout passes that some Vulkan
 * feature allows, since the module cannot say which of them its device has. */
static void run_validator(const uint32_t *words, uint32_t count, Verdict *verdict)
{
    size_t minor = words[1] >> 8 & 0xFF, latest = COUNT_OF(environments) - 1;
    spv_context tools = spvContextCreate(environments[minor < latest ? minor : latest]);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, true);
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_const_binary_t binary = {words, count};
    spv_diagnostic diagnostic = NULL;
    verdict->is_valid = spvValidateWithOptions(tools, options, &binary, &diagnostic) == SPV_SUCCESS;
    verdict->instruction = diagnostic ? diagnostic->position.index : 0;
    snprintf(verdict->cause, sizeof verdict->cause, "%s", diagnostic ? diagnostic->error : "");
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(tools);
}

/* A complaint about the version says nothing of a module that gave none. */
static size_t progress(const Verdict *verdict)
{
    return strstr(verdict->cause, "version") ? 0 : verdict->instruction + 1;
}

/* Text that gave no version is valid if it is so in any. Else the version that got furthest speaks.
 */
static void try_later_versions(Context *context, const Words *module, Verdict *best)
{
    size_t size = module->count * sizeof(uint32_t);
    uint32_t *words = memcpy(arena_take(context, size), module->words, size);
    for (uint32_t minor = 1; minor < COUNT_OF(environments) && !best->is_valid; minor++) {
        Verdict verdict;
        words[1] = 1 << 16 | minor << 8;
        run_validator(words, module->count, &verdict);
        if (verdict.is_valid || progress(&verdict) > progress(best))
            *best = verdict;
    }
}

static Place place_of(const Words *module, size_t instruction)
{
    Place place = HEADER_WORDS;
    for (size_t i = 1; i < instruction && place < module->count; i++)
        place += module->words[place] >> SpvWordCountShift;
    return instruction && place < module->count ? place : NO_PLACE;
}

void validate_words(Context *context, const Words *module)
{
    Verdict verdict;
    run_validator(module->words, module->count, &verdict);
    if (!verdict.is_valid && module->lacks_version)
        try_later_versions(context, module, &verdict);
    if (verdict.is_valid)
        return;
    /* The lines after the first quote the instruction, which the place already names. */
    fail(context, SPVLIFT_INVALID, place_of(module, verdict.instruction),
         "the validator of SPIRV-Tools %s says: %.*s", spvSoftwareVersionString(),
         (int)strcspn(verdict.cause, "\n"), verdict.cause);
}

#endif
