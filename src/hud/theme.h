// The one look of the HUD: dark, nearly opaque panels with a light hairline, which stand out from
// light and dark scenes alike.
#pragma once

#include "hud/lettering.h"

#define INK_PANEL 0x232730F5U
#define INK_COVER 0x232730FFU // for a panel that may lie over text
#define INK_POPUP 0x313744FFU
#define INK_HAIRLINE 0xFFFFFF26U
#define INK_CONTROL 0xFFFFFF1CU
#define INK_CONTROL_LIT 0xFFFFFF33U
#define INK_TRACK 0xFFFFFF40U
#define INK_TEXT 0xE9ECF2FFU
#define INK_QUIET 0x9FA8B8FFU
#define INK_ACCENT 0x6CB2FFFFU
#define INK_ACCENT_FILL 0x3D86DBFFU
#define INK_ERROR 0xFF8378FFU
#define INK_SELECTION 0xFFB83DFFU

#define STYLE_BODY ((Style){TYPEFACE_SANS, 13, 18, INK_TEXT})
#define STYLE_SMALL ((Style){TYPEFACE_SANS, 11, 16, INK_QUIET})
#define STYLE_CODE ((Style){TYPEFACE_MONO, 12, 17, INK_TEXT})
#define STYLE_NUMBERS ((Style){TYPEFACE_MONO, 11, 15, INK_TEXT})

static const float MARGIN = 10;  // around panels
static const float PADDING = 10; // inside them
static const float PANEL_RADIUS = 7, CONTROL_RADIUS = 4;

static inline void paint_panel(Painter *painter, Rect rect) {
  paint_box(painter, rect, PANEL_RADIUS, INK_COVER);
  paint_border(painter, rect, PANEL_RADIUS, INK_HAIRLINE);
}
