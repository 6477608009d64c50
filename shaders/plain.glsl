// The plain look's shading: Lambert and Blinn-Phong, on colours as they were written.
#ifdef LIT
vec4 shade(Surface s, vec3 point, vec3 geometry_normal) {
  vec3 diffuse = lights.ambient * s.occlusion, highlight = vec3(0);
  MC_FOR_EACH_LIGHT(i) {
    Arrival arrival = arrival_at(i, point, geometry_normal);
    float facing = max(dot(s.normal, arrival.toward), 0.0);
    diffuse += arrival.light * facing;
#ifdef USES_shininess
    vec3 halfway = normalize(arrival.toward + normalize(toward_eye(point)));
    float aligned = max(dot(s.normal, halfway), 0.0);
    highlight += arrival.light * pow(aligned, mc_shininess) * 0.6 * min(4.0 * facing, 1.0);
#endif
  }
  return vec4(s.color * diffuse + highlight, s.alpha);
}
#endif
