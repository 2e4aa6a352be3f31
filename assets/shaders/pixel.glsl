#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float size; // %10%

void main() {
    vec2 cell = max(abs(size), 1e-3) / screenSize;
    gl_FragColor = texture2D(screenTexture, floor(uv / cell + 0.5) * cell);
}
