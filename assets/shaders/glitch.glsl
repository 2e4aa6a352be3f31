#version 100
precision highp float;

varying vec2 uv;
uniform sampler2D screenTexture;
uniform float time;
uniform float power; // %0.03%
uniform float rate; // %0.6%
uniform float speed; // %5%
uniform float blockCount; // %30.5%
uniform float colorRate; // %0.01%

// A number from 0 to 1 that has no plain relation to those of nearby points.
float chance(vec2 point) {
    vec3 mixed = fract(point.xyx * vec3(0.1373, 0.1129, 0.0947));
    mixed += dot(mixed, mixed.yzx + 27.61);
    return fract((mixed.x + mixed.y) * mixed.z);
}

void main() {
    float gate = chance(vec2(floor(time * speed), 17.0)) < rate ? 1.0 : 0.0;
    float slip = chance(vec2(floor(uv.y * blockCount), time * 997.0)) - 0.5;
    vec2 place = uv + vec2(gate * slip * power, 0.0);
    vec2 fringe = vec2(gate * colorRate, 0.0);
    gl_FragColor = vec4(
        texture2D(screenTexture, place + fringe).r,
        texture2D(screenTexture, place).g,
        texture2D(screenTexture, place - fringe).b,
        1.0
    );
}
