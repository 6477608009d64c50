// Ends each stage of a shader on trial (see src/render/trial.h). It counts the turns of the loops,
// and gives the line at which they ran out as the pixel's depth.
uniform int mc_most_turns;

int mc_turns = 0, mc_culprit = 0;
bool mc_over = false;

bool mc_spent(int mc_line) {
  if (!mc_over && ++mc_turns > mc_most_turns) {
    mc_over = true;
    mc_culprit = mc_line;
  }
  return mc_over;
}

// A real one would lose the verdict.
void mc_discard() { mc_over = true; }

#ifdef MC_VERTEX
flat out int mc_vertex_culprit;

void main() {
  mc_main();
  mc_vertex_culprit = mc_culprit;
  gl_Position = vec4(0, 0, 0, 1);
  gl_PointSize = 1.0;
}
#else
flat in int mc_vertex_culprit;

void main() {
  mc_main();
  gl_FragDepth = 0.5 + float(mc_vertex_culprit > 0 ? -mc_vertex_culprit : mc_culprit) / 65536.0;
}
#endif
