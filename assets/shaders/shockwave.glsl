#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float progress; // %0.2%
uniform float centerX; // %0.5%
uniform float centerY; // %0.5%
uniform float width; // %0.1%
uniform float distortion; // %0.8%
uniform float expand; // %10%

void main() {
    vec2 shape = screenSize / screenSize.x;
    vec2 offset = (uv - vec2(centerX, centerY)) * shape;
    float radius = max(length(offset), 1e-6);
    float beyond = radius - progress;
    float strength = 0.0;
    if (abs(beyond) <= width) {
        float crest = 1.0 - pow(max(abs(beyond * expand), 1e-9), distortion);
        strength = crest / (40.0 * max(progress, 1e-6) * radius);
    }
    vec2 place = uv + offset / radius / shape * beyond * strength;
    gl_FragColor = vec4(texture2D(screenTexture, place).rgb * (1.0 + strength), 1.0);
}
