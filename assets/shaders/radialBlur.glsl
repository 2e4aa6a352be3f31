#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform float centerX; // %0.5%
uniform float centerY; // %0.5%
uniform float power; // %0.01%
uniform float sampleCount; // %6%

void main() {
    vec3 light = vec3(0.0);
    for (float index = 0.0; index < 64.0; index += 1.0) {
        if (index >= sampleCount) break;
        vec2 place = mix(uv, vec2(centerX, centerY), index * power);
        light += texture2D(screenTexture, place).rgb;
    }
    gl_FragColor = vec4(light / clamp(ceil(sampleCount), 1.0, 64.0), 1.0);
}
