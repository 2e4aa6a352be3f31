#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec4 color; // %0, 0, 0, 1%
uniform float extend; // %0.25%
uniform float radius; // %15%

void main() {
    vec2 inward = uv * (1.0 - uv);
    float share = pow(max(inward.x * inward.y * radius, 1e-12), extend);
    gl_FragColor = mix(color, texture2D(screenTexture, uv), share);
}
