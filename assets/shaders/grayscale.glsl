#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform float factor; // %1%

void main() {
    vec3 colour = texture2D(screenTexture, uv).rgb;
    float luma = dot(colour, vec3(0.299, 0.587, 0.114));
    gl_FragColor = vec4(mix(colour, vec3(luma), factor), 1.0);
}
