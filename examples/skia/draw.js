// Draws glass.sksl in CanvasKit, binding it by glass.json, and writes glass.png. All three are in
// the current folder. docs/sksl.md has the commands.

const fs = require('node:fs');
const loadCanvasKit = require('canvaskit-wasm');

const SIZE = [320, 120];

// Each uniform goes at the position that the reflection gives it.
function packUniforms(effect, reflection, values) {
    const uniforms = new Float32Array(effect.getUniformFloatCount());
    for (const resource of reflection.resources) {
        for (const { emitted, position } of resource.members ?? [resource]) {
            if (position !== undefined) {
                uniforms.set([values[emitted]].flat(), position);
            }
        }
    }
    return uniforms;
}

// Any shader can stand for a texture. For an image, use `image.makeShaderOptions(...)`.
function makePicture(skia) {
    const colors = ['#ffb000', '#f0285a', '#7040e0', '#10c0d0'].map((c) => skia.parseColorString(c));
    return skia.Shader.MakeLinearGradient([0, 0], SIZE, colors, null, skia.TileMode.Clamp);
}

loadCanvasKit().then((skia) => {
    const effect = skia.RuntimeEffect.Make(fs.readFileSync('glass.sksl', 'utf8'));
    const reflection = JSON.parse(fs.readFileSync('glass.json', 'utf8'));
    const values = { size: SIZE, panes: 48, seed: 7, picture_size: SIZE };
    const uniforms = packUniforms(effect, reflection, values);

    const paint = new skia.Paint();
    paint.setShader(effect.makeShaderWithChildren(uniforms, [makePicture(skia)]));
    const surface = skia.MakeSurface(...SIZE);
    surface.getCanvas().clear(skia.BLACK);
    surface.getCanvas().drawPaint(paint);
    fs.writeFileSync('glass.png', surface.makeImageSnapshot().encodeToBytes());
});
