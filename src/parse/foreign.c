#include "parse/foreign.h"

enum { MOST_MARKS = 8 };

typedef struct Foreign {
    const char *marks[MOST_MARKS];
    const char *description;
} Foreign;

/* Known by how they begin. */
static const Foreign binaries[] = {
    {{"\xFF\xFE", "\xFE\xFF"},
     "the input is UTF-16, as PowerShell's > writes it; save it as UTF-8, or have the tool that "
     "made it write the file itself, with -o"},
    {{"DXBC", "BC\xC0\xDE"},
     "the input is DirectX bytecode or LLVM bitcode, not SPIR-V; compile the source with "
     "'dxc -spirv'"},
    {{"\x1F\x8B", "PK\x03\x04", "\x28\xB5\x2F\xFD", "\xFD\x37zXZ"},
     "the input is compressed; unpack it first"},
};

static const char glsl_source[] =
    "the input is GLSL source, not SPIR-V; compile it first, with 'glslang -V'";

/* Known by something that they hold. The first row to match wins. */
static const Foreign texts[] = {
    {{"0:? Sequence", "Shader version: "},
     "the input is a glslang syntax tree with no SPIR-V in it; compile the shader's source with "
     "'glslang -V' (or -H for a listing)"},
    {{"MemoryModel Logical"},
     "the input looks like part of a glslang listing; include it from its '// Module Version' "
     "line"},
    {{"07230203", "03022307", "0302 2307", "0203 0723", "03 02 23 07", "0x03, 0x02, 0x23",
      "0x03,0x02,0x23", "119734787"},
     "the input is a hex dump or C array of a SPIR-V module; give the binary file itself "
     "('xxd -r' undoes xxd)"},
    {{"AwIjBw"}, "the input is a SPIR-V module in Base64; decode it with 'base64 -d'"},
    {{"git-lfs.github.com/spec"}, "the input is a Git LFS pointer; fetch it with 'git lfs pull'"},
    {{"<!DOCTYPE html", "<!doctype html", "<html"},
     "the input is a web page's HTML; download the raw file, or copy the text that the page shows"},
    {{"metal_stdlib"},
     "the input is Metal source, not SPIR-V; spvlift writes Metal, but does not "
     "read it"},
    {{"@vertex", "@fragment", "@compute"},
     "the input is WGSL source, not SPIR-V; compile it first, with naga or tint"},
    {{"__kernel ", "get_global_id("},
     "the input is the source of an OpenCL kernel; spvlift reads the SPIR-V of Vulkan and OpenGL "
     "shaders"},
    {{"half4 main("},
     "the input is SkSL source, not SPIR-V; spvlift writes SkSL, but does not "
     "read it"},
    {{"#version"}, glsl_source},
    {{"SV_", "cbuffer ", "[numthreads", "float4 ", ": register("},
     "the input is HLSL source, not SPIR-V; compile it first, with 'dxc -spirv' or "
     "'glslang -V -D'"},
    {{"void main", "gl_", "vec4"}, glsl_source},
};

const char *describe_foreign_bytes(const unsigned char *bytes, size_t size)
{
    for (const Foreign *row = binaries; row < binaries + COUNT_OF(binaries); row++)
        for (const char *const *mark = row->marks; mark < row->marks + MOST_MARKS && *mark; mark++)
            if (size >= strlen(*mark) && memcmp(bytes, *mark, strlen(*mark)) == 0)
                return row->description;
    if (size && memchr(bytes, '\0', size))
        return "the input is not SPIR-V: it lacks the magic number 0x07230203, and holds a NUL "
               "byte, which text does not";
    return NULL;
}

const char *describe_foreign_text(const char *text)
{
    if (!text[strspn(text, " \n")])
        return "the input is empty; check that the step which makes it succeeded";
    for (const Foreign *row = texts; row < texts + COUNT_OF(texts); row++)
        for (const char *const *mark = row->marks; mark < row->marks + MOST_MARKS && *mark; mark++)
            if (strstr(text, *mark))
                return row->description;
    return NULL;
}
