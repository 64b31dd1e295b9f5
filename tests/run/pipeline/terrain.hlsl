// Five stages as HLSL has them: the control stage states the spacing and winding, a constant buffer
// packs its members tightly, and the last stage reads less of a varying than it is given.
cbuffer Frame : register(b0) { float4x4 viewProjection; float detail; float3 sun; }
Texture2D heights : register(t1);
SamplerState smooth : register(s2);

struct Vertex { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD; };
struct Levels { float outer[3] : SV_TessFactor; float inner : SV_InsideTessFactor; };

Vertex vert(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) {
    Vertex v = {float4(position, 1), normal, uv};
    return v;
}

Levels levels(InputPatch<Vertex, 3> corners) {
    Levels l = {{detail, detail, detail}, detail * corners[0].uv.x};
    return l;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("levels")]
Vertex tesc(InputPatch<Vertex, 3> corners, uint i : SV_OutputControlPointID) { return corners[i]; }

[domain("tri")]
Vertex tese(Levels l, float3 at : SV_DomainLocation, const OutputPatch<Vertex, 3> corners) {
    Vertex v = corners[0];
    v.position = at.x * v.position + at.y * corners[1].position + at.z * corners[2].position;
    v.position = mul(viewProjection, v.position + heights.SampleLevel(smooth, v.uv, 0));
    return v;
}

[maxvertexcount(3)]
void geom(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
    for (int i = 0; i < 3; i++)
        stream.Append(corners[i]);
}

float4 frag(nointerpolation float2 normal : NORMAL) : SV_Target {
    return heights.Sample(smooth, normal) * dot(normal, sun.xz);
}
