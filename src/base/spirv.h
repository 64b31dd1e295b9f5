/* SPIR-V's enumerations, and the few numbers that the oldest supported SPIRV-Headers lack. Those
 * have names of their own, so that they clash with no version of the headers. */
#ifndef SPVLIFT_BASE_SPIRV_H
#define SPVLIFT_BASE_SPIRV_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

enum {
    NewOpExtInstWithForwardRefsKHR = 4433,
    NewOpTypeCooperativeMatrixKHR = 4456,
    NewOpCooperativeMatrixLoadKHR = 4457,
    NewOpCooperativeMatrixStoreKHR = 4458,
    NewOpCooperativeMatrixMulAddKHR = 4459,
    NewOpCooperativeMatrixLengthKHR = 4460,
    NewOpConstantCompositeReplicateEXT = 4461,
    NewOpSpecConstantCompositeReplicateEXT = 4462,
    NewOpCompositeConstructReplicateEXT = 4463,
    NewOpGroupNonUniformQuadAllKHR = 5110,
    NewOpGroupNonUniformQuadAnyKHR = 5111,
};

enum {
    NewCapabilityLongVectorEXT = 5425,
};

enum {
    NewBuiltInHitTriangleVertexPositionsKHR = 5335,
};

enum {
    NewExecutionModeRequireFullQuadsKHR = 5089,
    NewExecutionModeQuadDerivativesKHR = 5088,
    NewExecutionModeMaximallyReconvergesKHR = 6023,
    NewExecutionModeFPFastMathDefault = 6028,
};

#endif
