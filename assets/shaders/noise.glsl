#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float seed; // %81%
uniform float power; // %0.03%

// A number from 0 to 1 that has no plain relation to those of nearby points.
float chance(vec2 point) {
    vec3 mixed = fract(point.xyx * vec3(0.1373, 0.1129, 0.0947));
    mixed += dot(mixed, mixed.yzx + 27.61);
    return fract((mixed.x + mixed.y) * mixed.z);
}

void main() {
    vec2 point = floor(uv * screenSize) + 500.0 * chance(vec2(seed * 61.0, 5.0));
    vec2 scatter = vec2(chance(point), chance(point + 313.7)) - 0.5;
    gl_FragColor = texture2D(screenTexture, uv + scatter * power);
}
