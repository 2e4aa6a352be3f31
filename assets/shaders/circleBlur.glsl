#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float size; // %10%

// A wider disc is read in steps of more than one pixel.
const float MOST_STEPS = 16.0;

void main() {
    float stride = max(size / MOST_STEPS, 1.0);
    float steps = floor(size / stride);
    vec3 brightest = texture2D(screenTexture, uv).rgb;
    for (float row = 0.0; row <= 2.0 * MOST_STEPS; row += 1.0) {
        if (row > 2.0 * steps) break;
        for (float column = 0.0; column <= 2.0 * MOST_STEPS; column += 1.0) {
            if (column > 2.0 * steps) break;
            vec2 offset = (vec2(column, row) - steps) * stride;
            if (length(offset) > size) continue;
            vec3 there = texture2D(screenTexture, uv + offset / screenSize).rgb;
            if (dot(there, there) > dot(brightest, brightest)) brightest = there;
        }
    }
    gl_FragColor = vec4(brightest, 1.0);
}
