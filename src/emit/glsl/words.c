/* The names that some version of GLSL, or an extension that may be asked for, keeps for itself. */
#include "emit/glsl/writer.h"

// clang-format off
static const char *const keywords[] = {
    "VULKAN", "accelerationStructureEXT", "active", "asm", "atomic_uint", "attribute", "bool",
    "break", "buffer", "callableDataEXT", "callableDataInEXT", "case", "cast", "centroid", "class",
    "coherent", "common", "const", "continue", "coopmat", "default", "defined", "demote",
    "devicecoherent", "discard", "do", "double", "else", "enum", "extern", "external", "false",
    "filter", "fixed", "flat", "float", "for", "goto", "half", "highp", "hitAttributeEXT", "if",
    "ignoreIntersectionEXT", "in", "inline", "inout", "input", "int", "interface", "invariant",
    "layout", "length", "long", "lowp", "mediump", "namespace", "noinline", "nonprivate",
    "nontemporal", "nonuniformEXT", "noperspective", "out", "output", "packed", "partition",
    "patch", "perprimitiveEXT", "perprimitiveNV", "pervertexEXT", "perviewNV", "precise",
    "precision", "public", "queuefamilycoherent", "rayPayloadEXT", "rayPayloadInEXT", "rayQueryEXT",
    "readonly", "resource", "restrict", "return", "row_major", "sample", "sampler",
    "samplerExternalOES", "samplerShadow", "shaderRecordEXT", "shadercallcoherent", "shared",
    "short", "sizeof", "smooth", "spirv_execution_mode", "static", "struct", "subgroupcoherent",
    "subroutine", "superp", "switch", "taskNV", "taskPayloadSharedEXT", "template",
    "terminateInvocation", "terminateRayEXT", "this", "true", "typedef", "uint", "uniform", "union",
    "unsigned", "using", "varying", "void", "volatile", "while", "workgroupcoherent", "writeonly",
};

static const char *const builtins[] = {
    "EmitMeshTasksEXT", "EmitStreamVertex", "EmitVertex", "EndPrimitive", "EndStreamPrimitive",
    "SetMeshOutputsEXT", "abs", "absoluteDifference", "acos", "acosh", "addSaturate", "all",
    "allInvocations", "allInvocationsEqual", "any", "anyInvocation", "asin", "asinh", "atan",
    "atanh", "atomicAdd", "atomicAnd", "atomicCompSwap", "atomicCounter", "atomicExchange",
    "atomicLoad", "atomicMax", "atomicMin", "atomicOr", "atomicStore", "atomicXor", "average",
    "averageRounded", "barrier", "beginInvocationInterlockARB", "bitCount", "bitfieldExtract",
    "bitfieldInsert", "bitfieldReverse", "ceil", "clamp", "controlBarrier", "coopMatLoad",
    "coopMatMulAdd", "coopMatStore", "cos", "cosh",
    "countLeadingZeros", "countTrailingZeros", "cross", "dFdx", "dFdxCoarse", "dFdxFine", "dFdy",
    "dFdyCoarse", "dFdyFine", "debugPrintfEXT", "degrees", "determinant", "distance", "dot",
    "doubleBitsToInt64", "doubleBitsToUint64", "endInvocationInterlockARB", "equal",
    "executeCallableEXT", "exp", "exp2", "faceforward", "findLSB", "findMSB", "float16BitsToInt16",
    "float16BitsToUint16", "floatBitsToInt", "floatBitsToUint", "floor", "fma", "fract", "frexp",
    "ftransform", "fwidth", "fwidthCoarse", "fwidthFine", "greaterThan", "greaterThanEqual",
    "groupMemoryBarrier", "helperInvocationEXT", "imageAtomicAdd", "imageAtomicAnd",
    "imageAtomicCompSwap", "imageAtomicExchange", "imageAtomicLoad", "imageAtomicMax",
    "imageAtomicMin", "imageAtomicOr", "imageAtomicStore", "imageAtomicXor", "imageLoad",
    "imageSamples", "imageSize", "imageStore", "imulExtended", "int16BitsToFloat16",
    "int64BitsToDouble", "intBitsToFloat", "interpolateAtCentroid", "interpolateAtOffset",
    "interpolateAtSample", "inverse", "inversesqrt", "isinf", "isnan", "ldexp", "lessThan",
    "lessThanEqual", "log", "log2", "main", "matrixCompMult", "max", "max3", "memoryBarrier",
    "memoryBarrierAtomicCounter", "memoryBarrierBuffer", "memoryBarrierImage",
    "memoryBarrierShared", "mid3", "min", "min3", "mix", "mod", "modf", "multiply32x16", "noise1",
    "noise2", "noise3", "noise4", "normalize", "not", "notEqual", "outerProduct", "pack16",
    "pack32", "pack64", "packDouble2x32", "packFloat2x16", "packHalf2x16", "packInt2x16",
    "packInt2x32", "packInt4x16", "packSnorm2x16", "packSnorm4x8", "packUint2x16", "packUint2x32",
    "packUint4x16", "packUnorm2x16", "packUnorm4x8", "pow", "radians", "reflect", "refract",
    "reportIntersectionEXT", "round", "roundEven", "shadow1D", "shadow2D", "sign", "sin", "sinh",
    "smoothstep", "sqrt", "step", "subgroupAdd", "subgroupAll", "subgroupAllEqual", "subgroupAnd",
    "subgroupAny", "subgroupBallot", "subgroupBarrier", "subgroupBroadcast",
    "subgroupBroadcastFirst", "subgroupElect", "subgroupExclusiveAdd", "subgroupInclusiveAdd",
    "subgroupInverseBallot", "subgroupMax", "subgroupMemoryBarrier", "subgroupMin", "subgroupMul",
    "subgroupOr", "subgroupShuffle", "subgroupShuffleDown", "subgroupShuffleUp",
    "subgroupShuffleXor", "subgroupXor", "subpassLoad", "subtractSaturate", "tan", "tanh",
    "texelFetch", "texelFetchOffset", "texture", "texture2DLod", "texture2DProj",
    "texture2DProjLod", "textureCubeLod", "textureGather", "textureGatherOffset",
    "textureGatherOffsets", "textureGrad", "textureGradOffset", "textureLod", "textureLodOffset",
    "textureOffset", "textureProj", "textureProjGrad", "textureProjGradOffset", "textureProjLod",
    "textureProjLodOffset", "textureProjOffset", "textureQueryLevels", "textureQueryLod",
    "textureSamples", "textureSize", "traceRayEXT", "transpose", "trunc", "uaddCarry",
    "uint16BitsToFloat16", "uint64BitsToDouble", "uintBitsToFloat", "umulExtended", "unpack16",
    "unpack32", "unpack8", "unpackDouble2x32", "unpackFloat2x16", "unpackHalf2x16", "unpackInt2x16",
    "unpackInt2x32", "unpackInt4x16", "unpackSnorm2x16", "unpackSnorm4x8", "unpackUint2x16",
    "unpackUint2x32", "unpackUint4x16", "unpackUnorm2x16", "unpackUnorm4x8", "usubBorrow",
};
// clang-format on

