#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float time;

// Each of these gets a lane. Its default stands between the percent signs.
uniform float amount; // %0.01%
uniform float waves; // %12%

void main() {
    vec2 place = uv + vec2(amount * sin(uv.y * waves + time * 4.0), 0.0);
    gl_FragColor = texture2D(screenTexture, place);
}
