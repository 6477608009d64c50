// The pictures that say more about a surface than its colour. All but the first are for the studio
// look, and hold numbers, as glTF lays them out.
#pragma once

typedef enum { MAP_EMISSIVE, MAP_NORMAL, MAP_METALLIC_ROUGHNESS, MAP_OCCLUSION, MAP_COUNT } MapKind;
