#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform float sampleCount; // %3%
uniform float power; // %0.01%

void main() {
    vec2 reach = (uv - 0.5) * vec2(power, -power);
    float count = min(floor(sampleCount), 64.0);
    vec3 light = vec3(0.0);
    vec3 total = vec3(0.0);
    for (float index = 0.0; index < 64.0; index += 1.0) {
        if (index >= count) break;
        // It runs from red at -1 through green to blue at 1.
        float hue = 2.0 * index / max(count - 1.0, 1.0) - 1.0;
        vec3 weight = max(vec3(-hue, 1.0 - abs(hue), hue), 0.0);
        light += weight * texture2D(screenTexture, uv + hue * reach).rgb;
        total += weight;
    }
    gl_FragColor = vec4(light / max(total, 1e-6), 1.0);
}