static bool take(const char **name, const char *word)
{
    const char *at = *name;
    for (; *word; word++)
        if (*at++ != *word)
            return false;
    *name = at;
    return true;
}

static bool take_size(const char **name)
{
    return take(name, "2") || take(name, "3") || take(name, "4");
}

static bool take_width(const char **name)
{
    return take(name, "8") || take(name, "16") || take(name, "32") || take(name, "64");
}

/* What follows the `i`, `u8` or the like, if there is one. */
static bool is_type_stem(const char *name)
{
    if (take(&name, "vec") || take(&name, "mat"))
        return take_size(&name) && (!*name || (take(&name, "x") && take_size(&name) && !*name));
    if (take(&name, "subpassInput"))
        return !*name || strcmp(name, "MS") == 0;
    if (take(&name, "int") || take(&name, "float"))
        return take_width(&name) && strcmp(name, "_t") == 0;
    if (!take(&name, "sampler") && !take(&name, "texture") && !take(&name, "image"))
        return false;
    if (!take(&name, "1D") && !take(&name, "2D") && !take(&name, "3D") && !take(&name, "Cube") &&
        !take(&name, "Buffer"))
        return false;
    static const char *const endings[] = {"Rect", "MS", "Array", "Shadow"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        take(&name, endings[i]);
    return !*name;
}

static bool is_type_name(const char *name)
{
    switch (*name) {
    case 'm':
    case 's':
    case 't':
    case 'v':
        return is_type_stem(name);
    case 'f':
    case 'i':
        if (is_type_stem(name))
            return true;
        break;
    case 'b':
    case 'd':
    case 'h':
    case 'u':
        break;
    default:
        return false;
    }
    name++;
    take_width(&name);
    return is_type_stem(name);
}

/* The types of buffer references end in "_ref". */
static bool is_reserved(const char *name)
{
    const char *last = strrchr(name, '_');
    return is_type_name(name) ||
           (last && (strcmp(last, "_ref") == 0 || take(&name, "webgl_") || take(&name, "_webgl_")));
}

const FinishRules glsl_finish_rules = {
    .keywords = {keywords, COUNT_OF(keywords)},
    .builtins = {builtins, COUNT_OF(builtins)},
    .is_reserved = is_reserved,
};
