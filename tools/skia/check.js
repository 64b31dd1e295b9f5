// Loads each SkSL file as a Skia runtime shader, and prints `FILE: ok` or `FILE: error: ...`.
//
//     npm ci --prefix tools/skia
//     node tools/skia/check.js FILE...
'use strict';

const fs = require('node:fs');
const loadCanvasKit = require('canvaskit-wasm');

// Returns Skia's first complaint, or null.
function complaint(canvasKit, source) {
    let message = 'error: Skia gave no reason';
    const effect = canvasKit.RuntimeEffect.Make(source, (text) => {
        message = text;
    });
    if (!effect) {
        return message.split('\n')[0].replace(/^error: /, '');
    }
    effect.delete();
    return null;
}

loadCanvasKit().then((canvasKit) => {
    for (const path of process.argv.slice(2)) {
        const error = complaint(canvasKit, fs.readFileSync(path, 'utf8'));
        // Written at once, so that a crash in Skia loses no earlier verdict.
        fs.writeSync(process.stdout.fd, `${path}: ${error === null ? 'ok' : `error: ${error}`}\n`);
        if (error !== null) {
            process.exitCode = 1;
        }
    }
});
