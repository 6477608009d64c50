#include "script/bind/degrees.h"

#include "script/bind/bindings.h"

void degrees_notice_radians(lua_State *L, Arg arg, float angle) {
  enum { ROUND = 15 }; // degrees; a finer step would be met by chance
  double meant = round(angle * (180 / M_PI) / ROUND) * ROUND;
  if (angle != (float)(meant * (M_PI / 180)) || bindings_of(L)->radians_noticed) return;
  bindings_of(L)->radians_noticed = true;
  Error notice;
  error_set(&notice, FAULT_SCENE, "%s is in degrees, and %.4g looks like radians; did you mean %g?",
            arg.name, (double)angle, meant);
  vm_locate(script_of(L), vm_source(L), &notice);
  const Host *host = script_of(L)->setup.host;
  host->notice(host->context, &notice);
}
