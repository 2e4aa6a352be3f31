#version 100
#extension GL_OES_standard_derivatives : enable
precision mediump float;
varying lowp vec2 uv;
uniform sampler2D screenTexture;
// 中文注释
#ifdef GL_ES
precision highp float;
#endif
#define PI 3.14159
#define N 5
#define SQ(x) ((x)*(x))
#define V(x) vec2(x)
#define iTime time
uniform float time; uniform vec2 screenSize, UVScale;
uniform lowp vec4 tint; // %1,1,1,1%
#if 0
uniform float gone;
#endif
uniform vec3 axis; uniform int count; uniform float arr[3]; uniform bool flag;
const float E = 2.718, F = E * 2.0;
const vec3 W = vec3(1, 2, 3) / 6.0;
const mat2 M = mat2(0.8, 0.6, -0.6, 0.8);
float seed = 1.0, other;
struct Hit { float d; vec3 c; };
float later(float x);
float round(float x) { return floor(x + .5); }
mat2 rot(in float a) { float c = cos(a), s = sin(a); return mat2(c, -s, s, c); }
void split(const in vec4 v, out float a, inout vec2 b) { a = v.x; b += v.yz; }
vec4 tap(sampler2D texture, vec2 p) { return texture2D(texture, p, 0.0); }
float half_(float x) { if (x > 0.) return 1.; }
float twice(float x) { return x * 2.; } vec2 twice(vec2 x) { return x * 2.; }
void main(void) {
  vec2 p = uv - .5; p *= rot(iTime); p = M * p; p.xy *= M; p -= 1e-3; p = 1. - p;
  vec4 sample = tap(screenTexture, p + 0.5); float buffer[4]; Hit h = Hit(1.0, vec3(0));
  for (int i = 0; i < 4; i++) { buffer[i] = float(i) * SQ(SQ(p.x)) + float(N); if (i == 2) continue; }
  for (int j = -N; j <= N; ++j) sample.rgb += texture2D(screenTexture, uv + vec2(j, 0) / screenSize).rgb * W;
  split(sample, h.d, p.yx); vec3 m = mod(sample.rgb, 1.0) + step(0.5, h.c) + smoothstep(0.0, 1.0, axis) + clamp(axis, 0., 1.) + max(axis, 0.1) + mix(axis, W, 0.3);
  bool b = any(lessThan(p, V(0))) ^^ flag; m *= b ? 1.0 : -1.0; m.x += atan(p.y, p.x) + later(1.0) + round(PI) + half_(seed) + twice(p).x + arr[1] + float(count) + float(b) + float(count + 1) + vec2(-1, (2)).x;
  mat3 q = mat3(1.0); q[1].y = 2.0; q = matrixCompMult(q, q) * 2.0; m = q * m; m = reflect(m, normalize(W)); m++; int k = int(m.x) / 2;
  if (gl_FragCoord.x < 0.0) discard; else if (k > 100) return;
  gl_FragColor = vec4(m, 1) * tint; gl_FragColor.a = 1.0; gl_FragColor.rgb *= pow(m, vec3(1.0/2.2)) + dFdx(p.x);
}
float deeper(float x) { return x; }
float later(float x) { return deeper(x); }
