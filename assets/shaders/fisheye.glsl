#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float power; // %-0.1%

void main() {
    vec2 shape = screenSize / screenSize.x;
    vec2 offset = (uv - 0.5) * shape;
    float radius = max(length(offset), 1e-6);
    float corner = length(shape) / 2.0;
    float edge = min(shape.x, shape.y) / 2.0;
    float bend = 3.14159265 * power / corner;
    float bent = radius;
    if (power > 1e-6) {
        bent = corner * tan(bend * radius) / tan(bend * corner);
    } else if (power < -1e-6) {
        bent = edge * atan(10.0 * bend * radius) / atan(10.0 * bend * edge);
    }
    gl_FragColor = texture2D(screenTexture, 0.5 + offset / shape * bent / radius);
}
